//! `gridwright unmatch`.

use crate::common::Common;
use crate::job::{self, Job, OwnAnswer, Run};
use crate::watch::Watch;
use crate::{Exit, files, guess, print};
use anstyle::{AnsiColor, Style};
use gridwright::formats::{Expected, Output};
use gridwright::unmatch::{Answer, Check, Problem, Rules};
use gridwright::{Cell, Error, Fault, Grid, Options, Report};
use std::path::PathBuf;

const SYMBOLS: &str = "\
A board has one symbol per cell:
  a letter or digit  a token (case matters)    .  a hole
  #  a blocker, which never matches or moves   ?  to be filled";

/// Leave a match-3 board with no match, by the fewest changes
#[derive(clap::Args)]
#[command(after_help = SYMBOLS)]
pub struct Args {
    /// The board's file, or - for stdin
    board: Option<PathBuf>,
    /// So many equal tokens in a line are a match
    #[arg(long, value_name = "N", default_value_t = Rules::default().run)]
    run: usize,
    /// Diagonal lines match too
    #[arg(long)]
    diagonals: bool,
    /// Four equal tokens in a 2x2 square match too
    #[arg(long)]
    squares: bool,
    /// The kinds that fill ? cells, and that tokens may also become [default: the board's]
    #[arg(long, value_name = "LETTERS")]
    tokens: Option<String>,
    /// A file of the board's size with *, # or 1 where a token may neither change nor swap
    #[arg(long, value_name = "MASK")]
    locked: Option<PathBuf>,
    /// Only rearrange the given tokens, so that each kind keeps its count
    #[arg(long)]
    keep_counts: bool,
    /// Leave a swap that makes a match, and name it
    #[arg(long)]
    playable: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let common = &args.common;
    let options = common.options();
    let rules = args.rules()?;
    let path = guess::input(args.board.as_deref(), "board", "unmatch --help")?;
    let input = common.files.read(path, &Expected::Board)?;
    input.notes.iter().for_each(|note| common.say(note));
    let run = Run::new(common, &input.grid, &[])?;
    let problem = Problem::new(input.grid, rules);
    run.finish(&problem.map_err(|error| error.in_file(files::name(path)))?, &options)
}

impl Job for Problem {
    type Answer = Answer;
    type Check = Check;
    const UNIT: &'static str = "changes";

    fn check(&self, own: &OwnAnswer) -> Result<Check, Error> {
        Problem::check(self, &own.grid(&Expected::Board)?)
    }

    fn solve(&self, options: &Options, watch: &Watch) -> Answer {
        self.solve_with(options, |progress| watch.show(progress))
    }

    fn show(&self, answer: &Answer) -> Result<(), Error> {
        let Some(board) = &answer.grid else { return Ok(()) };
        print::grid(board, |cell| style(answer, board, cell))
    }

    fn output<'a>(&'a self, answer: &'a Answer) -> Output<'a> {
        Output::Unmatch(answer)
    }

    fn report(answer: &Answer) -> &Report {
        &answer.report
    }

    fn summary(answer: &Answer) -> impl IntoIterator<Item = String> {
        let warning = answer.warning().map(|warning| format!("warning: {warning}"));
        warning.into_iter().chain([answer.summary()])
    }
}

impl job::Check for Check {
    fn faults(&self) -> &[Fault] {
        &self.faults
    }

    fn verdict(&self, best: Option<&Report>) -> String {
        self.summary(best)
    }
}

impl Args {
    fn rules(&self) -> Result<Rules, Error> {
        let mut rules = Rules::default();
        rules.run = self.run;
        rules.diagonals = self.diagonals;
        rules.squares = self.squares;
        rules.tokens.clone_from(&self.tokens);
        rules.keep_counts = self.keep_counts;
        rules.playable = self.playable;
        rules.validate()?;
        if let Some(path) = &self.locked {
            rules.locked = Some(files::read_mask(path, self.common.quiet)?);
        }
        Ok(rules)
    }
}

/// Changes stand out, and the two tokens of the swap are underlined.
fn style(answer: &Answer, board: &Grid, cell: Cell) -> Style {
    let style = match board[cell] {
        b'.' | b'#' => Style::new().dimmed(),
        _ if answer.changes.binary_search(&cell).is_ok() => {
            AnsiColor::Black.on(AnsiColor::BrightYellow).bold()
        }
        _ if answer.filled.binary_search(&cell).is_ok() => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    };
    if answer.swap.is_some_and(|swap| swap.contains(&cell)) { style.underline() } else { style }
}

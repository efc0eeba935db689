//! `gridwright unmatch`.

use crate::common::Common;
use crate::{Exit, files, guess, print};
use anstyle::{AnsiColor, Style};
use gridwright::formats::{Expected, Format, Output};
use gridwright::unmatch::{Answer, Problem, Rules};
use gridwright::{Cell, Error, Grid};
use std::path::{Path, PathBuf};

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
    let path = guess::input(args.board.as_deref(), "board", "unmatch --help")?;
    let input = common.files.read(path, &Expected::Board)?;
    input.notes.iter().for_each(|note| common.say(note));
    let rules = args.rules()?;
    let own = common.check.as_deref().map(|path| Ok((path, args.read(path, &Expected::Board)?)));
    let own: Option<_> = own.transpose()?;
    let outputs = common.files.outputs(&input.grid, &[])?;
    let problem = Problem::new(input.grid, rules);
    let problem = problem.map_err(|error| error.in_file(files::name(path)))?;
    let check = own.map(|(path, board)| {
        let check = problem.check(&board).map_err(|error| error.in_file(files::name(path)))?;
        common.findings(&check.faults).map(|()| check)
    });
    let check = check.transpose()?;
    if let Some(check) =
        check.as_ref().filter(|check| !check.faults.is_empty() && !common.wants_best())
    {
        return Ok(common.verdict(&check.faults, check.summary(None)));
    }

    let answer = common.watch(&options, "changes", |options, watch| {
        problem.solve_with(options, |progress| watch.show(progress))
    });
    if common.json {
        print::stdout(|out| Output::Unmatch(&answer).write(Format::Json, out))?;
    } else if let (Some(board), None) = (&answer.board, &check) {
        print::grid(board, |cell| style(&answer, board, cell))?;
    }
    outputs.write(Output::Unmatch(&answer))?;
    if let Some(check) = check {
        return Ok(common.verdict(&check.faults, check.summary(Some(&answer.report))));
    }
    answer.warning().inspect(|warning| common.say(format_args!("warning: {warning}")));
    common.say(answer.summary());
    Ok(Exit::from(&answer.report))
}

impl Args {
    fn rules(&self) -> Result<Rules, Error> {
        let mut rules = Rules::default();
        rules.run = self.run;
        rules.diagonals = self.diagonals;
        rules.squares = self.squares;
        rules.tokens.clone_from(&self.tokens);
        rules.locked =
            self.locked.as_ref().map(|path| self.read(path, &Expected::Mask)).transpose()?;
        rules.keep_counts = self.keep_counts;
        rules.playable = self.playable;
        Ok(rules)
    }

    fn read(&self, path: &Path, expected: &Expected) -> Result<Grid, Error> {
        let input = files::read_plain(path, expected)?;
        let name = files::name(path);
        input.notes.iter().for_each(|note| self.common.say(format_args!("{name}: {note}")));
        Ok(input.grid)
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

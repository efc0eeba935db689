//! `gridwright paint`.

use crate::common::Common;
use crate::job::{self, Job, OwnAnswer, Run};
use crate::watch::Watch;
use crate::{Exit, files, guess, print, shape};
use anstyle::{AnsiColor, Style};
use gridwright::formats::{self, Expected, Output};
use gridwright::paint::{Answer, Centers, Check, Problem, Rules};
use gridwright::{Error, Fault, Options, Report, Status, limits};
use std::path::PathBuf;

const SYMBOLS: &str = "\
A picture has one symbol per cell:
  * # 1  ink    . 0  blank    ?  either
Strokes print as BRUSH ROW COL, counted from 1. Cells that no stroke reaches print as !.";

/// Paint a picture with the fewest strokes of some brushes, or show where that fails
#[derive(clap::Args)]
#[command(after_help = SYMBOLS)]
pub struct Args {
    /// The picture's file, or - for stdin
    picture: Option<PathBuf>,
    #[command(flatten)]
    brushes: Brushes,
    /// Only say YES or NO, which takes linear time
    #[arg(long, conflicts_with = "check")]
    decide: bool,
    #[command(flatten)]
    common: Common,
}

/// The flags that `contest` takes too.
#[derive(clap::Args)]
pub struct Brushes {
    /// Offer a brush: plus, cross, ring, king, knight, square:N, diamond:N, disc:N, or a picture
    /// file; repeat for more [default: plus and cross]
    #[arg(long, value_name = "SHAPE")]
    brush: Vec<String>,
    /// Where the center of a stroke may lie [default: anywhere]
    #[arg(long, value_name = "WHERE", value_parser = ["inside", "anywhere"])]
    centers: Option<String>,
}

impl Brushes {
    pub fn is_default(&self) -> bool {
        self.brush.is_empty() && self.centers.is_none()
    }

    pub fn rules(&self, quiet: bool) -> Result<Rules, Error> {
        let mut rules = Rules::default();
        if !self.brush.is_empty() {
            rules.brushes.clear();
        }
        for name in &self.brush {
            let brush = shape::named(name, quiet)?;
            if !rules.brushes.contains(&brush) {
                rules.brushes.push(brush);
            }
        }
        if self.centers.as_deref() == Some("inside") {
            rules.centers = Centers::Inside;
        }
        Ok(rules)
    }
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let common = &args.common;
    let options = common.options();
    let rules = args.brushes.rules(common.quiet)?;
    let path = guess::input(args.picture.as_deref(), "picture", "paint --help")?;
    let mut reading = common.files.options();
    if args.decide {
        reading.max_cells = limits::CELLS_TO_DECIDE;
    }
    let input = files::read_with(path, &Expected::Picture, &reading)?;
    input.notes.iter().for_each(|note| common.say(note));
    let run = Run::new(common, &input.grid, &[])?;
    let problem =
        Problem::new(input.grid, rules).map_err(|error| error.in_file(files::name(path)))?;
    run.finish(&Paint { problem, is_decision: args.decide }, &options)
}

struct Paint {
    problem: Problem,
    is_decision: bool,
}

impl Job for Paint {
    type Answer = Answer;
    type Check = Check;
    const UNIT: &'static str = "strokes";

    fn check(&self, own: &OwnAnswer) -> Result<Check, Error> {
        Ok(self.problem.check(&formats::read_strokes(&own.bytes, &self.problem.rules().brushes)?))
    }

    fn solve(&self, options: &Options, watch: &Watch) -> Answer {
        match self.is_decision {
            true => self.problem.decide(options),
            false => self.problem.solve_with(options, |progress| watch.show(progress)),
        }
    }

    fn show(&self, answer: &Answer) -> Result<(), Error> {
        show(answer, self.is_decision)
    }

    fn output<'a>(&'a self, answer: &'a Answer) -> Output<'a> {
        Output::Paint(answer)
    }

    fn report(answer: &Answer) -> &Report {
        &answer.report
    }

    fn summary(answer: &Answer) -> impl IntoIterator<Item = String> {
        [answer.summary()]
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

fn show(answer: &Answer, is_decision: bool) -> Result<(), Error> {
    match (answer.report.status, is_decision) {
        (Status::Unknown, _) => Ok(()),
        (Status::Infeasible, true) => print::lines(["NO"]),
        (_, true) => print::lines(["YES"]),
        (Status::Infeasible, false) => {
            let drawing = answer.drawing();
            print::grid(&drawing, |cell| match drawing[cell] {
                Answer::UNREACHABLE => AnsiColor::BrightWhite.on(AnsiColor::Red).bold(),
                b'*' => Style::new(),
                _ => Style::new().dimmed(),
            })
        }
        (_, false) => print::bytes(answer.stroke_lines().as_bytes()),
    }
}

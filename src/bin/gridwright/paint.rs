//! `gridwright paint`.

use crate::common::Common;
use crate::{Exit, files, guess, print, shape};
use anstyle::{AnsiColor, Style};
use gridwright::formats::{self, Expected, Format, Output, limits};
use gridwright::paint::{Answer, Centers, Problem, Rules};
use gridwright::{Error, Status};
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

    pub fn rules(&self) -> Result<Rules, Error> {
        let mut rules = Rules::default();
        if !self.brush.is_empty() {
            rules.brushes.clear();
        }
        for name in &self.brush {
            let brush = shape::named(name)?;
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
    let rules = args.brushes.rules()?;
    let path = guess::input(args.picture.as_deref(), "picture", "paint --help")?;
    let mut reading = common.files.options();
    if args.decide {
        reading.max_cells = limits::CELLS_TO_DECIDE;
    }
    let input = files::read_with(path, &Expected::Picture, &reading)?;
    input.notes.iter().for_each(|note| common.say(note));
    let answer_file =
        common.check.as_deref().map(|path| files::bytes(path).map(|bytes| (path, bytes)));
    let answer_file = answer_file.transpose()?;
    let outputs = common.files.outputs(&input.grid, &[])?;
    let problem =
        Problem::new(input.grid, rules).map_err(|error| error.in_file(files::name(path)))?;
    let check = answer_file.map(|(path, bytes)| {
        let strokes = formats::read_strokes(&bytes, &problem.rules().brushes);
        let check = problem.check(&strokes.map_err(|error| error.in_file(files::name(path)))?);
        common.findings(&check.faults).map(|()| check)
    });
    let check = check.transpose()?;
    if let Some(check) =
        check.as_ref().filter(|check| !check.faults.is_empty() && !common.wants_best())
    {
        return Ok(common.verdict(&check.faults, check.summary(None)));
    }

    let answer = common.watch(&options, "strokes", |options, watch| match args.decide {
        true => problem.decide(options),
        false => problem.solve_with(options, |progress| watch.show(progress)),
    });
    if common.json {
        print::stdout(|out| Output::Paint(&answer).write(Format::Json, out))?;
    } else if check.is_none() {
        show(&answer, args.decide)?;
    }
    outputs.write(Output::Paint(&answer))?;
    if let Some(check) = check {
        return Ok(common.verdict(&check.faults, check.summary(Some(&answer.report))));
    }
    common.say(answer.summary());
    Ok(Exit::from(&answer.report))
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

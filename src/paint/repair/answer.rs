//! A repair as a [task](crate::task): the question, its plain scorer, and how its answer is shown.

use super::job::Mending;
use crate::formats::palette::{self, FAULT, INK, NEUTRAL, PAPER};
use crate::formats::{self, Expected, Format, JsonObject, Look, ReadOptions, Scene, Table, title};
use crate::paint::{Problem, first, score};
use crate::run::{Goal, Job, drive, export};
use crate::task::{self, Check, OnProgress, Role, View};
use crate::words::counted;
use crate::{Cell, Error, Fault, Grid, Options, Report, fault};
use gridwright_solver::{Budget, Stop};
use serde::ser::SerializeMap;
use std::borrow::Cow;

/// A picture to repair.
pub(in crate::paint) struct Repairing(pub Problem);

impl Repairing {
    /// A user's own repair with the given `?` cells put back, and the rules that it breaks.
    fn inspect(&self, mut picture: Grid) -> Result<(Grid, Vec<Fault>), Error> {
        let (given, mut faults) = (self.0.picture.to_grid(), Vec::new());
        picture.check_size("answer", &given, "picture")?;
        for cell in given.cells() {
            if given[cell] == b'?' {
                picture[cell] = b'?';
            } else if picture[cell] == b'?' {
                faults.push(Fault::at(cell, "this cell must be ink or blank"));
            }
        }
        let (_, dry) = Problem::new(&picture, self.0.rules.clone())?.opened();
        faults.extend(dry.cells().map(|cell| Fault::at(cell, "no stroke reaches this inked cell")));
        Ok((picture, faults))
    }

    /// The answer for a repair that keeps every rule.
    fn answer(&self, picture: Grid) -> Repair {
        let bound = Goal::Fewest.objective(Mending::new(&self.0).cheap_bound().cost);
        let report = |flips| Report::fewest(flips, bound, Stop::Interrupted, &Budget::default());
        Repair::scored(&self.0, picture, report)
    }
}

/// The cells in which a picture differs from the given one.
fn flips(problem: &Problem, picture: &Grid) -> Vec<Cell> {
    let given = problem.picture.to_grid();
    given.cells().filter(|&cell| given[cell] != picture[cell]).collect()
}

impl task::Sealed for Repairing {}

impl task::Problem for Repairing {
    fn unit(&self) -> &'static str {
        "flips"
    }

    fn solve(&self, options: &Options, on_progress: OnProgress) -> Box<dyn task::Answer> {
        let options = options.clone().started();
        Box::new(drive(&Mending::new(&self.0), &options, &mut |progress| {
            progress.relay(on_progress)
        }))
    }

    fn check(&self, bytes: &[u8], name: Option<&str>) -> Result<Check, Error> {
        let input = formats::read(bytes, name, &Expected::Picture, &ReadOptions::default())?;
        let (picture, faults) = self.inspect(input.grid)?;
        Check::fewest("flip", flips(&self.0, &picture).len(), faults, input.notes)
            .keeping(|| Ok(self.answer(picture)))
    }

    fn adopt(&self, layout: &str) -> Result<Box<dyn task::Answer>, Error> {
        let given = &self.0.picture;
        let picture = Grid::from_values(given.rows(), given.cols(), layout.into())?;
        let (picture, faults) =
            self.inspect(Problem::new(picture, self.0.rules.clone())?.picture.to_grid())?;
        fault::refuse_any(&faults)?;
        Ok(Box::new(self.answer(picture)))
    }

    fn admits(&self, format: Format) -> Result<(), Error> {
        format.admits_size(self.0.picture.rows(), self.0.picture.cols(), &[])
    }

    fn model(&self) -> Result<formats::Model, Error> {
        export(&Mending::new(&self.0))
    }
}

#[derive(Clone)]
pub(super) struct Repair {
    report: Report,
    picture: Grid,
    /// Row by row.
    flips: Vec<Cell>,
}

impl Repair {
    /// Has the plain scorer paint `picture` with some strokes, and `report` take its flips.
    pub fn scored(
        problem: &Problem,
        picture: Grid,
        report: impl FnOnce(Option<usize>) -> Report,
    ) -> Self {
        let repaired =
            Problem::new(&picture, problem.rules.clone()).expect("it is like the given one");
        let (fitting, _) = repaired.opened();
        let strokes =
            first::strokes(&repaired, &repaired.picture.ink, &fitting, &Budget::default());
        let check = score::check(&picture, &problem.rules, &strokes, &[]);
        assert!(check.faults.is_empty(), "the repair breaks a rule: {}", check.faults[0]);
        let flips = flips(problem, &picture);
        Self { report: report(Some(flips.len())), picture, flips }
    }
}

impl task::Answer for Repair {
    fn report(&self) -> &Report {
        &self.report
    }

    fn with_report(&self, report: Report) -> Box<dyn task::Answer> {
        Box::new(Self { report, ..self.clone() })
    }

    fn view(&self) -> View<'_> {
        let inked = self.flips.iter().filter(|&&cell| self.picture[cell] == b'*').count();
        let mut summary = counted(self.flips.len(), "flip");
        if !self.flips.is_empty() {
            summary += &format!(" ({inked} to ink, {} to blank)", self.flips.len() - inked);
        }
        View { summary: format!("{summary}: {}", self.report), ..View::default() }
    }

    fn grid(&self) -> Option<Cow<'_, Grid>> {
        Some(Cow::Borrowed(&self.picture))
    }

    fn role(&self, cell: Cell, symbol: u8) -> Role {
        match symbol {
            _ if self.flips.binary_search(&cell).is_ok() => Role::Changed,
            b'*' => Role::Plain,
            _ => Role::Background,
        }
    }
}

impl task::Writable for Repair {
    fn job(&self) -> (&'static str, Goal) {
        ("paint", Goal::Fewest)
    }

    fn write_keys(&self, object: &mut JsonObject) -> serde_json::Result<()> {
        object.serialize_entry("grid", &self.picture)?;
        object.serialize_entry("flips", &self.flips)
    }

    fn scene(&self, picture: &Grid) -> Scene {
        let mut drawing = picture.clone();
        self.flips
            .iter()
            .for_each(|&cell| drawing[cell] = if picture[cell] == b'*' { b'+' } else { b'-' });
        let looks = [
            (b'*', Look::plain(INK), "ink"),
            (b'.', Look::plain(PAPER), "blank"),
            (b'?', Look::lettered(NEUTRAL, b'?'), "either"),
            (b'+', Look::lettered(palette::kind(0), b'+'), "flipped to ink"),
            (b'-', Look::lettered(FAULT, b'-'), "flipped to blank"),
        ];
        Scene::of_symbols(
            title(&self.report, "flip", (picture.rows(), picture.cols())),
            &drawing,
            &looks,
        )
    }

    /// As numbers, which is how designs are kept.
    fn write_table(&self, picture: &Grid, table: &mut Table) -> csv::Result<()> {
        let digit = |&symbol: &u8| match symbol {
            b'*' => b'1',
            b'.' => b'0',
            other => other,
        };
        formats::write_cells(&picture.map(digit), table)
    }
}

//! Several boards as a [task](crate::task): how they are checked, shown and written.

use super::deal::{self, Deal};
use super::{Problem, scene};
use crate::formats::{self, Format, JsonObject, Scene, Table};
use crate::run::Goal;
use crate::task::{self, Check, OnProgress, Role, View};
use crate::words::counted;
use crate::{Cell, Error, Fault, Grid, Options, Report, fault};
use std::borrow::Cow;
use std::collections::HashMap;

/// A problem, and how many boards are wanted of it.
pub(super) struct Batch(pub Problem, pub usize);

impl Batch {
    /// The boards of a file, which rows with no cell part. Errors count lines from a board's first.
    fn read(&self, bytes: &[u8], name: Option<&str>) -> Result<Vec<Grid>, Error> {
        let text = formats::decode(bytes).replace("\r\n", "\n");
        let is_gap = |line: &&str| line.chars().all(|c| c.is_whitespace() || ",;\"`".contains(c));
        let lines: Vec<&str> = text.split(['\n', '\r']).collect();
        let blocks = lines.split(is_gap).filter(|block| !block.is_empty());
        let read = |(number, block): (usize, &[&str])| {
            let board = self.0.read(block.join("\n").as_bytes(), None).map(|input| input.grid);
            let sized = board.and_then(|board| {
                board.check_size("answer", &self.0.given, "board").map(|()| board)
            });
            sized.map_err(|error| {
                error.in_file(format!("{}, board {number}", name.unwrap_or("the answer")))
            })
        };
        (1..).zip(blocks).map(read).collect()
    }

    /// The answer for boards that keep every rule.
    fn deal(&self, boards: &[Grid]) -> Result<Deal, Error> {
        let boards =
            boards.iter().map(|board| self.0.adopt(board)).collect::<Result<Vec<_>, _>>()?;
        let last = boards[boards.len() - 1].report.clone();
        Ok(Deal::new(boards, self.1, last))
    }

    /// The changes of all these boards, and the rules that they break.
    fn score(&self, boards: &[Grid]) -> Result<(usize, Vec<Fault>), Error> {
        let (mut changes, mut faults, mut numbers) = (0, Vec::new(), HashMap::new());
        for (number, board) in (1_usize..).zip(boards) {
            let check = self.0.check(board)?;
            changes += check.objective;
            let first = *numbers.entry(board).or_insert(number);
            let twin =
                (first < number).then(|| Fault::new(None, format!("it is like board {first}")));
            let named =
                |fault: Fault| Fault::new(fault.cell, format!("{} (board {number})", fault.rule));
            faults.extend(check.faults.into_iter().chain(twin).map(named));
        }
        if boards.len() != self.1 {
            let rule = format!("it holds {}, not {}", counted(boards.len(), "board"), self.1);
            faults.push(Fault::new(None, rule));
        }
        Ok((changes, faults))
    }
}

impl task::Sealed for Batch {}

impl task::Problem for Batch {
    fn unit(&self) -> &'static str {
        self.0.unit()
    }

    fn solve(&self, options: &Options, on_progress: OnProgress) -> Box<dyn task::Answer> {
        match deal::solve(&self.0, self.1, options, &mut |progress| progress.relay(on_progress)) {
            Ok(deal) => Box::new(deal),
            Err(answer) => answer,
        }
    }

    fn check(&self, bytes: &[u8], name: Option<&str>) -> Result<Check, Error> {
        let boards = self.read(bytes, name)?;
        let (objective, faults) = self.score(&boards)?;
        Check::fewest("change", objective, faults, Vec::new()).keeping(|| self.deal(&boards))
    }

    fn adopt(&self, layout: &str) -> Result<Box<dyn task::Answer>, Error> {
        let boards = self.read(layout.as_bytes(), None)?;
        fault::refuse_any(&self.score(&boards)?.1)?;
        Ok(Box::new(self.deal(&boards)?))
    }

    fn admits(&self, format: Format) -> Result<(), Error> {
        let (_, (rows, cols)) = scene::sheet(self.1, &self.0.given);
        format.admits_size(rows, cols, &[])
    }

    fn model(&self) -> Result<formats::Model, Error> {
        Err(Error::new("a model is of one board", "leave out ‹count›"))
    }
}

impl Deal {
    fn grids(&self) -> impl Iterator<Item = &Grid> {
        self.boards.iter().filter_map(|board| board.grid.as_ref())
    }
}

impl task::Answer for Deal {
    fn report(&self) -> &Report {
        &self.report
    }

    fn with_report(&self, report: Report) -> Box<dyn task::Answer> {
        let mut deal = Box::new(self.clone());
        deal.report = report;
        deal
    }

    fn view(&self) -> View<'_> {
        let mut warnings = (1_usize..)
            .zip(&self.boards)
            .filter_map(|(number, board)| Some((number, board.warning()?)));
        let warning = warnings.next().map(|(number, warning)| match warnings.count() {
            0 => format!("on board {number}, {warning}"),
            more => format!("on board {number}, {warning}; likewise on {more} more"),
        });
        View { summary: self.summary(), warning, ..View::default() }
    }

    fn parts(&self) -> Vec<&dyn task::Answer> {
        self.boards.iter().map(|board| board as _).collect()
    }

    /// The first board.
    fn grid(&self) -> Option<Cow<'_, Grid>> {
        self.grids().next().map(Cow::Borrowed)
    }

    fn role(&self, cell: Cell, symbol: u8) -> Role {
        self.boards.first().map_or(Role::Plain, |board| board.role(cell, symbol))
    }

    fn lines(&self) -> Option<String> {
        Some(self.grids().map(Grid::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl task::Writable for Deal {
    fn job(&self) -> (&'static str, Goal) {
        ("unmatch", Goal::Fewest)
    }

    /// For a deal with no board yet. Otherwise each board is written as an answer of its own.
    fn write_keys(&self, object: &mut JsonObject) -> serde_json::Result<()> {
        serde::ser::SerializeMap::serialize_entry(object, "grid", &self.grids().next())
    }

    fn scene(&self, board: &Grid) -> Scene {
        let title =
            format!("{} of {}x{}", counted(self.boards.len(), "board"), board.rows(), board.cols());
        scene::of_boards(title, &self.boards, board)
    }

    fn write_table(&self, first: &Grid, table: &mut Table) -> csv::Result<()> {
        self.grids().enumerate().try_for_each(|(index, board)| {
            if index > 0 {
                table.write_record(vec![""; first.cols()])?;
            }
            formats::write_cells(board, table)
        })
    }
}

//! A board as a [task](crate::task), whose settings are its [`Rules`].

use super::batch::Batch;
use super::{Answer, Problem, Rules, job, scene};
use crate::formats::{self, Expected, Format, Input, JsonObject, ReadOptions, Scene};
use crate::run::Goal;
use crate::task::{self, Check, OnProgress, Role, View};
use crate::{Cell, Error, Grid, Options, Progress, Report, limits};
use serde::ser::SerializeMap;
use std::borrow::Cow;
use std::collections::HashSet;

impl task::Job for Rules {
    fn expected(&self) -> Result<Expected, Error> {
        self.validate().map(|()| Expected::Board)
    }

    fn problem(&self, board: Grid) -> Result<Box<dyn task::Problem>, Error> {
        let problem = Problem::new(board, self.clone())?;
        let most = (limits::CELLS_TO_OPTIMIZE / problem.given.values().len()).min(limits::BOARDS);
        match self.count {
            None => Ok(Box::new(problem)),
            Some(count) if count <= most => Ok(Box::new(Batch(problem, count))),
            Some(count) => Err(Error::limit(
                format!("{count} boards of this size are over the limit"),
                format!("set ‹count = {most}›, and deal the rest with other seeds"),
            )),
        }
    }

    fn reading(&self, how: ReadOptions) -> ReadOptions {
        let has_zero_token = self.tokens.as_ref().is_some_and(|tokens| tokens.contains('0'));
        ReadOptions { blockers: self.more_blockers().unwrap_or_default(), has_zero_token, ..how }
    }
}

impl Problem {
    /// Reads a user's own board.
    pub(super) fn read(&self, bytes: &[u8], name: Option<&str>) -> Result<Input, Error> {
        let how = task::Job::reading(&self.rules, ReadOptions::default());
        formats::read(bytes, name, &Expected::Board, &how)
    }
}

impl task::Sealed for Problem {}

impl task::Problem for Problem {
    fn unit(&self) -> &'static str {
        "changes"
    }

    fn solve(&self, options: &Options, on_progress: OnProgress) -> Box<dyn task::Answer> {
        Box::new(self.solve_with(options, |progress| progress.relay(on_progress)))
    }

    fn solve_from(
        &self,
        start: &dyn task::Answer,
        options: &Options,
        on_progress: OnProgress,
    ) -> Box<dyn task::Answer> {
        let is_valid = |board: &Cow<Grid>| self.check(board).is_ok_and(|it| it.faults.is_empty());
        let (start, relay) =
            (start.grid().filter(is_valid), &mut |now: &Progress<Answer>| now.relay(on_progress));
        Box::new(job::solve(self, &HashSet::new(), start.as_deref(), options, relay))
    }

    fn check(&self, bytes: &[u8], name: Option<&str>) -> Result<Check, Error> {
        let input = self.read(bytes, name)?;
        let check = self.check(&input.grid)?;
        Check::fewest("change", check.objective, check.faults, input.notes)
            .keeping(|| self.adopt(&input.grid))
    }

    fn adopt(&self, layout: &str) -> Result<Box<dyn task::Answer>, Error> {
        let board = Grid::from_values(self.given.rows(), self.given.cols(), layout.into())?;
        Ok(Box::new(self.adopt(&board)?))
    }

    fn admits(&self, format: Format) -> Result<(), Error> {
        format.admits(&self.given, &[])
    }

    fn model(&self) -> Result<formats::Model, Error> {
        super::model::export(self)
    }
}

impl task::Answer for Answer {
    fn report(&self) -> &Report {
        &self.report
    }

    fn with_report(&self, report: Report) -> Box<dyn task::Answer> {
        let mut answer = Box::new(self.clone());
        answer.report = report;
        answer
    }

    fn view(&self) -> View<'_> {
        let (summary, warning) = (self.summary(), self.warning());
        View {
            summary,
            warning,
            reason: self.reason.clone(),
            rest: self.filled.len(),
            swap: self.swap,
            moves: self.moves,
            ..View::default()
        }
    }

    fn grid(&self) -> Option<Cow<'_, Grid>> {
        self.grid.as_ref().map(Cow::Borrowed)
    }

    fn role(&self, cell: Cell, symbol: u8) -> Role {
        match symbol {
            b'.' | b'#' => Role::Background,
            _ if self.blockers.contains(&symbol) => Role::Background,
            _ if self.changes.binary_search(&cell).is_ok() => Role::Changed,
            _ if self.filled.binary_search(&cell).is_ok() => Role::Filled,
            _ => Role::Plain,
        }
    }
}

impl task::Writable for Answer {
    fn job(&self) -> (&'static str, Goal) {
        ("unmatch", Goal::Fewest)
    }

    fn write_keys(&self, object: &mut JsonObject) -> serde_json::Result<()> {
        object.serialize_entry("grid", &self.grid)?;
        self.moves.map_or(Ok(()), |moves| object.serialize_entry("moves", &moves))?;
        self.swap.map_or(Ok(()), |swap| object.serialize_entry("move", &swap))
    }

    fn scene(&self, board: &Grid) -> Scene {
        scene::scene(self, board)
    }
}

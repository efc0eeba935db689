//! A board with no match, and how it differs from the given one.

use super::{FILL, Problem, score};
use crate::words::counted;
use crate::{Cell, Grid, Report};
use std::time::Duration;

/// What [`Problem::solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How good it is. The objective is the number of changes.
    pub report: Report,
    /// The board with no match, unless there is none or a limit came first.
    pub grid: Option<Grid>,
    /// The given tokens that changed, row by row.
    pub changes: Vec<Cell>,
    /// The cells that were `?`, row by row.
    pub filled: Vec<Cell>,
    /// Two neighbors whose swap makes a match, if the rules ask for that.
    pub swap: Option<[Cell; 2]>,
    /// Why there is no board, where a simple argument shows it.
    reason: Option<String>,
}

impl Answer {
    pub(super) fn impossible(reason: String, elapsed: Duration) -> Self {
        Self { reason: Some(reason), ..Self::without_board(Report::decided(false, elapsed)) }
    }

    fn without_board(report: Report) -> Self {
        let (grid, changes, filled, swap, reason) = Default::default();
        Self { report, grid, changes, filled, swap, reason }
    }

    /// Has the plain scorer check `board`, and `report` turn its score into a report.
    pub(super) fn scored(
        problem: &Problem,
        board: Option<Grid>,
        report: impl FnOnce(Option<usize>) -> Report,
    ) -> Self {
        let Some(board) = board else { return Self::without_board(report(None)) };
        let check = score::check(problem, &board);
        assert!(check.faults.is_empty(), "the board breaks a rule: {}", check.faults[0]);
        let changes = board.cells().filter(|&cell| problem.is_change(cell, board[cell])).collect();
        let filled = board.cells().filter(|&cell| problem.given[cell] == FILL).collect();
        let report = report(Some(check.objective));
        Self { report, grid: Some(board), changes, filled, swap: check.swap, reason: None }
    }

    /// One line in plain words, such as `8 changes: optimal, 0.01 s`.
    pub fn summary(&self) -> String {
        let report = &self.report;
        if self.grid.is_none() {
            let reason = self.reason.as_ref().map(|reason| format!("{reason}: "));
            return format!("{}{report}", reason.unwrap_or_default());
        }
        let mut summary = counted(self.changes.len(), "change");
        if !self.filled.is_empty() {
            summary += &format!(", {} filled", counted(self.filled.len(), "cell"));
        }
        summary += &format!(": {report}");
        if let Some([first, second]) = self.swap {
            summary += &format!("; to match, swap {first} with {second}");
        }
        summary
    }

    /// Says so if given tokens changed on a board that had cells to fill.
    pub fn warning(&self) -> Option<String> {
        let first = self.changes.first().filter(|_| !self.filled.is_empty())?;
        let tokens = counted(self.changes.len(), "given token");
        let which = if self.changes.len() == 1 { "at" } else { "the first at" };
        Some(format!("{tokens} changed as well, {which} {first}"))
    }
}

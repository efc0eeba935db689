//! A picture and its rules, and what can be asked of them.

use super::answer::Missed;
use super::job::Painting;
use super::picture::Picture;
use super::strokes::StrokeSet;
use super::{Answer, Centers, Check, Rules, Stroke, opening, score};
use crate::grid::BitGrid;
use crate::run::{adopt, drive};
use crate::{Cell, Error, Grid, Options, Progress, Report, Status, Stop, fault, limits};
use gridwright_solver::Budget;
use std::borrow::Borrow;
use std::ops::ControlFlow;
use std::sync::Arc;

/// The longest side of a picture. Each row takes a whole word, however narrow it is.
const LONGEST_SIDE: usize = 1 << 24;
/// Rows of the opening between two looks at the clock.
const ROWS_PER_POLL: usize = 32;
/// The opening of a picture this small ends sooner than any limit could matter.
const ALWAYS_DECIDED: usize = 1 << 22;

/// A picture and the rules for painting it.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) picture: Arc<Picture>,
    pub(super) rules: Rules,
}

impl Problem {
    /// States the problem. It keeps a packed copy of the picture, so a reference will do.
    ///
    /// # Errors
    /// If the picture is empty or too large, or holds an unknown symbol; if there is no brush, or
    /// two different ones share a name.
    pub fn new(picture: impl Borrow<Grid>, rules: Rules) -> Result<Self, Error> {
        let picture = picture.borrow();
        limits::cells(picture.rows(), picture.cols(), limits::CELLS_TO_DECIDE)?;
        check_size(picture.rows(), picture.cols())?;
        Self::packed(Picture::new(picture)?, rules)
    }

    /// The problem of painting exactly these cells.
    pub(crate) fn of_ink(ink: BitGrid, rules: Rules) -> Result<Self, Error> {
        Self::packed(Picture { ink, either: None }, rules)
    }

    fn packed(picture: Picture, rules: Rules) -> Result<Self, Error> {
        rules.validate()?;
        Ok(Self { picture: Arc::new(picture), rules })
    }

    /// The rules that the problem was stated with.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Finds the fewest strokes, or else the cells that no stroke reaches.
    pub fn solve(&self, options: &Options) -> Answer {
        self.solve_with(options, |_| {})
    }

    /// Like [`solve`](Self::solve), with reports on the way.
    pub fn solve_with(
        &self,
        options: &Options,
        mut on_progress: impl FnMut(&Progress<'_, Answer>),
    ) -> Answer {
        let options = options.clone().started();
        let mut fitting = StrokeSet::new(&self.picture, &self.rules);
        let decision = self.open(&options.budget(), Some(&mut fitting));
        if decision.report.status != Status::Feasible {
            return decision;
        }
        drive(&Painting { problem: self, fitting }, &options, &mut on_progress)
    }

    /// Finds out whether the picture can be painted, in linear time and without any strokes.
    /// The status is feasible, or infeasible with the cells that no stroke reaches.
    pub fn decide(&self, options: &Options) -> Answer {
        self.open(&options.budget(), None)
    }

    /// Scores strokes of the user's own, and lists each rule that they break.
    pub fn check(&self, strokes: &[Stroke]) -> Check {
        score::check(&self.picture.to_grid(), &self.rules, strokes)
    }

    /// The answer for strokes from elsewhere, such as an earlier run, without any search. Strokes
    /// that repeat or paint no ink are left out.
    ///
    /// # Errors
    /// The first rule that they break.
    pub fn adopt(&self, strokes: &[Stroke]) -> Result<Answer, Error> {
        fault::refuse_any(&self.check(strokes).faults)?;
        let mut fitting = StrokeSet::new(&self.picture, &self.rules);
        let mut layout = fitting.clone();
        self.open(&Budget::default(), Some(&mut fitting));
        for &stroke in strokes.iter().filter(|&&stroke| self.ink_under(stroke).next().is_some()) {
            layout.set(stroke, true);
        }
        Ok(adopt(&Painting { problem: self, fitting }, layout))
    }

    /// Whether the picture can be painted with such centers. It stops at the first cell missed.
    pub(crate) fn is_possible(&self, centers: Centers) -> bool {
        let rules = Rules { centers, ..self.rules.clone() };
        let on_row = |_, missed: &[u64]| match opening::any(missed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        opening::open(&self.picture, &rules, None, on_row).is_continue()
    }

    fn open(&self, budget: &Budget, fitting: Option<&mut StrokeSet>) -> Answer {
        let (rows, cols) = (self.picture.rows(), self.picture.cols());
        let runs: usize = self.rules.brushes.iter().map(|brush| brush.runs().len()).sum();
        let may_stop = (rows * cols).saturating_mul(runs) > ALWAYS_DECIDED;
        let mut unreachable = Vec::new();
        let flow = opening::open(&self.picture, &self.rules, fitting, |row, missed| {
            if opening::any(missed) {
                let words = (0..).zip(missed).filter(|&(_, &bits)| bits != 0);
                unreachable.extend(words.map(|(word, &bits)| Missed {
                    row: row as u32,
                    word,
                    bits,
                }));
            }
            let is_due = may_stop && (row + 1) % ROWS_PER_POLL == 0;
            let stop = is_due.then(|| budget.exhausted()).flatten();
            stop.map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        let mut report = Report::decided(unreachable.is_empty(), budget.stopwatch.elapsed());
        if let ControlFlow::Break(stop) = flow {
            let interrupted = stop == gridwright_solver::Stop::Interrupted;
            report.stop = if interrupted { Stop::Interrupted } else { Stop::TimeLimit };
            if unreachable.is_empty() {
                report.status = Status::Unknown;
            }
        }
        Answer::new(self, report, Vec::new(), unreachable)
    }

    /// The inked cells that a stroke paints.
    pub(super) fn ink_under(&self, stroke: Stroke) -> impl Iterator<Item = Cell> + '_ {
        let offsets = self.rules.brushes[stroke.brush].offsets().iter();
        offsets
            .filter_map(move |(down, right)| {
                self.picture
                    .cell(stroke.row.saturating_add(*down), stroke.col.saturating_add(*right))
            })
            .filter(|&cell| self.picture.ink.contains(cell))
    }
}

/// Refuses a picture too long and thin to pack.
pub(crate) fn check_size(rows: usize, cols: usize) -> Result<(), Error> {
    if rows.max(cols) > LONGEST_SIDE {
        let fault = format!("a picture of {rows}×{cols} has a side over {LONGEST_SIDE} cells");
        return Err(Error::new(fault, "split it into shorter parts"));
    }
    Ok(())
}

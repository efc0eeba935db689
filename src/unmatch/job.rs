//! Hands a board to the driver: once with no thought of moves, and again if its best has none.

use super::bound::Packing;
use super::first::{self, First};
use super::model::{self, Encoder, Key};
use super::moves::{self, Move};
use super::{Answer, Problem};
use crate::run::{Bound, Encoding, Ending, Goal, Job, ModelSize, Window, drive, working_budget};
use crate::{Cell, Grid, Options, Progress, Status, Stop};
use gridwright_solver::{self as solver, Budget, Cost};

/// A board this small gets every linear pass even when the time is up: they take milliseconds.
const ALWAYS_IN_TIME: usize = 1 << 14;
/// Moves between two looks at the clock. A board of usual size has fewer in all.
const MOVES_PER_POLL: usize = 1 << 14;

pub(super) fn solve(
    problem: &Problem,
    options: &Options,
    on_progress: &mut dyn FnMut(&Progress<'_, Answer>),
) -> Answer {
    let options = options.clone().started();
    let budget = working_budget(&options, problem.given.values().len());
    let in_time = || problem.given.values().len() <= ALWAYS_IN_TIME || budget.exhausted().is_none();
    let impossible = |reason| Answer::impossible(reason, budget.stopwatch.elapsed());
    let packing = match Packing::new(problem, in_time) {
        Ok(packing) => packing,
        Err(reason) => return impossible(reason),
    };
    if problem.rules.playable && moves::all(problem).next().is_none() {
        return impossible("the board lacks the room or the pieces for a swap that matches".into());
    }
    let (bound, seed) = (packing.bound, budget.seed);
    let first = first::board(problem, bound, seed, in_time);
    let mut job = Unmatching { problem, packing, first, bound, needs_move: false, seed };
    let answer = drive(&job, &options, on_progress);
    let is_settled = matches!(answer.report.status, Status::Optimal | Status::Infeasible);
    if is_settled || !problem.rules.playable {
        return answer;
    }

    // The bound without a move holds with one too.
    job.bound = answer.report.bound.unwrap_or(bound);
    job.bound = job.bound_with_move(&budget).unwrap_or(job.bound);
    job.needs_move = true;
    let board = answer.grid.unwrap_or(job.first.board);
    job.first = First { board, changes: answer.report.objective };
    drive(&job, &options, on_progress)
}

/// `board` keeps every rule.
pub(super) fn adopt(problem: &Problem, board: &Grid) -> Answer {
    let packing =
        Packing::new(problem, || true).expect("a problem with an answer is not impossible");
    let (first, bound) = (First { board: board.clone(), changes: None }, packing.bound);
    let job = Unmatching { problem, packing, first, bound, needs_move: false, seed: 0 };
    crate::run::adopt(&job, board.clone())
}

struct Unmatching<'a> {
    problem: &'a Problem,
    packing: Packing,
    first: First,
    bound: usize,
    /// Whether the model demands a move. If it does not, an answer may get one planted.
    needs_move: bool,
    seed: u64,
}

impl Unmatching<'_> {
    /// Every move, with a look at the clock now and then.
    fn moves(&self, budget: &Budget) -> impl Iterator<Item = Result<Move<'_>, solver::Stop>> {
        moves::all(self.problem).zip(1_usize..).map(|(swap, count)| {
            let stop = count.is_multiple_of(MOVES_PER_POLL).then(|| budget.exhausted());
            stop.flatten().map_or(Ok(swap), Err)
        })
    }

    /// The bound of the likeliest move, if it is higher than the one at hand and there is time.
    fn bound_with_move(&self, budget: &Budget) -> Option<usize> {
        self.moves(budget).try_fold(None, |least: Option<usize>, swap| {
            let bound = swap.ok()?.bound(self.problem, &self.packing);
            (bound > self.bound).then(|| Some(least.map_or(bound, |least| least.min(bound))))
        })?
    }

    /// The moves that an answer better than `layout` could offer, and those that `layout` does.
    fn promising(
        &self,
        layout: Option<&Grid>,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Move<'_>, solver::Stop>> {
        let changes = layout.map_or(usize::MAX, |board| self.problem.changes(board));
        let is_hopeless = move |swap: Move| {
            swap.bound(self.problem, &self.packing) >= changes
                && !layout.is_some_and(|board| swap.is_on(board))
        };
        self.moves(budget).filter(move |swap| !swap.is_ok_and(is_hopeless))
    }
}

impl Job for Unmatching<'_> {
    type Layout = Grid;
    type Key = Key;
    type Answer = Answer;

    const GOAL: Goal = Goal::Fewest;

    fn extent(&self) -> Window {
        Window::whole(self.problem.given.rows(), self.problem.given.cols())
    }

    fn first_layout(&self, _: &Budget) -> Option<(Grid, usize)> {
        self.first.changes.map(|changes| (self.first.board.clone(), changes))
    }

    fn cheap_bound(&self) -> Bound {
        Bound { cost: self.bound as Cost, theorem: None }
    }

    fn model_size(&self) -> ModelSize {
        model::size(self.problem, self.needs_move)
    }

    /// Each window keeps its own counts, but any might lose the board its only move.
    fn influence(&self) -> Option<usize> {
        (!self.needs_move).then(|| self.problem.rules.run.min(self.extent().area()))
    }

    fn encode(
        &self,
        window: &Window,
        layout: Option<&Grid>,
        budget: &Budget,
    ) -> Result<Encoding<Key>, solver::Stop> {
        let (problem, board) = (self.problem, layout.unwrap_or(&self.first.board));
        let chooses_move = self.needs_move && *window == self.extent();
        let mut pinned: Vec<Cell> = Vec::new();
        if self.needs_move && !chooses_move {
            pinned.extend(moves::offered(problem, board).into_iter().flat_map(Move::cells));
        }
        let mut encoder = Encoder::new(problem, board, window, &pinned);
        encoder.forbid_matches(budget)?;
        if chooses_move || problem.rules.keep_counts {
            encoder.allow_one_kind_per_cell();
        }
        if problem.rules.keep_counts {
            encoder.keep_counts(layout.unwrap_or(&problem.given));
        }
        if chooses_move {
            encoder.require_one(self.promising(layout, budget))?;
        }
        Ok(encoder.finish())
    }

    fn decode(&self, key: &Key, values: &[bool], layout: Option<Grid>) -> Grid {
        let mut board = layout.unwrap_or_else(|| self.first.board.clone());
        key.decode(values, &mut board);
        board
    }

    fn answer(&self, layout: Option<Grid>, ending: Ending) -> Answer {
        let problem = self.problem;
        let lacks_move = |board: &&Grid| moves::offered(problem, board).is_none();
        let Some(board) = layout.as_ref().filter(|_| problem.rules.playable).filter(lacks_move)
        else {
            return Answer::scored(problem, layout, |changes| ending.report(changes));
        };
        // Planting may add changes. What the run proved is then only a bound.
        let mut report = ending.report(Some(problem.changes(board)));
        let planted = moves::planted(problem, board, report.bound.unwrap_or(0), self.seed);
        Answer::scored(problem, planted, |changes| {
            report.objective = changes;
            if changes != report.bound {
                report.status = if changes.is_some() { Status::Feasible } else { Status::Unknown };
                if report.stop == Stop::Proved {
                    report.stop = Stop::Interrupted;
                }
            } else {
                (report.status, report.stop) = (Status::Optimal, Stop::Proved);
            }
            report
        })
    }
}

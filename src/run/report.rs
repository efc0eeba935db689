//! What is known at the end of a run, and why it ended.

use super::{Bound, Goal};
use gridwright_solver::{self as solver, Cost, Stopwatch};
use std::fmt;
use std::time::Duration;

/// What is known about an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It is proved that no answer is better.
    Optimal,
    /// The answer keeps every rule, and a better one may exist.
    Feasible,
    /// It is proved that there is no answer.
    Infeasible,
    /// A limit came before any answer.
    Unknown,
}

impl Status {
    /// The word for it in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Infeasible => "infeasible",
            Self::Unknown => "unknown",
        }
    }
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// Nothing was left to find out.
    Proved,
    /// The time ran out.
    TimeLimit,
    /// Nothing more could be tried within the memory limit.
    MemoryLimit,
    /// A [`StopHandle`](crate::StopHandle) ended it, or the answer was taken while it ran, or
    /// adopted with no run at all.
    Interrupted,
}

impl Stop {
    /// The word for it in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::Interrupted => "interrupted",
        }
    }
}

/// How good an answer is. It prints as the end of a summary, such as `optimal, 0.01 s`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What is known.
    pub status: Status,
    /// Why the run ended.
    pub stop: Stop,
    /// The answer's crops, changes or strokes, as the job's plain scorer counts them.
    pub objective: Option<usize>,
    /// No answer is better than this.
    pub bound: Option<usize>,
    /// The published theorem that gives the bound, where one does.
    pub theorem: Option<&'static str>,
    /// Wall time.
    pub elapsed: Duration,
}

impl Report {
    /// The report of a yes-or-no question that was settled without the solver.
    pub(crate) fn decided(possible: bool, elapsed: Duration) -> Self {
        let status = if possible { Status::Feasible } else { Status::Infeasible };
        Self { status, stop: Stop::Proved, objective: None, bound: None, theorem: None, elapsed }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.status, self.objective.zip(self.bound)) {
            (Status::Optimal, _) => f.write_str("optimal")?,
            (Status::Infeasible, _) => f.write_str("impossible")?,
            (Status::Unknown, _) => f.write_str("no answer yet")?,
            (Status::Feasible, None) => f.write_str("possible")?,
            (Status::Feasible, Some((objective, bound))) => {
                let gap = objective.abs_diff(bound);
                let side = if bound > objective { "more" } else { "fewer" };
                write!(f, "at most {gap} {side} {} possible", if gap == 1 { "is" } else { "are" })?;
            }
        }
        if let Some(theorem) = self.theorem {
            write!(f, " by {theorem}")?;
        }
        write!(f, ", {:.2} s", self.elapsed.as_secs_f64())?;
        match self.stop {
            Stop::Proved => Ok(()),
            Stop::TimeLimit => f.write_str(" (time limit)"),
            Stop::MemoryLimit => f.write_str(" (memory limit)"),
            Stop::Interrupted => f.write_str(" (interrupted)"),
        }
    }
}

/// All of a report but the objective, which only the job's scorer may supply.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    pub(super) goal: Goal,
    pub(super) bound: Bound,
    pub(super) stop: solver::Stop,
    pub(super) stopwatch: Stopwatch,
}

impl Ending {
    /// The report for an answer with this score, or for no answer.
    ///
    /// # Panics
    /// If the score contradicts the bound, which is a bug: a crash is better than a false proof.
    pub fn report(self, objective: Option<usize>) -> Report {
        let cost: Option<Cost> = objective.map(|objective| self.goal.cost(objective));
        assert!(cost.is_none_or(|cost| cost >= self.bound.cost), "an answer beats its bound");
        let stop = match self.stop {
            _ if cost == Some(self.bound.cost) => Stop::Proved,
            solver::Stop::Proved => {
                assert!(cost.is_none(), "a proved answer falls short of its bound");
                return Report::decided(false, self.stopwatch.elapsed());
            }
            solver::Stop::TimeLimit => Stop::TimeLimit,
            solver::Stop::MemoryLimit => Stop::MemoryLimit,
            solver::Stop::Interrupted => Stop::Interrupted,
        };
        let status = match (objective, stop) {
            (None, _) => Status::Unknown,
            (_, Stop::Proved) => Status::Optimal,
            _ => Status::Feasible,
        };
        Report {
            status,
            stop,
            objective,
            bound: Some(self.goal.objective(self.bound.cost)),
            theorem: self.bound.theorem,
            elapsed: self.stopwatch.elapsed(),
        }
    }
}

//! Several boards, no two alike. Each has the fewest changes among the boards not dealt before it.

use super::{Answer, Problem, job};
use crate::words::counted;
use crate::{Options, Progress, Report, Status, Stop};
use fastrand::Rng;
use std::collections::HashSet;

/// Boards between two reports of progress.
const BOARDS_PER_REPORT: usize = 1 << 12;

#[derive(Clone)]
pub(super) struct Deal {
    /// Its objective is the changes of all boards together. It has none if boards are missing.
    pub report: Report,
    pub boards: Vec<Answer>,
    wanted: usize,
}

impl Deal {
    /// `last` is the report of the last try at a board.
    pub fn new(boards: Vec<Answer>, wanted: usize, mut last: Report) -> Self {
        let sum =
            |of: fn(&Report) -> Option<usize>| boards.iter().map(|board| of(&board.report)).sum();
        (last.objective, last.bound) = (None, None);
        if boards.len() == wanted {
            let unproved =
                boards.iter().map(|board| &board.report).find(|own| own.status != Status::Optimal);
            (last.status, last.stop) =
                unproved.map_or((Status::Optimal, Stop::Proved), |own| (own.status, own.stop));
            (last.objective, last.bound) = (sum(|own| own.objective), sum(|own| own.bound));
        }
        Self { report: last, boards, wanted }
    }

    pub fn summary(&self) -> String {
        let (boards, time) = (counted(self.boards.len(), "board"), self.report.timing());
        let Some(changes) = self.report.objective else {
            return match self.report.status {
                Status::Infeasible => format!(
                    "{boards}, and there is no other: {} are impossible, {time}",
                    self.wanted
                ),
                _ => format!("{boards} of {}, {time}", self.wanted),
            };
        };
        let moves = || self.boards.iter().filter_map(|board| board.moves);
        let moves = match moves().min().zip(moves().max()) {
            Some((fewest, most)) if fewest < most => format!(" of {fewest} to {most} moves"),
            Some((_, each)) => format!(" of {}", counted(each, "move")),
            None => String::new(),
        };
        format!("{boards}{moves}, {} in all: {}", counted(changes, "change"), self.report)
    }
}

/// The deal, or else why there is not even one board.
pub(super) fn solve(
    problem: &Problem,
    count: usize,
    options: &Options,
    on_progress: &mut dyn FnMut(&Progress<'_, Deal>),
) -> Result<Deal, Box<Answer>> {
    let budget = options.clone().started().budget();
    let options = options.clone().within(&budget);
    // So that one hard board does not take the time of all, each gets a share of the work.
    let time = budget.time_limit.map(|limit| u64::try_from(limit.as_nanos()).unwrap_or(u64::MAX));
    let (work, limit) = match budget.work_limit {
        Some(work) if time.is_none_or(|time| work < time) => (Some(work), Stop::WorkLimit),
        _ => (time, Stop::TimeLimit),
    };
    let (mut boards, mut dealt, mut rng) =
        (Vec::new(), HashSet::new(), Rng::with_seed(budget.seed));
    loop {
        let options =
            options.clone().seed(if boards.is_empty() { budget.seed } else { rng.u64(..) });
        let mut tell = || {
            let so_far = || Report::decided(None, gridwright_solver::Stop::Interrupted, &budget);
            on_progress(&Progress::new(None, 0, &budget, &|| {
                Deal::new(boards.clone(), count, so_far())
            }));
        };
        if boards.len().is_multiple_of(BOARDS_PER_REPORT) {
            tell();
        }
        let mut told = budget.stopwatch.elapsed();
        let mut relay = |progress: &Progress<'_, Answer>| {
            if (progress.elapsed() - told).as_millis() > 100 {
                told = progress.elapsed();
                tell();
            }
        };
        let share =
            work.map_or_else(|| options.clone(), |work| options.turn(work / 2 / count as u64));
        let mut answer = job::solve(problem, &dealt, None, &share, &mut relay);
        if answer.report.status == Status::Unknown && budget.exhausted().is_none() {
            answer = job::solve(problem, &dealt, None, &options, &mut relay);
        } else if answer.report.stop == Stop::WorkLimit {
            answer.report.stop = limit;
        }
        let last = answer.report.clone();
        match &answer.grid {
            Some(board) => assert!(dealt.insert(problem.masked(board)), "a board was dealt twice"),
            None if boards.is_empty() => return Err(Box::new(answer)),
            None => return Ok(Deal::new(boards, count, last)),
        }
        boards.push(answer);
        match budget.exhausted() {
            _ if boards.len() == count => return Ok(Deal::new(boards, count, last)),
            Some(stop) => {
                return Ok(Deal::new(boards, count, Report::decided(None, stop, &budget)));
            }
            None => {}
        }
    }
}

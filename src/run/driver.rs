//! Takes any job from its first layout to its answer, within the limits.

use super::tiling::Tiling;
use super::{Bound, Encoding, Ending, Job, Options, Progress, improve_windows};
use gridwright_solver::{self as solver, Budget, Cost, Hints, Stop, Stopwatch};
use std::time::Duration;

/// Time kept back, per cell, to tidy, score and print the answer.
const FINISH_PER_CELL: Duration = Duration::from_nanos(90);
/// Memory kept back, per cell, for the job's own grids.
const JOB_BYTES_PER_CELL: usize = 16;
/// Each thread's search holds memory of its own, so one beyond the second needs this much.
const BYTES_PER_THREAD: usize = 32 << 20;
/// The solver gets a whole model only with this long per literal: with less, it would still be
/// preparing at the deadline, while windows gain from the start.
const NANOS_PER_LITERAL: u64 = 300;
/// The solver counts literals in 32 bits.
const MOST_LITERALS: u64 = 1 << 30;
/// The least time for one window. Less would all go into preparing it.
const SHORTEST_SLICE: Duration = Duration::from_millis(60);
/// The most time for one window, so that each part of the grid gets several turns.
const LONGEST_SLICE: Duration = Duration::from_millis(500);
/// A run that memory keeps to windows ends after this many passes in a row gain nothing.
const STALE_PASSES: usize = 6;
/// The least time between two reports from windows.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

type Callback<'a, A> = &'a mut dyn FnMut(&Progress<'_, A>);

/// Solves a job.
pub(crate) fn drive<J: Job>(
    job: &J,
    options: &Options,
    on_progress: Callback<'_, J::Answer>,
) -> J::Answer {
    let budget = working_budget(options, job.extent().area());
    let bound = job.cheap_bound();
    let (layout, objective) = job.first_layout(&budget).unzip();
    let cost = objective.map(|objective| J::GOAL.cost(objective));
    let mut run = Run { job, budget, layout, cost, bound };
    run.report(on_progress);
    let stop = run.improve(on_progress);
    let ending = run.ending(run.bound, stop);
    job.answer(run.layout, ending)
}

/// The answer for a valid layout from elsewhere, with the job's cheap bound.
pub(crate) fn adopt<J: Job>(job: &J, layout: J::Layout) -> J::Answer {
    let (bound, stopwatch) = (job.cheap_bound(), Stopwatch::start());
    job.answer(Some(layout), Ending { goal: J::GOAL, bound, stop: Stop::Interrupted, stopwatch })
}

/// The user's limits, less what the job itself needs.
pub(crate) fn working_budget(options: &Options, cells: usize) -> Budget {
    let mut budget = options.budget();
    let finish = FINISH_PER_CELL.saturating_mul(u32::try_from(cells).unwrap_or(u32::MAX));
    budget.time_limit = budget.time_limit.map(|limit| limit.saturating_sub(finish));
    let own = cells.saturating_mul(JOB_BYTES_PER_CELL);
    budget.memory_limit = budget.memory_limit.saturating_sub(own);
    budget.threads = budget.threads.min(2 + budget.memory_limit / BYTES_PER_THREAD);
    budget
}

struct Run<'a, J: Job> {
    job: &'a J,
    budget: Budget,
    layout: Option<J::Layout>,
    /// The layout costs this, or less once tidied.
    cost: Option<Cost>,
    bound: Bound,
}

impl<J: Job> Run<'_, J> {
    fn improve(&mut self, on_progress: Callback<'_, J::Answer>) -> Stop {
        if let Some(stop) = self.reason_to_stop() {
            return stop;
        }
        let size = self.job.model_size();
        let fits_memory =
            size.literals <= MOST_LITERALS && size.bytes() <= self.budget.memory_limit as u64;
        let needed = Duration::from_nanos(size.literals.saturating_mul(NANOS_PER_LITERAL));
        let fits_time = self.budget.time_left().is_none_or(|left| needed <= left);
        let mut short_of_memory = !fits_memory;
        if fits_memory && (fits_time || self.layout.is_none()) {
            match self.solve_whole(on_progress) {
                Ok(Stop::MemoryLimit) => short_of_memory = true,
                Ok(stop) | Err(stop) => return stop,
            }
        }
        match Tiling::new(self.job.extent(), size, &self.budget) {
            Some(tiling) if self.layout.is_some() => {
                self.solve_windows(tiling, short_of_memory, on_progress)
            }
            _ => Stop::MemoryLimit,
        }
    }

    fn reason_to_stop(&self) -> Option<Stop> {
        if self.cost == Some(self.bound.cost) {
            Some(Stop::Proved)
        } else {
            self.budget.exhausted()
        }
    }

    fn solve_whole(&mut self, on_progress: Callback<'_, J::Answer>) -> Result<Stop, Stop> {
        let Encoding { model, start, offset, key } =
            self.job.encode(&self.job.extent(), self.layout.as_ref(), &self.budget)?;
        let hints = Hints { start, bound: Some(self.bound.cost - offset) };
        let outcome = solver::solve(model, hints, &self.budget, &mut |progress| {
            let found = progress.cost().map(|cost| cost + offset).filter(|&c| self.is_gain(c));
            let bound = self.bound.raised_to(progress.bound().saturating_add(offset));
            let layout = || match found.and_then(|_| progress.best()) {
                Some(best) => Some(self.job.decode(&key, &best.values, self.layout.clone())),
                None => self.layout.clone(),
            };
            self.report_state(found.or(self.cost), bound, &layout, on_progress);
        });
        if let Some(best) = outcome.best.filter(|best| self.is_gain(best.cost + offset)) {
            self.layout = Some(self.job.decode(&key, &best.values, self.layout.take()));
            self.cost = Some(best.cost + offset);
        }
        self.bound = self.bound.raised_to(outcome.bound.saturating_add(offset));
        Ok(outcome.stop)
    }

    fn is_gain(&self, cost: Cost) -> bool {
        self.cost.is_none_or(|best| cost < best)
    }

    fn solve_windows(
        &mut self,
        mut tiling: Tiling,
        short_of_memory: bool,
        on_progress: Callback<'_, J::Answer>,
    ) -> Stop {
        let (mut stale, mut reported) = (0, self.budget.stopwatch.elapsed());
        let influence = self.job.influence();
        while stale < STALE_PASSES || !short_of_memory {
            let before = self.cost;
            tiling.begin_pass();
            while let Some((windows, seed)) = tiling.next_batch(influence) {
                let now = self.budget.stopwatch.elapsed();
                let batches = tiling.windows_left() / windows.len() + 1;
                let budget = Budget { seed, ..self.slice(now, batches) };
                if let Some((layout, cost)) = self.layout.take().zip(self.cost) {
                    let (layout, gain) = improve_windows(self.job, &windows, layout, &budget);
                    (self.layout, self.cost) = (Some(layout), Some(cost - gain));
                }
                if now >= reported + REPORT_INTERVAL {
                    self.report(on_progress);
                    reported = now;
                }
                if let Some(stop) = self.reason_to_stop() {
                    return stop;
                }
            }
            stale = if self.cost == before { stale + 1 } else { 0 };
        }
        Stop::MemoryLimit
    }

    /// One batch's share of the time that is left: half of that goes to later passes.
    fn slice(&self, now: Duration, batches: usize) -> Budget {
        let left = self.budget.time_left().unwrap_or(Duration::MAX);
        let share = left / u32::try_from(2 * batches).unwrap_or(u32::MAX);
        let slice = share.clamp(SHORTEST_SLICE, LONGEST_SLICE).min(left);
        Budget { time_limit: Some(now + slice), ..self.budget.clone() }
    }

    fn report(&self, on_progress: Callback<'_, J::Answer>) {
        self.report_state(self.cost, self.bound, &|| self.layout.clone(), on_progress);
    }

    fn report_state(
        &self,
        cost: Option<Cost>,
        bound: Bound,
        layout: &dyn Fn() -> Option<J::Layout>,
        on_progress: Callback<'_, J::Answer>,
    ) {
        on_progress(&Progress {
            objective: cost.map(|cost| J::GOAL.objective(cost)),
            bound: J::GOAL.objective(bound.cost),
            elapsed: self.budget.stopwatch.elapsed(),
            answer: &|| self.job.answer(layout(), self.ending(bound, Stop::Interrupted)),
        });
    }

    fn ending(&self, bound: Bound, stop: Stop) -> Ending {
        Ending { goal: J::GOAL, bound, stop, stopwatch: self.budget.stopwatch }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_memory_means_fewer_threads() {
        let threads = |asked, mib: usize| {
            working_budget(&Options::default().threads(asked).memory_limit(mib << 20), 100).threads
        };
        assert_eq!([threads(1, 20), threads(64, 20), threads(64, 100)], [1, 2, 5]);
        assert_eq!(threads(64, 2048), 64);
    }
}

//! Shares counted work among tasks, by stride scheduling (Waldspurger and Weihl, 1995).
//!
//! Each task has a virtual time: its work so far, divided by the share that it had when it did that
//! work. The earliest goes next. No clock is read, so the order of turns repeats from run to run.

use crate::budget::Work;

/// Tasks by their numbers, which never change.
pub(crate) struct Scheduler<T> {
    /// Retired ones too.
    pub all: Vec<T>,
    /// By task: its virtual time, or `None` once it is retired.
    times: Vec<Option<f64>>,
    /// Of all tasks together.
    pub work: Work,
}

impl<T> Scheduler<T> {
    /// Each task comes with the virtual time at which it first runs.
    pub fn new(tasks: impl IntoIterator<Item = (T, f64)>) -> Self {
        let (all, times) = tasks.into_iter().map(|(task, time)| (task, Some(time))).unzip();
        Self { all, times, work: 0 }
    }

    /// The ready task that is furthest behind its share. A tie goes to the first.
    pub fn next(&self, is_ready: impl Fn(&T) -> bool) -> Option<usize> {
        let ready = (0..self.all.len()).filter(|&number| is_ready(&self.all[number]));
        let times = ready.filter_map(|number| Some((number, self.times[number]?)));
        times.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(number, _)| number)
    }

    /// Books a turn. Even one that did no work moves the task back, so that none can starve the rest.
    pub fn charge(&mut self, number: usize, work: Work, share: f64) {
        self.work += work;
        self.times[number].iter_mut().for_each(|time| *time += (work + 1) as f64 / share);
    }

    /// Takes a task out for good. Returns whether it was still in.
    pub fn retire(&mut self, number: usize) -> bool {
        self.times[number].take().is_some()
    }

    /// The tasks that are not retired.
    pub fn tasks(&self) -> impl Iterator<Item = &T> {
        self.all.iter().zip(&self.times).filter_map(|(task, time)| time.map(|_| task))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_follows_the_shares_whatever_the_length_of_a_turn() {
        // Each task's share, the work of its turns, and its work so far.
        let mut scheduler =
            Scheduler::new([(4.0, 999), (1.0, 9), (0.5, 4999)].map(|task| ((task, 0), 0.0)));
        while scheduler.work < 5_500_000 {
            let number = scheduler.next(|_| true).unwrap();
            let ((share, work), _) = scheduler.all[number];
            scheduler.all[number].1 += work + 1;
            scheduler.charge(number, work, share);
        }
        let per_share: Vec<f64> =
            scheduler.tasks().map(|&((s, _), work)| work as f64 / s).collect();
        assert!(per_share.iter().all(|work| (work / per_share[0] - 1.0).abs() < 0.02));
    }

    #[test]
    fn late_busy_and_retired_tasks_wait_and_idle_turns_starve_none() {
        let mut scheduler = Scheduler::new([('a', 0.0), ('b', 2.5), ('c', 1.0)]);
        assert_eq!(scheduler.next(|&task| task != 'a'), Some(2));
        assert!(scheduler.retire(2) && !scheduler.retire(2));
        let mut turn = || scheduler.next(|_| true).inspect(|&next| scheduler.charge(next, 0, 1.0));
        assert_eq!([turn(), turn(), turn(), turn()], [0, 0, 0, 1].map(Some));
        assert_eq!(scheduler.next(|&task| task == 'c'), None);
    }
}

//! Runs turns on all threads until the budget ends, and lets one turn borrow the other threads.

use crate::budget::{Budget, Stopwatch};
use crate::{POISONED, SETTINGS};
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};

/// Asked now and then during a turn whether to go on.
pub(crate) type Poll<'a> = &'a mut dyn FnMut() -> bool;

/// `None` if the system will start no thread.
fn pool(threads: usize) -> Option<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).build().ok()
}

/// Runs `own` here, and `other` on each further thread, unless the system will start none.
pub fn on_threads(threads: usize, own: impl FnOnce(), other: impl Fn(usize) + Sync) {
    let Some(pool) = (threads > 1).then(|| pool(threads - 1)).flatten() else { return own() };
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, thread| other(thread.index() + 1));
        own();
    });
}

/// Calls `turn` again and again on each of the budget's threads, until one call returns false.
/// Each thread has its own state, which `local` makes from its number and the number of threads.
/// `report` is called on this thread: at once, and then a few times a second.
pub(crate) fn take_turns<L>(
    budget: &Budget,
    report: &mut dyn FnMut(),
    local: impl Fn(usize, usize) -> L + Sync,
    turn: &(dyn Fn(&mut L, &mut Crew) -> bool + Sync),
) {
    let is_over = AtomicBool::new(false);
    let goes_on = &|| !is_over.load(Ordering::Relaxed) && budget.exhausted().is_none();
    let work = &|thread: usize, threads: usize, meanwhile: &mut dyn FnMut()| {
        let _ends_all = RaisedOnDrop(&is_over);
        let mut local = local(thread, threads);
        let go_on = &mut || {
            meanwhile();
            goes_on()
        };
        while go_on() {
            let crew = &mut Crew { go_on, helpers: (threads > 1).then_some((threads, goes_on)) };
            if !turn(&mut local, crew) {
                break;
            }
        }
    };
    report();
    let Some(pool) = (budget.threads > 1).then(|| pool(budget.threads)).flatten() else {
        let mut last_report = Stopwatch::start();
        return work(0, 1, &mut || {
            if last_report.elapsed() >= SETTINGS.report_interval {
                report();
                last_report = Stopwatch::start();
            }
        });
    };
    pool.in_place_scope(|scope| {
        let (at_work, all_done) = mpsc::channel::<()>();
        scope.spawn_broadcast(move |_, thread| {
            let _dropped_with_the_last_thread = &at_work;
            work(thread.index(), thread.num_threads(), &mut || _ = rayon_core::yield_now());
        });
        while all_done.recv_timeout(SETTINGS.report_interval) == Err(RecvTimeoutError::Timeout) {
            report();
        }
    });
}

/// Raises a flag however a thread leaves, even by a panic.
struct RaisedOnDrop<'a>(&'a AtomicBool);

impl Drop for RaisedOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// The threads that a turn may use. The others join in when they next ask whether to go on, and
/// then return to their own turns.
pub(crate) struct Crew<'a> {
    pub go_on: Poll<'a>,
    /// All threads, and a stop check that, unlike `go_on`, does not run other threads' tasks.
    helpers: Option<(usize, &'a (dyn Fn() -> bool + Sync))>,
}

impl<'a> Crew<'a> {
    /// This thread and no other.
    pub fn alone(go_on: Poll<'a>) -> Self {
        Self { go_on, helpers: None }
    }

    pub fn threads(&self) -> usize {
        self.helpers.map_or(1, |(threads, _)| threads)
    }

    /// Does the tasks in about their order, each with one thread's `scratch`, until it is told to
    /// stop. Returns the results in order, or `None` if a task was left out.
    pub fn share_out<S: Send, T, R: Send>(
        &mut self,
        scratch: &mut [S],
        tasks: impl ExactSizeIterator<Item = T> + Send,
        job: impl Fn(&mut S, T, Poll) -> R + Sync,
    ) -> Option<Vec<R>> {
        let results = Mutex::new(Vec::from_iter((0..tasks.len()).map(|_| None)));
        let tasks = Mutex::new(tasks.enumerate());
        let next = || tasks.lock().expect(POISONED).next();
        let work = &|scratch: &mut S, go_on: Poll| {
            while let Some((place, task)) = next().filter(|_| go_on()) {
                let result = job(scratch, task, go_on);
                results.lock().expect(POISONED)[place] = Some(result);
            }
        };
        let (own, others) = scratch.split_first_mut().expect("this thread has scratch space");
        match self.helpers {
            None => work(own, self.go_on),
            Some((_, mut goes_on)) => rayon_core::in_place_scope(|scope| {
                for scratch in others {
                    scope.spawn(move |_| work(scratch, &mut goes_on));
                }
                work(own, &mut goes_on);
            }),
        }
        results.into_inner().expect(POISONED).into_iter().collect()
    }
}

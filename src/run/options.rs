//! What a run may spend, and how to end it early.

use gridwright_solver::{Budget, Methods, Statistics, Stopwatch};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The limits of a run. By default: 10 seconds, 2 GiB, every core, and seed 0.
#[derive(Clone, Debug)]
pub struct Options {
    time_limit: Option<Duration>,
    work_limit: Option<u64>,
    memory_limit: usize,
    threads: usize,
    seed: u64,
    methods: Methods,
    stop: StopHandle,
    /// The clock and the count of work, once they run.
    meters: Option<(Stopwatch, Arc<Mutex<Statistics>>)>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time_limit: Some(Duration::from_secs(10)),
            work_limit: None,
            memory_limit: 2 << 30,
            threads: 0,
            seed: 0,
            methods: Methods::default(),
            stop: StopHandle::default(),
            meters: None,
        }
    }
}

impl Options {
    /// Ends the run after this long; `None` for no limit. A proof ends it sooner.
    #[must_use]
    pub fn time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
    }

    /// Ends the run after this much counted work, of which a unit takes about a nanosecond. On one
    /// thread and with no time limit, such a run repeats exactly.
    #[must_use]
    pub fn work_limit(self, limit: impl Into<Option<u64>>) -> Self {
        Self { work_limit: limit.into(), ..self }
    }

    /// Keeps the run within this many bytes. Near the limit, it improves the answer but may not
    /// prove it.
    #[must_use]
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Works on this many threads; 0 for one per core. A small memory limit allows fewer.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Seeds every random decision. On one thread, a proved answer depends only on it and the limits.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Uses only these methods of the solver, so that a benchmark can show what each earns.
    #[doc(hidden)]
    #[must_use]
    pub fn methods(self, methods: Methods) -> Self {
        Self { methods, ..self }
    }

    /// Lets the holder of `handle` end the run.
    #[must_use]
    pub fn stop_handle(self, handle: StopHandle) -> Self {
        Self { stop: handle, ..self }
    }

    /// Starts the clock now, unless it runs already, so that the time limit also covers what
    /// comes before the solve, such as reading a file. Otherwise each solve starts its own.
    #[must_use]
    pub fn started(self) -> Self {
        Self { meters: self.meters.or_else(|| Some((Stopwatch::start(), Arc::default()))), ..self }
    }

    /// These options on the clock and the threads of a budget that came from them.
    pub(crate) fn within(self, budget: &Budget) -> Self {
        let meters = Some((budget.stopwatch, Arc::clone(&budget.spent)));
        Self { meters, threads: budget.threads, ..self }
    }

    /// These options with a share of the time limit and of the work limit.
    pub(crate) fn share(&self, share: f64) -> Self {
        let part = |limit: Duration| {
            Duration::try_from_secs_f64(limit.as_secs_f64() * share).unwrap_or(limit)
        };
        let work_limit = self.work_limit.map(|limit| (limit as f64 * share) as u64);
        Self { time_limit: self.time_limit.map(part), work_limit, ..self.clone() }
    }

    /// The options of one turn in a run that has started. The turn may spend `work` more.
    pub(crate) fn turn(&self, work: u64) -> Self {
        let end = self.budget().spent().work().saturating_add(work);
        self.clone().work_limit(self.work_limit.map_or(end, |limit| limit.min(end)))
    }

    pub(crate) fn budget(&self) -> Budget {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let (stopwatch, spent) = self.clone().started().meters.expect("they have started");
        Budget {
            stopwatch,
            time_limit: self.time_limit,
            work_limit: self.work_limit,
            memory_limit: self.memory_limit,
            threads: if self.threads == 0 { cores() } else { self.threads },
            seed: self.seed,
            methods: self.methods,
            interrupt: Arc::clone(&self.stop.0),
            spent,
        }
    }
}

/// Ends a run from any thread, or from its progress callback. The run keeps its best answer.
#[derive(Clone, Debug, Default)]
pub struct StopHandle(Arc<AtomicBool>);

impl StopHandle {
    /// A handle that has not been used yet. Its clones stop the same runs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every run that was given this handle, now or later.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

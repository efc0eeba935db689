//! Orders the methods: presolve, a quick try at every piece, then proof, search and bound side by side.

use crate::POISONED;
use crate::budget::{Budget, Stop, Stopwatch, Work};
use crate::model::{Cost, Model, Solution};
use crate::part::Part;
use crate::presolve::{Piece, Reduced, Unreduced, presolve};
use crate::schedule::Schedule;
use crate::search::{Memory, Searcher};
use crate::sweep::{Attempt, Prover};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

/// The quick try: its work, and the largest [`Model::size`] that gets one.
const QUICK_WORK: Work = 4_000_000;
const QUICK_SIZE: u64 = 40_000;
/// Pieces are tried smallest first, so after this many failures the rest would only delay the search.
const MOST_QUICK_FAILURES: usize = 48;
/// Fewer pieces than this are tried sooner than a thread starts.
const PIECES_PER_THREAD: usize = 64;
/// The search gets half of the spare memory, and has no use for more than this.
const MOST_SEARCH_BYTES: usize = 300 << 20;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// What the caller knows already.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// An assignment to start from. One that is not valid only guides the search.
    pub start: Option<Vec<bool>>,
    /// No assignment costs less. It is taken on trust.
    pub bound: Option<Cost>,
}

/// The result of a run.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The best assignment found. None, with [`Stop::Proved`], means that there is none.
    pub best: Option<Solution>,
    /// No assignment costs less.
    pub bound: Cost,
    /// Why the run ended.
    pub stop: Stop,
}

/// A run as it stands.
pub struct Progress<'a> {
    /// The settled choices and the solved pieces.
    settled: &'a Solution,
    parts: &'a [Part],
    floor: Cost,
}

impl Progress<'_> {
    /// The cost of the best assignment so far.
    pub fn cost(&self) -> Option<Cost> {
        self.parts.iter().try_fold(self.settled.cost, |sum, part| Some(sum + part.cost()?))
    }

    /// No assignment costs less.
    pub fn bound(&self) -> Cost {
        self.floor.max(self.settled.cost + self.parts.iter().map(Part::bound).sum::<Cost>())
    }

    /// The best assignment so far.
    pub fn best(&self) -> Option<Solution> {
        self.parts.iter().try_fold(self.settled.clone(), |mut whole, part| {
            let own = part.best()?;
            part.piece.write(&own.values, &mut whole.values);
            whole.cost += own.cost;
            Some(whole)
        })
    }

    fn is_proved(&self) -> bool {
        self.parts.iter().any(Part::is_infeasible)
            || self.cost().is_some_and(|cost| cost <= self.bound())
    }
}

/// Finds the cheapest assignment that it can within the budget, and a bound on all others.
///
/// `on_progress` is called on the calling thread, a few times a second. With one thread, a run that
/// ends in a proof depends only on the model, the hints, the seed and the memory limit.
pub fn solve(
    model: Model,
    hints: Hints,
    budget: &Budget,
    on_progress: &mut dyn FnMut(&Progress),
) -> Outcome {
    let floor = hints.bound.unwrap_or(Cost::MIN).max(model.cost_of(&model.cheapest()));
    let mut start = hints
        .start
        .filter(|start| start.len() == model.choices())
        .unwrap_or_else(|| model.cheapest());
    let given = model.evaluate(&start).map(|cost| Solution { values: start.clone(), cost });
    let infeasible = Outcome { best: None, bound: floor, stop: Stop::Proved };
    let stopped = || budget.exhausted().unwrap_or(Stop::MemoryLimit);
    if given.as_ref().is_some_and(|given| given.cost <= floor) {
        return Outcome { best: given, ..infeasible };
    }
    let reduced = match presolve(&model, budget) {
        Ok(reduced) => reduced,
        Err(Unreduced::Infeasible) => return infeasible,
        Err(Unreduced::Stopped) => return Outcome { best: given, bound: floor, stop: stopped() },
    };
    reduced.carry_over(&mut start);

    let held = Model::bytes_to_solve(
        model.choices() as u64,
        model.clauses.len() as u64,
        model.clauses.total() as u64,
    );
    let spare = budget.memory_limit.saturating_sub(usize::try_from(held).unwrap_or(usize::MAX));
    let search_bytes = (spare / 2).min(MOST_SEARCH_BYTES);
    let spare = spare - search_bytes;
    let Some((settled, parts)) = try_quickly(reduced, &start, spare, search_bytes, budget) else {
        return infeasible;
    };
    let progress = Progress { settled: &settled, parts: &parts, floor };
    if !progress.is_proved() {
        work_on_parts(&progress, spare, budget, on_progress);
    }

    let (best, bound) = (progress.best(), progress.bound());
    if let Some(best) = &best {
        assert!(
            model.evaluate(&best.values) == Some(best.cost) && bound <= best.cost,
            "the answer checks out"
        );
    }
    Outcome { best, bound, stop: if progress.is_proved() { Stop::Proved } else { stopped() } }
}

/// Solves the easy pieces and hands on the others. `None` if one has no solution.
fn try_quickly(
    reduced: Reduced,
    start: &[bool],
    bytes: usize,
    search_bytes: usize,
    budget: &Budget,
) -> Option<(Solution, Vec<Part>)> {
    let threads = budget.threads.min(reduced.pieces.len() / PIECES_PER_THREAD).max(1);
    let settled = Mutex::new(Some(Solution { values: reduced.values, cost: reduced.cost }));
    let (parts, next) = (Mutex::new(Vec::<Part>::new()), AtomicUsize::new(0));
    let choices: usize = reduced.pieces.iter().map(|piece| piece.model.choices()).sum();
    let memory = |piece: &Piece| Memory {
        window: search_bytes / 2 / budget.threads.max(1),
        walks: (search_bytes as f64 / 2.0 * piece.model.choices() as f64 / choices as f64) as usize,
    };
    let attempt = |piece: &Piece| {
        let mut prover = Prover::of_piece(piece);
        let is_worth_it = piece.model.size() <= QUICK_SIZE
            && parts.lock().expect(POISONED).len() < MOST_QUICK_FAILURES;
        let work = if is_worth_it { QUICK_WORK } else { 0 };
        match prover.step(work, bytes / threads, budget) {
            Attempt::Solved(values) => {
                if let Some(settled) = &mut *settled.lock().expect(POISONED) {
                    piece.write(&values, &mut settled.values);
                    settled.cost += prover.bound();
                }
            }
            Attempt::Infeasible => *settled.lock().expect(POISONED) = None,
            _ => {
                // Only the last, largest piece keeps its sweep: idle ones would hold memory.
                let prover = reduced
                    .pieces
                    .last()
                    .is_some_and(|last| std::ptr::eq(last, piece))
                    .then_some(prover);
                let part = Part::new(piece.clone(), prover, piece.read(start), memory(piece));
                parts.lock().expect(POISONED).push(part);
            }
        }
    };
    let work = |_| {
        while let Some(piece) = reduced.pieces.get(next.fetch_add(1, Ordering::Relaxed)) {
            attempt(piece);
        }
    };
    on_threads(threads, || work(0), work);
    Some((settled.into_inner().expect(POISONED)?, parts.into_inner().expect(POISONED)))
}

fn work_on_parts(
    progress: &Progress,
    bytes: usize,
    budget: &Budget,
    on_progress: &mut dyn FnMut(&Progress),
) {
    let threads = budget.threads.max(1);
    let schedule = Mutex::new(Schedule::new(progress.parts, bytes, threads));
    let over = AtomicBool::new(false);
    let go_on = || !over.load(Ordering::Relaxed) && budget.exhausted().is_none();
    let work = |thread: usize, go_on: &mut dyn FnMut() -> bool| {
        let mut searcher = Searcher::new(budget.seed, thread, threads);
        while go_on() {
            let Some((index, role, bytes)) = schedule.lock().expect(POISONED).next() else { break };
            let part = &progress.parts[index];
            let before = (part.cost(), part.bound());
            let turn = part.turn(role, bytes, &mut searcher, budget, go_on);
            let gained = before != (part.cost(), part.bound());
            let mut schedule = schedule.lock().expect(POISONED);
            let done = schedule.record(index, role, &turn, gained, part.is_closed());
            if (gained || turn.finished) && progress.is_proved()
                || budget.time_limit.is_none() && schedule.is_stalled()
            {
                over.store(true, Ordering::Relaxed);
            }
            drop(schedule);
            done.into_iter().for_each(|role| part.retire(role));
        }
    };
    on_progress(progress);
    let mut last_report = Stopwatch::start();
    let mut report_and_go_on = || {
        if last_report.elapsed() >= REPORT_INTERVAL {
            on_progress(progress);
            last_report = Stopwatch::start();
        }
        go_on()
    };
    on_threads(threads, || work(0, &mut report_and_go_on), |thread| work(thread, &mut { go_on }));
}

/// Runs `own` here and `other` on each further thread that the system will start.
fn on_threads(threads: usize, own: impl FnOnce(), other: impl Fn(usize) + Sync) {
    if threads == 1 {
        return own();
    }
    std::thread::scope(|scope| {
        for thread in 1..threads {
            let other = &other;
            _ = std::thread::Builder::new().spawn_scoped(scope, move || other(thread));
        }
        own();
    });
}

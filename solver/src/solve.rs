//! Orders the methods: presolve, a quick try at every piece, then proof, search and bound side by side.

use crate::POISONED;
use crate::SETTINGS;
use crate::budget::{Budget, Stop};
use crate::lns::Memory;
use crate::model::{Cost, Model, ModelSize, Solution};
use crate::portfolio::{self, Part};
use crate::presolve::{Piece, Reduced, Substitution, Unreduced, presolve};
use crate::statistics::{Method, Tally};
use crate::sweep::{Attempt, Prover};
use crate::threads::{Crew, on_threads};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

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
    settled: Option<&'a Solution>,
    pub(crate) parts: &'a [Part],
    substitution: Option<&'a Substitution>,
    floor: Cost,
    /// `settled` is only the best assignment so far.
    is_whole: bool,
}

impl<'a> Progress<'a> {
    /// For a run that is not split into pieces.
    pub(crate) fn whole(best: Option<&'a Solution>, bound: Cost) -> Self {
        Self { settled: best, parts: &[], substitution: None, floor: bound, is_whole: true }
    }

    /// The cost of the best assignment so far.
    pub fn cost(&self) -> Option<Cost> {
        self.parts.iter().try_fold(self.settled?.cost, |sum, part| Some(sum + part.cost()?))
    }

    /// No assignment costs less.
    pub fn bound(&self) -> Cost {
        let settled = self.settled.filter(|_| !self.is_whole).map(|settled| settled.cost);
        let parts: Cost = self.parts.iter().map(Part::bound).sum();
        settled.map_or(self.floor, |settled| self.floor.max(settled + parts))
    }

    /// The best assignment so far.
    pub fn best(&self) -> Option<Solution> {
        let mut whole = self.settled?.clone();
        for part in self.parts {
            let own = part.best()?;
            part.piece.write(&own.values, &mut whole.values);
            whole.cost += own.cost;
        }
        self.substitution.inspect(|substitution| substitution.restore(&mut whole.values));
        Some(whole)
    }

    pub(crate) fn is_proved(&self) -> bool {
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
    if !model.connected.is_empty() {
        return crate::connection::solve(&model, hints, budget, on_progress);
    }
    let floor = hints.bound.unwrap_or(Cost::MIN).max(model.cost_of(&model.cheapest()));
    let mut start = hints
        .start
        .filter(|start| start.len() == model.choices())
        .unwrap_or_else(|| model.cheapest());
    let given = model.evaluate(&start).map(|cost| Solution { values: start.clone(), cost });
    let infeasible = Outcome { best: None, bound: floor, stop: Stop::Proved };
    let stopped = || budget.exhausted().unwrap_or(Stop::Stalled);
    if given.as_ref().is_some_and(|given| given.cost <= floor) {
        return Outcome { best: given, ..infeasible };
    }
    let (substitution, rewritten) = Substitution::of(&model);
    let reduced = presolve(&rewritten, budget);
    drop(rewritten);
    let reduced = match reduced {
        Ok(reduced) => reduced,
        Err(Unreduced::Infeasible) => return infeasible,
        Err(Unreduced::Stopped) => return Outcome { best: given, bound: floor, stop: stopped() },
    };
    reduced.carry_over(&mut start);

    let carried = reduced.pieces.iter().map(|piece| piece.model.cost_of(&piece.read(&start)));
    let gain = given.map_or(0, |given| given.cost - reduced.cost - carried.sum::<Cost>());
    let work = SETTINGS.work_to_presolve * model.size();
    let rise = reduced.cost - model.cost_of(&model.cheapest());
    budget.spent().record(Method::Presolve, Tally { work, gain, rise, gave_up: false });

    let [choices, clauses, literals] =
        [model.choices(), model.clauses.len(), model.clauses.total()].map(|count| count as u64);
    let held = ModelSize { choices, clauses, literals }.bytes();
    let spare = budget.memory_limit.saturating_sub(usize::try_from(held).unwrap_or(usize::MAX));
    let search_bytes = (spare / 2).min(SETTINGS.most_search_bytes);
    let spare = spare - search_bytes;
    let Some((settled, parts)) = try_quickly(reduced, &start, spare, search_bytes, budget) else {
        return infeasible;
    };
    let (settled, substitution) = (Some(&settled), Some(&substitution));
    let progress = Progress { settled, parts: &parts, substitution, floor, is_whole: false };
    if !progress.is_proved() {
        portfolio::run(&progress, spare, budget, on_progress);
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
    let threads = budget.threads.min(reduced.pieces.len() / SETTINGS.pieces_per_thread).max(1);
    let settled = Mutex::new(Some(Solution { values: reduced.values, cost: reduced.cost }));
    let (parts, next) = (Mutex::new(Vec::<Part>::new()), AtomicUsize::new(0));
    let choices: usize = reduced.pieces.iter().map(|piece| piece.model.choices()).sum();
    let memory = |piece: &Piece| Memory {
        window: search_bytes / 2 / budget.threads.max(1),
        walks: (search_bytes as f64 / 2.0 * piece.model.choices() as f64 / choices as f64) as usize,
    };
    let attempt = |piece: &Piece| {
        let mut prover = Prover::of_piece(piece);
        let is_worth_it = piece.model.size() <= SETTINGS.quick_try.1
            && parts.lock().expect(POISONED).len() < SETTINGS.most_quick_failures;
        let work = if is_worth_it { SETTINGS.quick_try.0 } else { 0 };
        let attempt = prover.step(work, bytes / threads, budget, &Crew::alone(&mut || true));
        let mut tally = Tally { work: prover.work(), ..Tally::default() };
        match attempt {
            Attempt::Solved(values) => {
                tally.rise = prover.bound();
                tally.gain = piece.model.evaluate(&piece.read(start)).map_or(0, |c| c - tally.rise);
                if let Some(settled) = &mut *settled.lock().expect(POISONED) {
                    piece.write(&values, &mut settled.values);
                    settled.cost += prover.bound();
                }
            }
            Attempt::Infeasible => *settled.lock().expect(POISONED) = None,
            _ => {
                // Only the last, largest piece keeps its sweep: idle ones would hold memory.
                let is_last = reduced.pieces.last().is_some_and(|last| std::ptr::eq(last, piece));
                let prover = is_last.then_some(prover);
                let part = Part::new(piece.clone(), prover, piece.read(start), memory(piece));
                tally.rise = part.bound();
                parts.lock().expect(POISONED).push(part);
            }
        }
        budget.spent().record(Method::Sweep, tally);
    };
    let work = |_| {
        while let Some(piece) = reduced.pieces.get(next.fetch_add(1, Ordering::Relaxed)) {
            attempt(piece);
        }
    };
    on_threads(threads, || work(0), work);
    Some((settled.into_inner().expect(POISONED)?, parts.into_inner().expect(POISONED)))
}

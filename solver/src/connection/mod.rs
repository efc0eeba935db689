//! Models in which some nodes must form one group.
//!
//! Two methods run side by side: a search over windows, and a sweep whose states say which members
//! are joined so far.

mod annealing;
mod chain;
mod comb;
mod flood;
mod graph;
mod growth;
mod proof;
mod propagation;
mod record;
mod restriction;
mod search;
mod team;
#[cfg(test)]
mod tests;

pub(crate) use graph::Connected;
pub use graph::Node;

use crate::SETTINGS;
use crate::budget::{Budget, Stop};
use crate::direction::{Direction, extent};
use crate::model::{Cost, Model, Solution};
use crate::solve::{Hints, Outcome, Progress};
use crate::statistics::{Method, Tally};
use record::Record;
use restriction::Restriction;

/// [`crate::solve`] for a model with connected sets.
pub(crate) fn solve(
    model: &Model,
    hints: Hints,
    budget: &Budget,
    on_progress: &mut dyn FnMut(&Progress),
) -> Outcome {
    let floor = hints.bound.unwrap_or(Cost::MIN).max(model.cost_of(&model.cheapest()));
    let solution =
        |values: Vec<bool>| model.evaluate(&values).map(|cost| Solution { values, cost });
    let given = hints.start.and_then(solution);
    let is_best = given.as_ref().is_some_and(|given| given.cost <= floor);
    if let Some(stop) = is_best.then_some(Stop::Proved).or_else(|| budget.exhausted()) {
        return Outcome { best: given, bound: floor, stop };
    }
    let Some(whole) = Restriction::new(model, &vec![None; model.choices()], lengthwise(model))
    else {
        return Outcome { best: None, bound: floor, stop: Stop::Proved };
    };
    let least = floor.max(whole.offset + whole.model.cost_of(&whole.model.cheapest()));
    let work = SETTINGS.work_to_presolve * model.size();
    budget
        .spent()
        .record(Method::Presolve, Tally { work, rise: least - floor, ..Tally::default() });
    let record = Record::new(&whole.model, least - whole.offset, budget);
    record.offer(
        given.map_or(whole.model.cheapest(), |given| whole.read(&given.values)),
        Method::Presolve,
    );
    let best = || {
        let values = whole.expand(&record.best()?.values);
        Some(Solution { cost: model.cost_of(&values), values })
    };
    let bound =
        || Some(record.bound()).filter(|&b| b < Cost::MAX).map_or(least, |b| b + whole.offset);
    if !record.is_closed() {
        team::run(&record, &mut || {
            let bound = bound();
            on_progress(&Progress::whole(best().as_ref(), bound));
        });
    }
    let best = best();
    if let Some(best) = &best {
        let is_valid = model.evaluate(&best.values) == Some(best.cost);
        assert!(is_valid && record.bound() <= best.cost - whole.offset, "the answer checks out");
    }
    let stop = if record.is_closed() { Some(Stop::Proved) } else { budget.exhausted() };
    Outcome { best, bound: bound(), stop: stop.unwrap_or(Stop::Stalled) }
}

/// The way along the longer side, on which the front is shortest.
fn lengthwise(model: &Model) -> Direction {
    let length = |direction: Direction| {
        let (first, last) = extent(model.positions.iter().map(|&at| direction.line(at)));
        last.saturating_sub(first)
    };
    if length(Direction::RIGHT) > length(Direction::DOWN) {
        Direction::RIGHT
    } else {
        Direction::DOWN
    }
}

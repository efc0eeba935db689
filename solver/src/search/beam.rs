//! Re-solves a narrow window by a sweep that keeps only its most promising states.
//!
//! Dual prices make states with different unmet clauses comparable. Ties fall at random, so equally
//! good layouts keep changing.

use super::states::{States, WORK_PER_STATE};
use crate::budget::Work;
use crate::direction::Direction;
use crate::model::Model;
use crate::prices::{self, Prices};
use crate::steps::{self, Steps};
use fastrand::Rng;
use std::ops::RangeInclusive;

/// How much work one byte of memory lasts for: the states that take a choice leave a record of it, in
/// a list that doubles.
pub(super) const EFFORT_PER_BYTE: f64 = WORK_PER_STATE as f64 / 8.0;
/// Rough prices search better than exact ones, and rough in a different way each time.
const PRICE_ITERATIONS: RangeInclusive<u64> = 5..=11;
/// Ranks count this many parts of the dearest choice's cost, and each cost is off by a few.
const RESOLUTION: f32 = 256.0;
const NOISE: RangeInclusive<i32> = -2..=2;
/// States survive within a margin of the best rank: this at first, and that at most.
const MARGIN: (f32, f32) = (100.0, 220.0);
/// With twice the states that are wanted, the margin shrinks so much for one step, and so much for good.
const SQUEEZE: f32 = 70.0;
const DRIFT: f32 = 0.5;
/// Ties can swell the beam whatever the margin. It gives up at so many times its breadth.
const MOST_SWELL: f32 = 16.0;
/// Steps between two polls of the caller.
const POLL_INTERVAL: usize = 64;

/// The best assignment found with `effort` work per choice, unless the window has too many open
/// clauses or all states die. Limits are ignored.
pub(super) fn solve(
    model: &Model,
    direction: Direction,
    effort: Work,
    rng: &mut Rng,
    work: &mut Work,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<Vec<bool>> {
    let (iterations, mut prices) = (rng.u64(PRICE_ITERATIONS), Prices::new(model));
    (0..iterations).for_each(|_| prices.iterate(model));
    *work += (steps::WORK_PER_SIZE + iterations * prices::WORK_PER_SIZE) * model.size();

    let unit = RESOLUTION / model.dearest() as f32;
    let prices = prices.clauses.iter().map(|price| (price * unit) as i32).collect();
    let steps = Steps::new(model, direction);
    let mut states = States::new(&steps, prices);
    let (breadth, mut margin) = ((effort / WORK_PER_STATE) as f32, MARGIN.0);
    let is_through = steps.order.iter().enumerate().all(|(step, choice)| {
        let excess = states.len() as f32 / breadth - 1.0;
        margin = (margin - DRIFT * excess).clamp(0.0, MARGIN.1);
        let cost = (model.costs[choice.index()] as f32 * unit) as i32 + rng.i32(NOISE);
        excess < MOST_SWELL
            && ((step + 1) % POLL_INTERVAL > 0 || go_on())
            && states.advance(step, cost, (margin - SQUEEZE * excess).max(0.0) as i32).is_some()
    });
    *work += states.work;
    is_through.then(|| states.assignment())
}

//! Beam search: solves a narrow window by a sweep that keeps only its most promising states.
//!
//! Dual prices make states with different unmet clauses comparable. Ties fall at random, so equally
//! good layouts keep changing.

use super::beam_states::States;
use crate::SETTINGS;
use crate::budget::{Poll, Work};
use crate::model::{Direction, Model, Steps};
use crate::strips::Prices;
use fastrand::Rng;

/// Steps between two polls of the caller.
const POLL_INTERVAL: usize = 64;

/// The best assignment found with `effort` work per choice, unless the window has too many open
/// clauses or all states die. Limits are ignored.
pub(super) fn solve(
    model: &Model,
    direction: Direction,
    effort: f64,
    rng: &mut Rng,
    work: &mut Work,
    go_on: Poll,
) -> Option<Vec<bool>> {
    let ((fewest, most), (resolution, noise)) =
        (SETTINGS.beam_price_iterations, SETTINGS.beam_resolution);
    let (iterations, mut prices) = (rng.u64(fewest..=most), Prices::new(model));
    (0..iterations).for_each(|_| prices.iterate(model));
    *work += (SETTINGS.work_to_order + iterations * SETTINGS.work_to_price) * model.size();

    let unit = resolution / model.highest_cost() as f32;
    let prices = prices.clauses.iter().map(|price| (price * unit) as i32).collect();
    let steps = Steps::new(model, direction);
    let mut states = States::new(&steps, prices);
    let (breadth, mut margin) =
        ((effort as Work / SETTINGS.work_per_beam_state) as f32, SETTINGS.beam_margin.0);
    let is_through = steps.order.iter().enumerate().all(|(step, choice)| {
        let excess = states.len() as f32 / breadth - 1.0;
        margin = (margin - SETTINGS.beam_squeeze.1 * excess).clamp(0.0, SETTINGS.beam_margin.1);
        let cost = (model.costs[choice.index()] as f32 * unit) as i32 + rng.i32(-noise..=noise);
        let squeezed = (margin - SETTINGS.beam_squeeze.0 * excess).max(0.0) as i32;
        excess < SETTINGS.most_beam_swell
            && ((step + 1) % POLL_INTERVAL > 0 || go_on())
            && states.advance(step, cost, squeezed).is_some()
    });
    *work += states.work;
    is_through.then(|| states.assignment())
}

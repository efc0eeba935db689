//! Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983), whose moves are [`Chains`] of flips.

use super::chains::Chains;
use super::random::between;
use crate::SETTINGS;
use crate::budget::{Poll, Work};
use crate::model::{Cost, Model};
use fastrand::Rng;
use std::sync::Arc;

/// Anneals from `start` for about `effort`, and returns the last of the best assignments seen.
pub(super) fn solve(
    model: &Arc<Model>,
    start: &[bool],
    effort: Work,
    rng: &mut Rng,
    work: &mut Work,
    go_on: Poll,
) -> Vec<bool> {
    let mut chains = Chains::new(model, start);
    let mut best = chains.state.values.clone();
    // The choices that have flipped since the best.
    let (mut moved, mut has_moved) = (Vec::new(), vec![false; best.len()]);
    // A move changes more where choices have more literals, so it takes more heat.
    let reach = model.clauses.total() as f64 / model.choices() as f64;
    let ((low, high), cold) = SETTINGS.annealing_temperature;
    let hottest =
        if model.connected.is_empty() { reach / SETTINGS.literals_per_degree } else { 0.0 };
    let hot = between((low, hottest.clamp(2.0 * low, high)), rng);
    let (scale, mut least) = (f64::from(model.highest_cost()), chains.energy());
    let stages = SETTINGS.annealing_stages.max(effort / SETTINGS.poll_interval);
    for stage in (1..=stages).take_while(|_| go_on()) {
        let done = stage as f64 / stages as f64;
        let temperature = scale * hot * (cold / hot).powf(done);
        while chains.work < (effort as f64 * done) as Work {
            let allowed = (-temperature * f64::from((1.0 - rng.f32()).ln())) as Cost;
            let flipped = chains.attempt(allowed, rng).iter().map(|literal| literal.index());
            moved.extend(flipped.filter(|&k| !std::mem::replace(&mut has_moved[k], true)));
            if chains.energy() <= least {
                least = chains.energy();
                moved
                    .drain(..)
                    .for_each(|k| (best[k], has_moved[k]) = (chains.state.values[k], false));
            }
        }
    }
    *work += chains.work + SETTINGS.work_to_cut * model.size();
    chains.add_slack(&mut best);
    best
}

//! Re-solves a narrow window by a sweep that keeps only its most promising states.
//!
//! Dual prices make states with different unmet clauses comparable. Ties fall at random, so equally
//! good layouts keep changing.

use crate::budget::Work;
use crate::model::Model;
use crate::prices::{self, Prices};
use crate::states::{State, States, WORK_PER_STATE};
use crate::sweep::{self, Direction, Plan};
use fastrand::Rng;
use std::ops::RangeInclusive;

/// How much work one byte of memory lasts for: each state leaves its origin, in a list that doubles.
pub(super) const EFFORT_PER_BYTE: f64 = WORK_PER_STATE as f64 / 8.0;
/// Rough prices search better than exact ones, and rough in a different way each time.
const PRICE_ITERATIONS: RangeInclusive<u64> = 6..=12;
/// Ranks count this many parts of the dearest choice's cost, and each cost is off by a few.
const RESOLUTION: f32 = 256.0;
const NOISE: RangeInclusive<i32> = -4..=4;
/// States are told apart by rank in so many buckets, each so wide; worse ones share the last.
const BUCKETS: usize = 256;
const BUCKET_WIDTH: usize = 4;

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
    *work += (sweep::PLAN_WORK_PER_SIZE + iterations * prices::WORK_PER_SIZE) * model.size();

    let unit = RESOLUTION / model.dearest() as f32;
    let prices = prices.clauses.iter().map(|price| (price * unit) as i32).collect();
    let mut states = States::<1>::new(Plan::new(model, direction), prices);
    let breadth = (effort / WORK_PER_STATE) as usize;
    while let Some(step) =
        states.next_step().filter(|step| !states.current.is_empty() && (step % 64 != 63 || go_on()))
    {
        let costs = [0, (states.plan.costs[step] as f32 * unit) as i32 + rng.i32(NOISE)];
        if states.advance(costs, |candidates| keep_best(candidates, breadth, rng)).is_none() {
            break;
        }
    }
    *work += states.work;
    (states.next_step().is_none() && !states.current.is_empty()).then(|| states.assignment())
}

fn keep_best(candidates: &mut [State<1>], breadth: usize, rng: &mut Rng) -> usize {
    if candidates.len() <= breadth {
        return candidates.len();
    }
    let best = candidates.iter().map(|state| state.rank).min().unwrap_or(0);
    let bucket = |state: &State<1>| ((state.rank - best) as usize / BUCKET_WIDTH).min(BUCKETS - 1);
    let mut sizes = [0u32; BUCKETS];
    candidates.iter().for_each(|state| sizes[bucket(state)] += 1);
    let (mut last, mut room) = (0, breadth as u32);
    while sizes[last] < room {
        room -= sizes[last];
        last += 1;
    }
    // Of the bucket on the border, a run of `room` states from a random start survives.
    let (mut seen, mut kept) = (0u32.wrapping_sub(rng.u32(0..=sizes[last] - room)), 0);
    for index in 0..candidates.len() {
        let state = candidates[index];
        let on_border = bucket(&state) == last;
        candidates[kept] = state;
        kept += usize::from((bucket(&state) < last) | (on_border & (seen < room)));
        seen = seen.wrapping_add(u32::from(on_border));
    }
    kept
}

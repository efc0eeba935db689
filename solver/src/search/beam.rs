//! Re-solves a narrow window by a sweep that keeps only its most promising states.
//!
//! A state is the set of open clauses that are still unmet. It ranks by its cost so far plus the
//! dual prices of those clauses. Ties fall at random, so equally good layouts keep changing.

use crate::budget::Work;
use crate::model::Model;
use crate::prices::{self, Prices};
use crate::sweep::{Direction, Plan};
use fastrand::Rng;

/// The work of carrying one state through one step.
pub(super) const WORK_PER_STATE: Work = 18;
/// Ranks count this many parts of the dearest choice's cost.
const RESOLUTION: f32 = 256.0;
/// States are told apart by rank in so many buckets; worse ones share the last.
const BUCKETS: usize = 256;
const BUCKET_SHIFT: u32 = 2;

#[derive(Clone, Copy, Default)]
struct State {
    unmet: u64,
    rank: i32,
    /// The state before, doubled, plus the value taken.
    origin: u32,
}

/// The best assignment found with `breadth` states, unless the window has too many open clauses or
/// all states die. Limits are left to the caller to check.
pub(super) fn solve(
    model: &Model,
    direction: Direction,
    breadth: usize,
    rng: &mut Rng,
    work: &mut Work,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<Vec<bool>> {
    let plan = Plan::new(model, direction);
    *work += 30 * model.size();
    let iterations = rng.u64(crate::tune("PI0", 6) as u64..=crate::tune("PI1", 12) as u64);
    let mut prices = Prices::new(model);
    (0..iterations).for_each(|_| prices.iterate(model));
    *work += iterations * prices::WORK_PER_SIZE * model.size();

    let unit = RESOLUTION / model.costs.iter().copied().max().unwrap_or(1).max(1) as f32;
    let mut slots = Slots { of_level: vec![0; model.clauses.len()], used: 0, prices: [0; 64] };
    let mut beam = Beam::new(breadth);
    let (mut origins, mut starts) = (Vec::with_capacity(plan.order.len() * breadth), Vec::new());
    let noise = crate::tune("NOISE", 4) as i32;
    for (step, touches) in plan.touches.iter().enumerate() {
        if step % 64 == 63 && !go_on() {
            return None;
        }
        let (mut opens, mut closes, mut meets) = (0, 0, [0, 0]);
        for touch in touches {
            let price =
                || (prices.clauses[plan.clauses[touch.level as usize] as usize] * unit) as i32;
            let bit = if touch.opens {
                slots.open(touch.level, price())?
            } else {
                1 << slots.of_level[touch.level as usize]
            };
            opens |= bit * u64::from(touch.opens);
            closes |= bit * u64::from(touch.closes);
            meets[usize::from(touch.met_by)] |= bit;
        }
        slots.used &= !closes;
        let costs = [0, (plan.costs[step] as f32 * unit) as i32 + rng.i32(-noise..=noise)];
        *work += WORK_PER_STATE * beam.states.len() as Work + 100;
        beam.extend(opens, closes, meets, costs, &slots.prices);
        beam.select(rng)?;
        starts.push(origins.len());
        origins.extend(beam.states.iter().map(|state| state.origin));
    }

    let (mut values, mut state) = (vec![false; model.choices()], 0);
    for (choice, start) in plan.order.iter().zip(starts).rev() {
        let origin = origins[start + state] as usize;
        (values[choice.index()], state) = (origin & 1 == 1, origin >> 1);
    }
    Some(values)
}

/// Gives each open clause a bit of the state.
struct Slots {
    of_level: Vec<u8>,
    used: u64,
    prices: [i32; 64],
}

impl Slots {
    fn open(&mut self, level: u32, price: i32) -> Option<u64> {
        let slot = self.used.trailing_ones();
        let bit = 1u64.checked_shl(slot)?;
        self.used |= bit;
        (self.of_level[level as usize], self.prices[slot as usize]) = (slot as u8, price);
        Some(bit)
    }
}

struct Beam {
    breadth: usize,
    states: Vec<State>,
    candidates: Vec<State>,
    count: usize,
    /// Where in `states` a state with this hash was last put. Stale entries do no harm.
    places: Vec<u32>,
}

impl Beam {
    fn new(breadth: usize) -> Self {
        let (candidates, places) =
            (vec![State::default(); 2 * breadth + 1], vec![0; (16 * breadth).next_power_of_two()]);
        Self { breadth, states: vec![State::default()], candidates, count: 0, places }
    }

    /// Gives every state both values of a choice.
    fn extend(
        &mut self,
        opens: u64,
        closes: u64,
        meets: [u64; 2],
        costs: [i32; 2],
        prices: &[i32; 64],
    ) {
        self.count = 0;
        for value in 0..2 {
            let first = self.count;
            for (index, state) in self.states.iter().enumerate() {
                let unmet = state.unmet | opens;
                self.candidates[self.count] = State {
                    unmet,
                    rank: state.rank + costs[value],
                    origin: (2 * index + value) as u32,
                };
                self.count += usize::from(unmet & closes & !meets[value] == 0);
            }
            let mut met = meets[value];
            while met != 0 {
                let slot = met.trailing_zeros();
                let (bit, price) = (1u64 << slot, prices[slot as usize]);
                for state in &mut self.candidates[first..self.count] {
                    state.rank -= price & -((state.unmet >> slot & 1) as i32);
                    state.unmet &= !bit;
                }
                met &= met - 1;
            }
        }
    }

    /// Keeps the best candidates, each set of unmet clauses once.
    fn select(&mut self, rng: &mut Rng) -> Option<()> {
        let candidates = &mut self.candidates[..self.count];
        let best = candidates.iter().map(|state| state.rank).min()?;
        let bucket =
            |state: &State| (((state.rank - best) >> BUCKET_SHIFT) as usize).min(BUCKETS - 1);
        let mut kept = candidates.len();
        if kept > self.breadth {
            let mut sizes = [0u32; BUCKETS];
            candidates.iter().for_each(|state| sizes[bucket(state)] += 1);
            let (mut last, mut room) = (0, self.breadth as u32);
            while sizes[last] < room {
                room -= sizes[last];
                last += 1;
            }
            // Of the bucket on the border, a run of `room` states from a random start survives.
            let mut seen = 0u32.wrapping_sub(rng.u32(0..=sizes[last] - room));
            kept = 0;
            for index in 0..candidates.len() {
                let state = candidates[index];
                let on_border = bucket(&state) == last;
                candidates[kept] = state;
                kept += usize::from((bucket(&state) < last) | (on_border & (seen < room)));
                seen = seen.wrapping_add(u32::from(on_border));
            }
        }
        self.states.clear();
        let shift = u64::BITS - self.places.len().trailing_zeros();
        for &candidate in &candidates[..kept] {
            let candidate = State { rank: candidate.rank - best, ..candidate };
            let place = &mut self.places
                [(candidate.unmet.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> shift) as usize];
            match self.states.get_mut(*place as usize) {
                Some(twin) if twin.unmet == candidate.unmet => {
                    if candidate.rank < twin.rank {
                        *twin = candidate;
                    }
                }
                _ => {
                    *place = self.states.len() as u32;
                    self.states.push(candidate);
                }
            }
        }
        Some(())
    }
}

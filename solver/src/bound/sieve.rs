//! Lists every partial assignment that could still cost no more than a target.
//!
//! Under dual prices, an assignment costs the linear bound plus a *waste* that only grows from step to
//! step. If the optimum is close to the linear bound, or the clauses are tight, few states stay
//! within the target's waste. When none survives, the bound passes the target and a higher one is
//! tried. This proves scattered reaches, whose diagrams are too tangled.

use crate::budget::Work;
use crate::model::{Cost, Model};
use crate::prices::Prices;
use crate::states::States;
use crate::sweep::{Attempt, Direction, Plan};

/// States have room for 64 open clauses per word.
const WORDS: usize = 4;
/// Waste is counted in so many parts of a cost. The caps keep it within 32 bits.
const UNIT: Cost = 1 << 12;
const HIGHEST_PRICE: f32 = (1 << 20) as f32;
const MOST_WASTE: Cost = 1 << 29;

pub(super) struct Sieve {
    states: States<WORDS>,
    /// By choice: the most that either value can gain from prices beyond its cost.
    gains: Vec<Cost>,
    /// The linear bound, in units.
    base: Cost,
    /// No assignment costs less.
    pub bound: Cost,
    /// How far the target lies above the bound.
    stride: Cost,
    /// The work done when this target was set, and what the last one took.
    round_began: Work,
    last_round: Work,
    /// The least waste that was dropped under this target.
    least_dropped: i32,
    most_states: usize,
}

impl Sieve {
    /// For a piece without limits, unless plainly too many of its clauses would be open at once.
    pub fn new(model: &Model, prices: &Prices, bound: Cost, most_states: usize) -> Option<Self> {
        let (direction, breadth) = Direction::narrowest(model);
        if breadth > (100 * WORDS) as f64
            || !model.limits.is_empty()
            || UNIT * Cost::from(model.dearest()) > MOST_WASTE
        {
            return None;
        }
        let prices: Vec<i32> = prices
            .clauses
            .iter()
            .map(|price| (price * UNIT as f32).clamp(0.0, HIGHEST_PRICE) as i32)
            .collect();
        let mut worth = vec![0; 2 * model.choices()];
        for (clause, &price) in model.clauses.iter().zip(&prices) {
            clause.iter().for_each(|literal| worth[literal.code()] += Cost::from(price));
        }
        let gains: Vec<Cost> = worth
            .chunks(2)
            .zip(&model.costs)
            .map(|(worth, &cost)| worth[0].max(worth[1] - UNIT * Cost::from(cost)))
            .collect();
        let base = prices.iter().map(|&price| Cost::from(price)).sum::<Cost>()
            - gains.iter().sum::<Cost>();
        Some(Self {
            states: States::new(Plan::new(model, direction), prices),
            gains,
            base,
            bound,
            stride: 0,
            round_began: 0,
            last_round: 0,
            least_dropped: i32::MAX,
            most_states,
        })
    }

    pub fn work(&self) -> Work {
        self.states.work
    }

    pub fn bytes(&self) -> usize {
        self.states.bytes()
    }

    /// Takes one step, holding at most `bytes`.
    pub fn step(&mut self, bytes: usize) -> Attempt {
        let Some(best) = self.states.current.first() else { return self.raise() };
        let Some(step) = self.states.next_step() else {
            self.bound = (self.base + Cost::from(best.rank)) / UNIT;
            return Attempt::Solved(self.states.assignment());
        };
        let allowed = (self.bound + self.stride) * UNIT - self.base;
        let gain = self.gains[self.states.plan.order[step].index()];
        if allowed.max(gain) > MOST_WASTE
            || self.states.current.len() > self.most_states
            || 3 * self.bytes() > bytes
        {
            return Attempt::TooLarge;
        }
        let costs = [gain as i32, (gain + UNIT * Cost::from(self.states.plan.costs[step])) as i32];
        let advanced = self.states.advance(costs, |candidates| {
            let mut kept = 0;
            for index in 0..candidates.len() {
                let state = candidates[index];
                let within = Cost::from(state.rank) <= allowed;
                candidates[kept] = state;
                kept += usize::from(within);
                self.least_dropped =
                    self.least_dropped.min(if within { i32::MAX } else { state.rank });
            }
            kept
        });
        if advanced.is_some() { Attempt::Unfinished } else { Attempt::TooLarge }
    }

    /// No state survived: every assignment wastes at least as much as one that was dropped.
    fn raise(&mut self) -> Attempt {
        if self.least_dropped == i32::MAX {
            return Attempt::Infeasible;
        }
        self.bound = (self.base + Cost::from(self.least_dropped) + UNIT - 1).div_euclid(UNIT);
        // While higher targets cost little more, they rise faster.
        let round = self.work() - self.round_began;
        self.stride = if round < 2 * self.last_round { 2 * self.stride + 1 } else { 0 };
        (self.round_began, self.last_round, self.least_dropped) = (self.work(), round, i32::MAX);
        self.states.rewind();
        Attempt::Unfinished
    }
}

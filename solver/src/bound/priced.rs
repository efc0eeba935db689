//! Turns rules into costs (Lagrangian relaxation), in whole numbers.
//!
//! Charging any price of 0 or more for breaking a rule, and paying it out for over-fulfilling it,
//! makes no valid assignment dearer. So however rough the prices are, the bound is true.

use crate::model::{Cost, Literal, Model};

/// Costs are counted in so many parts.
const UNIT: Cost = 1 << 14;
/// Prices and shares are capped at so many parts, which keeps every sum far from overflow.
const MOST_PARTS: f32 = (1u64 << 32) as f32;

/// A price or a share in whole parts.
pub(super) fn parts(cost: f32) -> Cost {
    (cost * UNIT as f32).clamp(-MOST_PARTS, MOST_PARTS).round() as Cost
}

/// Costs, in parts, under which a valid assignment costs no more than it really does.
pub(super) struct Priced {
    constant: Cost,
    pub costs: Vec<Cost>,
}

impl Priced {
    /// With a price for each clause and each limit.
    pub fn new(model: &Model, clauses: impl Fn(usize) -> f32, limits: &[f32]) -> Self {
        let costs = model.costs.iter().map(|&cost| UNIT * Cost::from(cost)).collect();
        let mut priced = Self { constant: 0, costs };
        for (k, clause) in model.clauses.iter().enumerate() {
            priced.charge(clause, 1, -parts(clauses(k)).max(0));
        }
        for (limit, &price) in model.limits.iter().zip(limits) {
            priced.charge(&limit.literals, limit.at_most as Cost, parts(price).max(0));
        }
        priced
    }

    /// A choice's cost, no longer in parts.
    pub fn cost(&self, choice: usize) -> f32 {
        self.costs[choice] as f32 / UNIT as f32
    }

    /// Adds `price` times the number of literals that hold beyond `level`.
    fn charge(&mut self, literals: &[Literal], level: Cost, price: Cost) {
        self.constant -= price * level;
        for literal in literals {
            self.constant += if literal.value() { 0 } else { price };
            self.costs[literal.index()] += if literal.value() { price } else { -price };
        }
    }

    /// The bound on the real cost, given the least that what was taken out of `costs` can add up to.
    pub fn bound(&self, least: Cost) -> Cost {
        let rest: Cost = self.costs.iter().map(|&cost| cost.min(0)).sum();
        (self.constant + least + rest + UNIT - 1).div_euclid(UNIT)
    }
}

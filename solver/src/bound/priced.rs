//! Turns rules into costs (Lagrangian relaxation), in whole numbers.
//!
//! Charging any price of 0 or more for breaking a rule, and paying it out for over-fulfilling it,
//! makes no valid assignment dearer. So however rough the prices are, the bound is true.

use crate::model::{Cost, Literal, Model};
use crate::prices::Prices;

/// Prices are capped at so many units, which keeps every sum far from overflow.
const HIGHEST_PRICE: f32 = (1 << 28) as f32;

/// Costs, counted in `unit`ths, under which a valid assignment costs no more than it really does.
pub(super) struct Priced {
    pub unit: Cost,
    pub constant: Cost,
    pub costs: Vec<Cost>,
}

impl Priced {
    /// Prices every limit, and the clauses that `is_priced` picks.
    pub fn new(
        model: &Model,
        prices: &Prices,
        unit: Cost,
        is_priced: impl Fn(usize) -> bool,
    ) -> Self {
        let whole = |price: f32| (price * unit as f32).clamp(0.0, HIGHEST_PRICE).round() as Cost;
        let costs = model.costs.iter().map(|&cost| unit * Cost::from(cost)).collect();
        let mut priced = Self { unit, constant: 0, costs };
        for (k, clause) in model.clauses.iter().enumerate().filter(|&(k, _)| is_priced(k)) {
            priced.charge(clause, 1, -whole(prices.clauses[k]));
        }
        for (limit, &price) in model.limits.iter().zip(&prices.limits) {
            priced.charge(&limit.literals, limit.at_most as Cost, whole(price));
        }
        priced
    }

    /// Adds `price` times the number of literals that hold beyond `level`.
    fn charge(&mut self, literals: &[Literal], level: Cost, price: Cost) {
        self.constant -= price * level;
        for literal in literals {
            self.constant += if literal.value() { 0 } else { price };
            self.costs[literal.index()] += if literal.value() { price } else { -price };
        }
    }

    /// The bound on the real cost, given the least that `costs` can add up to.
    pub fn bound(&self, least: Cost) -> Cost {
        (self.constant + least + self.unit - 1).div_euclid(self.unit)
    }
}

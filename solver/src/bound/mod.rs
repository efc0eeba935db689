//! How much could still be gained: first the linear relaxation, then ever wider exact strips.
//!
//! Floating point only proposes prices and shares. Every bound is summed in whole numbers.

mod ladder;
mod priced;
mod strips;

use crate::budget::{Budget, Work};
use crate::model::{Cost, Model};
use crate::prices::{self, Prices};
use crate::sweep::Direction;
use ladder::Ladder;
use priced::Priced;
use std::sync::Arc;
use strips::Strips;

/// Price iterations before the first strips. Each later attempt doubles the total, up to a cap.
const FIRST_ITERATIONS: u64 = 96;
const MOST_ITERATIONS: u64 = 1 << 15;
/// Iterations between two readings of the linear bound, and its precision.
const READING_INTERVAL: u64 = 16;
const LINEAR_UNIT: Cost = 1 << 14;
/// The first strips' width, in halves of a short clause's extent.
const FIRST_WIDTH: u32 = 6;
/// Subgradient steps on the first strips. Each later attempt takes half as many again.
const FIRST_TUNING_ROUNDS: f64 = 8.0;
/// After so many attempts, further ones are beyond any budget.
const MOST_ATTEMPTS: u32 = 12;

pub(crate) struct Bounder {
    model: Arc<Model>,
    prices: Prices,
    iterations: u64,
    /// How many ladders have ended.
    attempts: u32,
    ladder: Option<Ladder>,
    bound: Cost,
    work: Work,
}

impl Bounder {
    /// For a piece from presolve.
    pub fn new(model: Arc<Model>) -> Self {
        Self {
            prices: Prices::new(&model),
            iterations: 0,
            attempts: 0,
            ladder: None,
            bound: 0,
            work: 0,
            model,
        }
    }

    /// No assignment costs less.
    pub fn bound(&self) -> Cost {
        self.bound
    }

    pub fn work(&self) -> Work {
        self.work
    }

    pub fn bytes(&self) -> usize {
        self.ladder.as_ref().map_or(0, |ladder| ladder.bytes() + self.ladder_bytes())
    }

    fn ladder_bytes(&self) -> usize {
        12 * self.model.size() as usize
    }

    pub fn is_finished(&self) -> bool {
        self.attempts >= MOST_ATTEMPTS
    }

    /// Goes on for about `work`, holding at most `bytes`.
    pub fn step(&mut self, work: Work, bytes: usize, budget: &Budget) {
        let until = self.work + work;
        let bytes = bytes.checked_sub(self.ladder_bytes());
        while self.work < until && !self.is_finished() && budget.exhausted().is_none() {
            if let Some(ladder) = &mut self.ladder {
                let before = ladder.work;
                let alive = ladder.step(
                    &self.model,
                    until - self.work,
                    self.work,
                    bytes.unwrap_or(0),
                    budget,
                );
                self.work += ladder.work - before;
                self.bound = self.bound.max(ladder.bound().unwrap_or(0));
                if alive.is_none() {
                    (self.ladder, self.attempts) = (None, self.attempts + 1);
                }
            } else if self.iterations < MOST_ITERATIONS.min(FIRST_ITERATIONS << self.attempts) {
                self.improve_prices();
            } else if bytes.is_some() {
                self.work += 30 * self.model.size();
                let rounds = crate::tune("TR", 7) as f64 * 1.5f64.powi(self.attempts as i32);
                self.ladder = Some(Ladder::new(
                    Strips::new(&self.model, &self.prices, &self.homes()),
                    rounds as u32,
                ));
            } else {
                self.attempts += 1;
            }
        }
    }

    fn improve_prices(&mut self) {
        self.prices.iterate(&self.model);
        self.iterations += 1;
        self.work += prices::WORK_PER_SIZE * self.model.size();
        if self.iterations.is_multiple_of(READING_INTERVAL) {
            let priced = Priced::new(&self.model, &self.prices, LINEAR_UNIT, |_| true);
            self.bound =
                self.bound.max(priced.bound(priced.costs.iter().map(|&cost| cost.min(0)).sum()));
        }
    }

    /// Each clause's strip in this attempt. Clauses too wide for any strip get none.
    fn homes(&self) -> Vec<Option<u32>> {
        let model = &*self.model;
        let spans = model.spans();
        let short = Model::short_span(spans.clone());
        let width = i64::from(
            (crate::tune("FW", 4) as u32 + self.attempts + u32::from(self.attempts > 0))
                * (short.clamp(3, 1 << 16) - 1)
                / 2,
        );
        let axis = if self.attempts.is_multiple_of(2) { Direction::RIGHT } else { Direction::DOWN };
        let first = model.positions.iter().map(|&at| axis.line(at)).min().unwrap_or(0);
        let homes = model.clauses.iter().zip(spans).map(|(clause, span)| {
            let sum: i64 = clause
                .iter()
                .map(|literal| axis.line(model.positions[literal.index()]) - first)
                .sum();
            let middle = (2 * sum / clause.len() as i64 + 1) / 2;
            (span <= 2 * short + 1).then_some((middle / width) as u32)
        });
        homes.collect()
    }
}

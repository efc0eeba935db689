//! How much could still be gained: the linear relaxation, a sieve, and ever wider exact strips.
//!
//! Floating point only proposes prices and shares. Every bound is summed in whole numbers.

mod ladder;
mod priced;
mod sieve;
mod strips;

use crate::budget::{Budget, Work};
use crate::model::{Cost, Model};
use crate::prices::{self, Prices};
use crate::sweep::{Attempt, Direction};
use ladder::Ladder;
use priced::Priced;
use sieve::Sieve;
use std::sync::Arc;
use strips::Strips;

/// Price iterations before the first strips. Each later attempt doubles the total, up to a cap.
const FIRST_ITERATIONS: u64 = 96;
/// Small models get more iterations at first: as many as this work pays for.
const FIRST_PRICING_WORK: Work = 8_000_000;
const MOST_ITERATIONS: u64 = 1 << 15;
/// Iterations between two readings of the linear bound, and its precision.
const READING_INTERVAL: u64 = 16;
const LINEAR_UNIT: Cost = 1 << 14;
/// The first strips' width, in halves of a short clause's extent.
const FIRST_WIDTH: u32 = 5;
/// Subgradient steps on the first strips. Each later attempt takes four times as many, up to a cap.
const FIRST_TUNING_ROUNDS: u32 = 3;
const MOST_TUNING_ROUNDS: u32 = 30;
/// The most states in the first sieve. Each later attempt doubles it.
const FIRST_SIEVE_STATES: usize = 1 << 17;
/// The memory of a sieve's plan or of the strips, per unit of [`Model::size`].
const SETUP_BYTES_PER_SIZE: usize = 12;
/// After so many attempts, further ones are beyond any budget.
const MOST_ATTEMPTS: u32 = 12;

/// Each attempt goes through these in turn, with more effort than the one before.
enum Stage {
    Pricing,
    Sieving(Box<Sieve>),
    Climbing(Box<Ladder>),
}

pub(crate) struct Bounder {
    model: Arc<Model>,
    prices: Prices,
    iterations: u64,
    /// How many attempts have ended.
    attempts: u32,
    stage: Stage,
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
            stage: Stage::Pricing,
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
        match &self.stage {
            Stage::Pricing => 0,
            Stage::Sieving(sieve) => self.setup_bytes() + sieve.bytes(),
            Stage::Climbing(ladder) => self.setup_bytes() + ladder.bytes(),
        }
    }

    fn setup_bytes(&self) -> usize {
        SETUP_BYTES_PER_SIZE * self.model.size() as usize
    }

    /// Goes on for about `work`, holding at most `bytes`.
    pub fn step(&mut self, work: Work, bytes: usize, budget: &Budget) -> Attempt {
        let until = self.work + work;
        let bytes = bytes.saturating_sub(self.setup_bytes());
        let first_iterations = (FIRST_PRICING_WORK / prices::WORK_PER_SIZE / self.model.size())
            .clamp(FIRST_ITERATIONS, MOST_ITERATIONS / 8);
        while self.work < until && budget.exhausted().is_none() {
            match &mut self.stage {
                _ if self.attempts >= MOST_ATTEMPTS => return Attempt::TooLarge,
                Stage::Pricing
                    if self.iterations < MOST_ITERATIONS.min(first_iterations << self.attempts) =>
                {
                    self.improve_prices()
                }
                Stage::Pricing if bytes == 0 => self.attempts += 1,
                Stage::Pricing => {
                    self.work += 10 * self.model.size();
                    match Sieve::new(
                        &self.model,
                        &self.prices,
                        self.bound,
                        FIRST_SIEVE_STATES << self.attempts,
                    ) {
                        Some(sieve) => self.stage = Stage::Sieving(Box::new(sieve)),
                        None => self.begin_ladder(),
                    }
                }
                Stage::Sieving(sieve) => {
                    let before = sieve.work();
                    let attempt = sieve.step(bytes);
                    self.work += sieve.work() - before;
                    self.bound = self.bound.max(sieve.bound);
                    match attempt {
                        Attempt::Unfinished => {}
                        Attempt::TooLarge => self.begin_ladder(),
                        proof => return proof,
                    }
                }
                Stage::Climbing(ladder) => {
                    let before = ladder.work;
                    let alive =
                        ladder.step(&self.model, until - self.work, self.work, bytes, budget);
                    self.work += ladder.work - before;
                    self.bound = self.bound.max(ladder.bound().unwrap_or(0));
                    if alive.is_none() {
                        (self.stage, self.attempts) = (Stage::Pricing, self.attempts + 1);
                    }
                }
            }
        }
        Attempt::Unfinished
    }

    fn begin_ladder(&mut self) {
        self.work += 30 * self.model.size();
        let rounds = (FIRST_TUNING_ROUNDS << (2 * self.attempts)).min(MOST_TUNING_ROUNDS);
        let strips = Strips::new(&self.model, &self.prices, &self.homes());
        self.stage = Stage::Climbing(Box::new(Ladder::new(strips, rounds)));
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
        let width = i64::from((FIRST_WIDTH + self.attempts) * (short.max(3) - 1) / 2);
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

#[cfg(test)]
mod tests;

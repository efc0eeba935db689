//! How much could still be gained: the linear relaxation, and then ever wider exact strips.
//!
//! Floating point only proposes prices and shares. Every bound is summed in whole numbers.

mod automaton;
mod cuts;
mod odds;
mod priced;
mod shares;
mod strips;
#[cfg(test)]
mod tests;

use crate::budget::Work;
use crate::model::{Cost, Model};
use crate::prices::{self, Prices};
use cuts::Cuts;
use priced::Priced;
use std::sync::Arc;
use strips::Strips;

/// Price iterations before the first strips. Each later attempt doubles the total, up to a cap.
const FIRST_ITERATIONS: u64 = 96;
/// Small models get more iterations at first: as many as this work pays for.
const FIRST_PRICING_WORK: Work = 8_000_000;
const MOST_ITERATIONS: u64 = 1 << 15;
/// Iterations between two readings of the linear bound.
const READING_INTERVAL: u64 = 16;
/// The first strips' width in positions, and by about how much each further one multiplies the states.
const FIRST_WIDTH: usize = 2;
const GROWTH_PER_WIDTH: f64 = 2.2;
/// Widths are skipped while the strips stay within so many states, per choice and in all.
const CHEAP_STATES: (f64, f64) = (450.0, 32e6);
/// Rounds of visits: to the first strips, to the second ones, and how many more to each later set.
const FIRST_ROUNDS: u32 = 15;
const ROUNDS: u32 = 52;
const MORE_ROUNDS: u32 = 25;
/// The memory of the strips apart from their states, per unit of [`Model::size`].
const SETUP_BYTES_PER_SIZE: usize = 12;
/// After so many attempts, further ones are beyond any budget.
const MOST_ATTEMPTS: u32 = 14;

/// Each attempt improves the prices and then works on strips, with more effort than the one before.
pub(crate) struct Bounder {
    model: Arc<Model>,
    prices: Prices,
    iterations: u64,
    /// How many attempts have ended.
    attempts: u32,
    strips: Option<Strips>,
    /// The width of this attempt's strips, unless they would be too large.
    width: Option<usize>,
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
            strips: None,
            width: Some(FIRST_WIDTH),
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
        self.strips.as_ref().map_or(0, |strips| self.setup_bytes() + strips.bytes())
    }

    fn setup_bytes(&self) -> usize {
        SETUP_BYTES_PER_SIZE * self.model.size() as usize
    }

    /// Goes on for about `work`, holding at most `bytes`. `None` once it can do no more.
    pub fn step(
        &mut self,
        work: Work,
        bytes: usize,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<()> {
        let until = self.work + work;
        let bytes = bytes.saturating_sub(self.setup_bytes());
        let first_iterations = (FIRST_PRICING_WORK / prices::WORK_PER_SIZE / self.model.size())
            .clamp(FIRST_ITERATIONS, MOST_ITERATIONS / 8);
        while self.attempts < MOST_ATTEMPTS && self.work < until && go_on() {
            if self.iterations < MOST_ITERATIONS.min(first_iterations << self.attempts) {
                self.improve_prices();
            } else if let Some(width) = self.width.filter(|_| bytes > 0) {
                self.work_on_strips(width, bytes, go_on);
            } else {
                (self.strips, self.attempts) = (None, self.attempts + 1);
            }
        }
        (self.attempts < MOST_ATTEMPTS).then_some(())
    }

    fn improve_prices(&mut self) {
        let Self { model, prices, .. } = self;
        prices.iterate(model);
        self.iterations += 1;
        self.work += prices::WORK_PER_SIZE * model.size();
        if self.iterations.is_multiple_of(READING_INTERVAL) {
            let priced = Priced::new(model, |clause| prices.clauses[clause], &prices.limits);
            self.bound = self.bound.max(priced.bound(0));
        }
    }

    fn work_on_strips(&mut self, width: usize, bytes: usize, go_on: &mut dyn FnMut() -> bool) {
        let Self { model, prices, .. } = self;
        let before = self.strips.as_ref().map_or(0, |strips| strips.work);
        let rounds =
            self.attempts.checked_sub(1).map_or(FIRST_ROUNDS, |k| ROUNDS + MORE_ROUNDS * k);
        let strips = self.strips.get_or_insert_with(|| {
            Strips::new(model, prices, Cuts::new(model, prices, width), rounds)
        });
        let built = strips.step(model, prices, bytes, go_on);
        self.work += strips.work - before;
        self.bound = self.bound.max(strips.bound);
        if built.is_none() || strips.is_over() {
            let cheap = (CHEAP_STATES.0 * model.choices() as f64).min(CHEAP_STATES.1);
            let room = (cheap / strips.states() as f64).min(bytes as f64 / strips.bytes() as f64);
            let widening = room.log(GROWTH_PER_WIDTH).clamp(1.0, 3.0) as usize;
            self.width = built.map(|()| width + widening);
            (self.strips, self.attempts) = (None, self.attempts + 1);
        }
    }
}

//! How much could still be gained: the linear relaxation, and then ever wider exact strips.
//!
//! Floating point only proposes prices and shares. Every bound is summed in whole numbers.

mod automaton;
mod cuts;
mod ladder;
mod odds;
mod priced;
mod shares;
mod strips;
#[cfg(test)]
mod tests;

use crate::budget::Work;
use crate::model::{Cost, Model};
use crate::prices::{self, Prices};
use ladder::Ladder;
use priced::Priced;
use std::cmp::Reverse;
use std::sync::Arc;
use strips::Strips;

/// Price iterations before the first strips. Each later attempt doubles the total, up to a cap.
const FIRST_ITERATIONS: u64 = 96;
/// Small models get more iterations at first: as many as this work pays for.
const FIRST_PRICING_WORK: Work = 8_000_000;
const MOST_ITERATIONS: u64 = 1 << 15;
/// Iterations between two readings of the linear bound.
const READING_INTERVAL: u64 = 16;
/// The memory of the strips apart from their states, per unit of [`Model::size`].
const SETUP_BYTES_PER_SIZE: usize = 12;
/// After so many attempts, further ones are beyond any budget.
const MOST_ATTEMPTS: u32 = 20;

/// Each attempt improves the prices and then works on strips, with more effort than the one before.
pub(crate) struct Bounder {
    model: Arc<Model>,
    prices: Prices,
    iterations: u64,
    /// How many attempts have ended.
    attempts: u32,
    strips: Option<Strips>,
    /// Those whose strips have not grown too large, the one whose turn it is last.
    ladders: Vec<Ladder>,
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
            ladders: Ladder::all(&model),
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
            } else if bytes > 0 && !self.ladders.is_empty() {
                self.climb(bytes, go_on);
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

    /// Works on the strips of the last ladder.
    fn climb(&mut self, bytes: usize, go_on: &mut dyn FnMut() -> bool) {
        let Self { model, prices, .. } = self;
        let Some(ladder) = self.ladders.last_mut() else { return };
        let before = self.strips.as_ref().map_or(0, |strips| strips.work);
        let strips = self.strips.get_or_insert_with(|| ladder.strips(model, prices));
        let built = strips.step(model, prices, bytes, go_on);
        self.work += strips.work - before;
        self.bound = self.bound.max(strips.bound);
        match built {
            Some(()) if !strips.is_over() => return,
            Some(()) => ladder.pass(strips, model, bytes),
            None => _ = self.ladders.pop(),
        }
        let best = self.ladders.iter().map(|ladder| ladder.bound).max().unwrap_or(0);
        self.ladders.sort_by_key(|ladder| Reverse(ladder.clock(best)));
        (self.strips, self.attempts) = (None, self.attempts + 1);
    }
}

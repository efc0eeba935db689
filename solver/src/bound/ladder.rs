//! One way of cutting strips, worked up from narrow to wide.
//!
//! Narrow strips are cheap enough to solve many times, so the shares are tuned on them. Then
//! neighbors are joined: half of the cuts vanish and the rest keep their tuned shares.

use super::strips::Strips;
use crate::budget::{Budget, Work};
use crate::model::{Choice, Cost, Model};
use crate::sweep::{Attempt, Prover};
use std::ops::Range;
use std::sync::Arc;

/// A round may be expected to take this many times the work of all bounding before it.
const PATIENCE: f64 = 12.0;
/// Fewer subgradient steps than this gain less than new, wider strips would.
const FEWEST_USEFUL_ROUNDS: u32 = 4;

pub(super) struct Ladder {
    strips: Strips,
    /// How many strips are solved as one.
    joined: usize,
    /// Rounds per width that end in a subgradient step, and how many of them are left.
    tuning_rounds: u32,
    rounds_left: u32,
    /// By strip: under the current shares, the optimum of the group that starts there, else 0.
    /// It bounds the model if `complete`.
    optima: Vec<Cost>,
    complete: bool,
    next: usize,
    current: Option<(Prover, Vec<Choice>)>,
    /// The work done when this round and this width began.
    round_began: Work,
    width_began: Work,
    /// What all rounds at the last width took.
    last_width_work: Work,
    pub work: Work,
}

impl Ladder {
    pub fn new(strips: Strips, tuning_rounds: u32) -> Self {
        Self {
            optima: vec![0; strips.len()],
            strips,
            joined: 1,
            tuning_rounds,
            rounds_left: tuning_rounds,
            complete: false,
            next: 0,
            current: None,
            round_began: 0,
            width_began: 0,
            last_width_work: 0,
            work: 0,
        }
    }

    pub fn bound(&self) -> Option<Cost> {
        self.complete.then(|| self.strips.bound(self.optima.iter().sum()))
    }

    pub fn bytes(&self) -> usize {
        self.current.as_ref().map_or(0, |(prover, _)| prover.bytes())
    }

    fn group(&self) -> Range<usize> {
        self.next..self.strips.len().min(self.next + self.joined)
    }

    /// Goes on for about `work`; `None` once it can go no further. `spent` is all bounding work so far.
    pub fn step(
        &mut self,
        model: &Model,
        work: Work,
        spent: Work,
        bytes: usize,
        budget: &Budget,
    ) -> Option<()> {
        if self.next >= self.strips.len() {
            return self.end_round(model);
        }
        let group = self.group();
        let (prover, choices) = match &mut self.current {
            Some(current) => current,
            empty => {
                let (strip, choices) = self.strips.model(model, group.clone())?;
                self.work += 20 * strip.size();
                empty.insert((Prover::new(Arc::new(strip)), choices))
            }
        };
        let before = prover.work();
        let attempt = prover.step(work, bytes, budget);
        self.work += prover.work() - before;
        match attempt {
            Attempt::Solved(values) => {
                self.strips.record(group.clone(), choices, &values);
                self.optima[group.clone()].fill(0);
                self.optima[group.start] = prover.bound();
                (self.next, self.current) = (group.end, None);
                self.complete |= self.next == self.strips.len();
                Some(())
            }
            Attempt::Unfinished => {
                let groups_left = (self.strips.len() - group.start).div_ceil(self.joined);
                let patience = PATIENCE * (spent + 200 * model.size()) as f64;
                (prover.outlook() * groups_left as f64 <= patience).then_some(())
            }
            Attempt::Infeasible | Attempt::TooLarge => None,
        }
    }

    fn end_round(&mut self, model: &Model) -> Option<()> {
        if self.joined >= self.strips.len() {
            return None;
        }
        let round = self.work - self.round_began;
        if self.joined > 1 && self.round_began == self.width_began {
            // The first round at a new width tells whether tuning there is affordable.
            self.rounds_left =
                self.tuning_rounds.min((2 * self.last_width_work / round.max(1)) as u32);
            if self.rounds_left < FEWEST_USEFUL_ROUNDS {
                return None;
            }
        }
        self.work += model.size();
        if self.rounds_left == 0 {
            self.joined *= 2;
            self.last_width_work = self.work - self.width_began;
            self.width_began = self.work;
        } else {
            self.strips.reconcile();
            self.rounds_left -= 1;
            if self.rounds_left == 0 {
                self.strips.settle();
            }
            self.complete = false;
        }
        (self.next, self.round_began) = (0, self.work);
        Some(())
    }
}

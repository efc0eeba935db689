//! The incumbent, and fusion moves (Lempitsky, Rother, Roth and Blake, 2010) that take the best part
//! of a proposal into it.

use super::assignment::Assignment;
use super::closure;
use super::flood::Verdict;
use crate::model::{Cost, Literal, Model, met};
use fastrand::Rng;
use std::sync::Arc;

const UNCHANGED: u32 = u32::MAX;

/// A valid assignment that only ever changes into another, no dearer.
pub(super) struct Incumbent {
    pub state: Assignment,
    /// By choice, during a fusion: its place among the changes.
    numbers: Vec<u32>,
}

impl Incumbent {
    pub fn new(model: Arc<Model>, values: Vec<bool>) -> Self {
        Self { numbers: vec![UNCHANGED; model.choices()], state: Assignment::new(model, values) }
    }

    /// Takes over the best part of a proposal, and returns the cost saved.
    ///
    /// A change that leaves a clause unmet requires a change that meets it again, and a minimum cut
    /// finds the cheapest set with all that it requires. So a proposal that is worse or invalid as a
    /// whole, or was made against an older assignment, still gives up its gains.
    pub fn fuse(&mut self, proposal: impl Iterator<Item = Literal>, rng: &mut Rng) -> Cost {
        let before = self.state.cost;
        let changes: Vec<Literal> =
            proposal.filter(|literal| !literal.holds(&self.state.values)).collect();
        // The cut knows only clauses, so under other rules the whole proposal has the first try.
        if self.state.room.is_empty() && self.state.members.is_empty() || !self.try_patch(&changes)
        {
            let (costs, requirements) = self.requirements(&changes, rng);
            let made = closure::cheapest(costs, &requirements);
            let patch: Vec<Literal> = changes
                .iter()
                .zip(made)
                .filter_map(|(&change, made)| made.then_some(change))
                .collect();
            self.try_patch(&patch);
        }
        before - self.state.cost
    }

    /// What each change costs, and which requires which.
    fn requirements(&mut self, changes: &[Literal], rng: &mut Rng) -> (Vec<Cost>, Vec<(u32, u32)>) {
        changes.iter().zip(0..).for_each(|(change, number)| self.numbers[change.index()] = number);
        let mut costs: Vec<Cost> =
            changes.iter().map(|&change| self.state.cost_of(change)).collect();
        let mut requirements = Vec::new();
        // Where several changes leave a clause or meet it, one of each stands for them all.
        let salt = rng.u32(..);
        let lot = |number: u32| ((number ^ salt).wrapping_mul(0x9E37_79B1), number);
        for (&change, number) in changes.iter().zip(0..) {
            'clauses: for &clause in &self.state.occurrences[(!change).code()] {
                let mut successor = None;
                for literal in &self.state.model.clauses[clause as usize] {
                    match (self.numbers[literal.index()], literal.holds(&self.state.values)) {
                        (UNCHANGED, true) => continue 'clauses,
                        (UNCHANGED, false) => {}
                        (other, true) if lot(other) > lot(number) => continue 'clauses,
                        (_, true) => {}
                        (other, false) => successor = successor.max(Some(lot(other))),
                    }
                }
                match successor {
                    Some((_, other)) => requirements.push((number, other)),
                    None => costs[number as usize] = closure::IMPOSSIBLE,
                }
            }
        }
        changes.iter().for_each(|change| self.numbers[change.index()] = UNCHANGED);
        (costs, requirements)
    }

    /// Makes the literals true, unless that costs more or breaks a rule.
    fn try_patch(&mut self, patch: &[Literal]) -> bool {
        let (before, state) = (self.state.cost, &mut self.state);
        patch.iter().for_each(|&literal| state.flip(literal));
        let mut abandoned = patch.iter().flat_map(|&literal| &state.occurrences[(!literal).code()]);
        let mut sets = state.members.iter_mut().zip(&state.model.connected);
        let is_good = state.cost <= before
            && state.room.iter().all(|&room| room >= 0)
            && abandoned.all(|&clause| met(&state.model.clauses[clause as usize], &state.values))
            && sets.all(|(members, set)| members.check(set, usize::MAX) == Verdict::Whole);
        if !is_good {
            patch.iter().for_each(|&literal| state.flip(!literal));
        }
        state.members.iter_mut().for_each(|members| members.changed.clear());
        is_good
    }
}

//! The best assignment of a piece, which searches on several threads improve at once.

use crate::groups::Groups;
use crate::lists::Lists;
use crate::model::{Choice, Cost, Literal, Model, Solution, met};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A valid assignment that only ever changes into another, no dearer.
pub(super) struct Incumbent {
    pub model: Arc<Model>,
    pub occurrences: Lists<u32>,
    pub limited_by: Lists<u32>,
    pub best: Solution,
    /// How many more literals each limit allows.
    pub room: Vec<i64>,
}

impl Incumbent {
    pub fn new(model: Arc<Model>, best: Solution) -> Self {
        let room = model
            .limits
            .iter()
            .map(|limit| limit.at_most as i64 - limit.used(&best.values) as i64)
            .collect();
        Self { occurrences: model.occurrences(), limited_by: model.limited_by(), model, best, room }
    }

    /// The clauses that hold either literal of a choice.
    pub fn clauses_of(&self, choice: Choice) -> &[u32] {
        let (no, yes) = (choice.is(false).code(), choice.is(true).code());
        &self.occurrences.items()[self.occurrences.span(no).start..self.occurrences.span(yes).end]
    }

    /// Takes over whatever is good in a proposal, and returns the cost saved.
    ///
    /// The changes fall into patches that share no clause, and each patch stands or falls alone. So a
    /// proposal that is worse or invalid as a whole, or was made against an older assignment, still
    /// gives up its gains.
    pub fn graft(&mut self, proposal: impl Iterator<Item = Literal>) -> Cost {
        let changes: Vec<Literal> =
            proposal.filter(|literal| !literal.holds(&self.best.values)).collect();
        let mut groups = Groups::new(changes.len());
        let numbers: FxHashMap<usize, usize> =
            changes.iter().enumerate().map(|(k, l)| (l.index(), k)).collect();
        let mut doomed = Vec::new();
        changes.iter().for_each(|literal| self.best.values[literal.index()] ^= true);
        for (number, &change) in changes.iter().enumerate() {
            // A clause that this change abandons ties it to a change that steps in, unless something
            // unchanged meets the clause anyway.
            for &clause in &self.occurrences[(!change).code()] {
                let holders = self.model.clauses[clause as usize]
                    .iter()
                    .filter(|l| l.holds(&self.best.values));
                match holders.map(|literal| numbers.get(&literal.index())).min() {
                    Some(Some(&other)) => groups.join([number, other]),
                    Some(None) => {}
                    None => doomed.push(number),
                }
            }
        }
        changes.iter().for_each(|literal| self.best.values[literal.index()] ^= true);

        let firsts: Vec<usize> = (0..changes.len()).map(|number| groups.first(number)).collect();
        let patches =
            Lists::group(changes.len(), firsts.iter().copied().zip(changes.iter().copied()));
        let mut sound = vec![true; changes.len()];
        doomed.iter().for_each(|&number| sound[firsts[number]] = false);
        let before = self.best.cost;
        // Limits can make patches depend on each other.
        if self.room.is_empty() || !doomed.is_empty() || !self.try_patch(&changes) {
            for (patch, _) in
                patches.iter().zip(sound).filter(|(patch, sound)| *sound && !patch.is_empty())
            {
                self.try_patch(patch);
            }
        }
        before - self.best.cost
    }

    /// Makes the literals true, unless that costs more or breaks a rule.
    fn try_patch(&mut self, patch: &[Literal]) -> bool {
        let before = self.best.cost;
        patch.iter().for_each(|&literal| self.flip_to(literal));
        let mut abandoned = patch.iter().flat_map(|&literal| &self.occurrences[(!literal).code()]);
        let good = self.best.cost <= before
            && self.room.iter().all(|&room| room >= 0)
            && abandoned
                .all(|&clause| met(&self.model.clauses[clause as usize], &self.best.values));
        if !good {
            patch.iter().for_each(|&literal| self.flip_to(!literal));
        }
        good
    }

    fn flip_to(&mut self, literal: Literal) {
        self.best.values[literal.index()] = literal.value();
        let cost = Cost::from(self.model.costs[literal.index()]);
        self.best.cost += if literal.value() { cost } else { -cost };
        self.limited_by[literal.code()].iter().for_each(|&limit| self.room[limit as usize] -= 1);
        self.limited_by[(!literal).code()].iter().for_each(|&limit| self.room[limit as usize] += 1);
    }
}

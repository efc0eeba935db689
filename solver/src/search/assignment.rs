//! An assignment that local search flips, with its cost, the room in its limits and its sets' members.

use super::flood::Members;
use crate::lists::Lists;
use crate::model::{Choice, Cost, Literal, Model};
use std::sync::Arc;

pub(super) struct Assignment {
    pub model: Arc<Model>,
    pub occurrences: Lists<u32>,
    pub limited_by: Lists<(u32, u32)>,
    pub values: Vec<bool>,
    pub cost: Cost,
    /// By limit: how much more weight it allows.
    pub room: Vec<i64>,
    /// By connected set.
    pub members: Vec<Members>,
}

impl Assignment {
    pub fn new(model: Arc<Model>, values: Vec<bool>) -> Self {
        Self {
            occurrences: model.occurrences(),
            limited_by: model.limited_by(),
            cost: model.cost_of(&values),
            room: model.rooms(&values),
            members: model.connected.iter().map(|set| Members::new(set, &values)).collect(),
            values,
            model,
        }
    }

    /// The literal that a flip of this choice would make true.
    #[inline]
    pub fn flipped(&self, choice: usize) -> Literal {
        Choice::new(choice).is(!self.values[choice])
    }

    /// What the cost rises by when a false literal is made true.
    #[inline]
    pub fn cost_of(&self, change: Literal) -> Cost {
        let cost = Cost::from(self.model.costs[change.index()]);
        if change.value() { cost } else { -cost }
    }

    /// Makes a false literal true.
    #[inline]
    pub fn flip(&mut self, literal: Literal) {
        self.values[literal.index()] = literal.value();
        self.cost += self.cost_of(literal);
        for (side, sign) in [(literal, -1), (!literal, 1)] {
            for &(limit, weight) in &self.limited_by[side.code()] {
                self.room[limit as usize] += sign * i64::from(weight);
            }
        }
        self.members.iter_mut().for_each(|members| members.flip(literal.index()));
    }
}

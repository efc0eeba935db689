//! Turns a conflict into a learned clause that prevents it.
//!
//! The causes of the conflict are traced back until just one is left from the latest decision's
//! level: the first unique implication point.

use super::activity::Activity;
use super::propagation::{Propagator, Reason};
use crate::model::Literal;

/// Its lists are empty and its marks false between uses.
pub(super) struct Analysis {
    /// By choice.
    is_seen: Vec<bool>,
    causes: Vec<Literal>,
}

impl Analysis {
    pub fn new(choices: usize) -> Self {
        Self { is_seen: vec![false; choices], causes: Vec::new() }
    }

    /// A clause that follows from the rules and is false now. Its first literal is the only one of
    /// the latest level, and the others come by falling level.
    pub fn learn(
        &mut self,
        conflict: Reason,
        state: &mut Propagator,
        activity: &mut Activity,
    ) -> Vec<Literal> {
        let (mut earlier, mut pending, mut place) = (Vec::new(), 0, state.trail.len());
        state.explain(conflict, None, &mut self.causes);
        let pivot = loop {
            for cause in self.causes.drain(..) {
                let level = state.facts[cause.index()].level;
                if level > 0 && !std::mem::replace(&mut self.is_seen[cause.index()], true) {
                    activity.raise(cause.index());
                    if level == state.level() { pending += 1 } else { earlier.push(cause) }
                }
            }
            let is_seen = |literal: &Literal| self.is_seen[literal.index()];
            place =
                state.trail[..place].iter().rposition(is_seen).expect("a cause is of this level");
            let latest = state.trail[place];
            self.is_seen[latest.index()] = false;
            pending -= 1;
            if pending == 0 {
                break latest;
            }
            state.explain(state.facts[latest.index()].reason, Some(latest), &mut self.causes);
        };
        let mut clause = vec![!pivot];
        clause.extend(earlier.iter().filter(|&&cause| !self.follows(cause, state)).map(|&c| !c));
        earlier.iter().for_each(|cause| self.is_seen[cause.index()] = false);
        clause[1..].sort_unstable_by_key(|literal| !state.facts[literal.index()].level);
        clause
    }

    /// Whether a cause was forced by other causes alone, so that the clause can do without it.
    fn follows(&mut self, cause: Literal, state: &mut Propagator) -> bool {
        let reason = state.facts[cause.index()].reason;
        state.explain(reason, Some(cause), &mut self.causes);
        let is_known = |l: Literal| self.is_seen[l.index()] || state.facts[l.index()].level == 0;
        self.causes.drain(..).all(is_known) && reason != Reason::Decided
    }
}

//! Applies a pass of steps to the diagram.
//!
//! The steps of a pass climb from the bottom levels to the top. So a node first has its children
//! brought up to date and only then meets the steps that reach its own level, and the levels above
//! a step are rebuilt once per pass, not once per step.

use super::diagram::{Diagram, Edge, NodeId, hash};
use super::plan::Plan;
use crate::model::Touch;
use std::ops::Range;

/// What an unfinished pass has worked out. It stays valid while the diagram's nodes keep their names.
#[derive(Default)]
pub(super) struct Memo {
    /// For each node that the pass began with, its function after the steps wholly below it.
    lifted: Vec<Option<Edge>>,
    /// A lossy memo of `decide`: both nodes, their offset, the touch, and the result.
    decisions: Vec<([u32; 4], Edge)>,
}

impl Memo {
    /// Forgets everything, for a diagram that holds just the nodes that the next pass begins with.
    pub fn reset(&mut self, nodes: usize) {
        self.lifted.clear();
        self.lifted.resize(nodes, None);
        self.decisions.clear();
        self.decisions.resize(nodes.next_power_of_two().max(64), Default::default());
    }
}

pub(super) struct Pass<'a> {
    pub plan: &'a Plan,
    pub steps: Range<usize>,
    pub diagram: &'a mut Diagram,
    pub memo: &'a mut Memo,
}

impl Pass<'_> {
    /// The function after the pass. `None` if the diagram halted.
    pub fn run(&mut self, root: NodeId) -> Option<Edge> {
        let after = self.lift(Edge { node: root, weight: 0 }, self.steps.end);
        (!self.diagram.halted()).then_some(after)
    }

    /// The function after the pass's steps before `end`, none of which reaches above the node's parent.
    fn lift(&mut self, edge: Edge, end: usize) -> Edge {
        let level = self.diagram.node(edge.node).level;
        let mut below = end;
        while below > self.steps.start && self.plan.tops[below - 1] <= level {
            below -= 1;
        }
        let mut lifted = if below == self.steps.start {
            edge
        } else {
            self.lift_children(edge.node, below).plus(edge.weight)
        };
        for step in below..end {
            lifted = self.decide(
                lifted.plus(self.plan.costs[step]),
                lifted,
                self.plan.touches.span(step),
            );
        }
        lifted
    }

    fn lift_children(&mut self, id: NodeId, end: usize) -> Edge {
        if let Some(known) = self.memo.lifted[id as usize] {
            return known;
        }
        if self.diagram.halted() {
            return Edge::INFINITE;
        }
        let node = self.diagram.node(id);
        let low = self.lift(Edge { node: node.low, weight: 0 }, end);
        let high = self.lift(node.high, end);
        let lifted = self.diagram.branch(node.level, low, high);
        if !self.diagram.halted() {
            self.memo.lifted[id as usize] = Some(lifted);
            self.diagram.count(1);
        }
        lifted
    }

    /// The cheaper of the two values of a choice, given the function before it for each, once the
    /// remaining touches are accounted for.
    #[inline]
    fn decide(&mut self, yes: Edge, no: Edge, touches: Range<usize>) -> Edge {
        if touches.is_empty() || yes.is_infinite() && no.is_infinite() {
            return self.diagram.min(yes, no);
        }
        let base = if no.is_infinite() { yes.weight } else { no.weight };
        let (yes, no) = (yes.plus(-base), no.plus(-base));
        let key = [yes.node, no.node, yes.weight as u32, touches.start as u32];
        let slot = hash(key[0], key[1], key[2], key[3]) & (self.memo.decisions.len() - 1);
        let (known, mut result) = self.memo.decisions[slot];
        if known != key {
            if self.diagram.halted() {
                return Edge::INFINITE;
            }
            result = self.split(yes, no, touches);
            if !self.diagram.halted() {
                self.remember(key, result);
            }
        }
        result.plus(base)
    }

    #[inline]
    fn remember(&mut self, key: [u32; 4], result: Edge) {
        let decisions = &mut self.memo.decisions;
        if decisions.len() < self.diagram.len() / 2 {
            decisions.extend_from_within(..);
        }
        let slot = hash(key[0], key[1], key[2], key[3]) & (decisions.len() - 1);
        decisions[slot] = (key, result);
        self.diagram.count(1);
    }

    fn split(&mut self, yes: Edge, no: Edge, mut touches: Range<usize>) -> Edge {
        let touch = self.plan.touches.items()[touches.start];
        let level = touch
            .level
            .min(self.diagram.node(yes.node).level)
            .min(self.diagram.node(no.node).level);
        let (mut yes, mut no) =
            (self.diagram.cofactors(yes, level), self.diagram.cofactors(no, level));
        if level == touch.level {
            (yes, no) = (touched(yes, touch, true), touched(no, touch, false));
            touches.start += 1;
            if touch.closes {
                return self.decide(yes.1, no.1, touches);
            }
        }
        let low = self.decide(yes.0, no.0, touches.clone());
        let high = self.decide(yes.1, no.1, touches);
        self.diagram.branch(level, low, high)
    }
}

/// The cofactors at a touched clause once the step's choice has `value`.
#[inline]
fn touched((low, high): (Edge, Edge), touch: Touch, value: bool) -> (Edge, Edge) {
    match (touch.met_by == value, touch.opens) {
        (true, _) => (low, low),
        (false, true) => (low, Edge::INFINITE),
        (false, false) => (low, high),
    }
}

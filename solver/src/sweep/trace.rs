//! Recovers a best assignment by walking back through the passes.

use super::diagram::{Edge, Node, NodeId};
use super::plan::{MOST_TOUCHED, Plan};
use crate::model::Level;
use rustc_hash::FxHashMap;
use std::ops::Range;

const INFINITE: i32 = i32::MAX;

/// The later part of a best assignment, and what it asks of the earlier part.
pub(super) struct Trace {
    pub values: Vec<bool>,
    /// By level: the open clauses that the earlier steps must meet.
    demanded: Vec<bool>,
}

impl Trace {
    /// Starts after the last step, where the clauses of some levels must be met. Among equally good
    /// values, those in `preferred` are kept.
    pub fn new(plan: &Plan, demands: &[Level], preferred: Vec<bool>) -> Self {
        let mut demanded = vec![false; plan.levels];
        demands.iter().for_each(|&level| demanded[level as usize] = true);
        Self { values: preferred, demanded }
    }

    /// Decides the steps of a pass, given the diagram before it. Returns the number of states visited.
    pub fn undo(&mut self, plan: &Plan, steps: Range<usize>, nodes: &[Node], root: NodeId) -> u64 {
        let mut levels: Vec<Level> =
            steps.clone().flat_map(|step| &plan.touches[step]).map(|t| t.level).collect();
        levels.sort_unstable();
        levels.dedup();
        let bit = |level: Level| {
            levels.partition_point(|&other| other < level).min(MOST_TOUCHED - 1) as u8
        };
        let mut walk = Walk {
            plan,
            nodes,
            first: steps.start,
            bits: steps
                .clone()
                .flat_map(|step| &plan.touches[step])
                .map(|touch| bit(touch.level))
                .collect(),
            passed: steps.clone().map(|step| bit(plan.tops[step])).collect(),
            demanded: &mut self.demanded,
            changes: Vec::new(),
            changed: 0,
            memo: FxHashMap::default(),
        };
        let mut node = root;
        for step in steps.clone().rev() {
            let value = &mut self.values[plan.order[step].index()];
            let edge = walk.descend(Edge { node, weight: 0 }, plan.tops[step]);
            *value ^= walk.cost_with(step, *value, edge) > walk.cost_with(step, !*value, edge);
            walk.take(step, *value);
            node = edge.node;
        }
        (walk.memo.len() + steps.len() + 1) as u64
    }
}

/// A shortest path down the diagram that decides a pass's steps, last first, as it reaches them.
struct Walk<'a> {
    plan: &'a Plan,
    nodes: &'a [Node],
    first: usize,
    /// For each touch of the pass, its clause's bit in `changed`.
    bits: Vec<u8>,
    /// For each step, how many of those bits lie above its top.
    passed: Vec<u8>,
    demanded: &'a mut [bool],
    changes: Vec<Level>,
    /// The demands that differ from those after the pass.
    changed: u128,
    memo: FxHashMap<(u32, NodeId, u128), i32>,
}

impl Walk<'_> {
    /// Follows the demands down to `level`.
    fn descend(&self, mut edge: Edge, level: Level) -> Edge {
        loop {
            let node = self.nodes[edge.node as usize];
            if node.level >= level {
                return edge;
            }
            edge = if self.demanded[node.level as usize] {
                node.high.plus(edge.weight)
            } else {
                Edge { node: node.low, ..edge }
            };
        }
    }

    /// Passes on the demands that this value leaves; false if it leaves one that nothing can meet.
    fn take(&mut self, step: usize, value: bool) -> bool {
        let offset = self.plan.touches.span(step).start - self.plan.touches.span(self.first).start;
        for (touch, bit) in self.plan.touches[step].iter().zip(&self.bits[offset..]) {
            let demanded = &mut self.demanded[touch.level as usize];
            let still = (*demanded || touch.closes) && touch.met_by != value;
            if still && touch.opens {
                return false;
            }
            if std::mem::replace(demanded, still) != still {
                self.changes.push(touch.level);
                self.changed ^= 1 << bit;
            }
        }
        true
    }

    /// The least cost of all steps up to `step`, if that one takes `value`.
    fn cost_with(&mut self, step: usize, value: bool, edge: Edge) -> i32 {
        let (changes, changed) = (self.changes.len(), self.changed);
        let cost = if self.take(step, value) { self.cost_before(step, edge) } else { INFINITE };
        for level in self.changes.drain(changes..) {
            self.demanded[level as usize] ^= true;
        }
        self.changed = changed;
        cost.saturating_add(self.plan.costs[step] * i32::from(value))
    }

    fn cost_before(&mut self, step: usize, edge: Edge) -> i32 {
        let edge = self
            .descend(edge, if step == self.first { Level::MAX } else { self.plan.tops[step - 1] });
        if edge.is_infinite() {
            return INFINITE;
        }
        if step == self.first {
            return edge.weight;
        }
        let key = (step as u32, edge.node, self.changed >> self.passed[step - 1 - self.first]);
        let rest = self.memo.get(&key).copied().unwrap_or_else(|| {
            let from = Edge { weight: 0, ..edge };
            let rest =
                self.cost_with(step - 1, false, from).min(self.cost_with(step - 1, true, from));
            self.memo.insert(key, rest);
            rest
        });
        rest.saturating_add(edge.weight)
    }
}

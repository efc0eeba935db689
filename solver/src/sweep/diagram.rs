//! Reduced, edge-valued binary decision diagrams of monotone cost functions.
//!
//! A level stands for an open clause, and its high edge for "this clause must be met already".
//! Demanding more never costs less, so each node is normalized to cost 0 on its all-low path and
//! only the high edge carries a weight.

use crate::SETTINGS;
use crate::budget::Work;
use crate::model::Level;

/// Bytes per node: itself, and its share of the tables at their emptiest.
const BYTES_PER_NODE: usize = 88;
const SMALLEST_TABLE: usize = 1 << 8;

pub(super) type NodeId = u32;

/// The function that is infinite everywhere.
const NEVER: NodeId = 0;
/// The function that is 0 everywhere.
const ZERO: NodeId = 1;

/// A node's function plus a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Edge {
    pub node: NodeId,
    pub weight: i32,
}

impl Edge {
    pub const INFINITE: Self = Self { node: NEVER, weight: 0 };
    pub const FREE: Self = Self { node: ZERO, weight: 0 };

    #[inline]
    pub fn is_infinite(self) -> bool {
        self.node == NEVER
    }

    #[inline]
    pub fn plus(self, weight: i32) -> Self {
        Self { node: self.node, weight: if self.is_infinite() { 0 } else { self.weight + weight } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub level: Level,
    pub low: NodeId,
    pub high: Edge,
    /// The function's largest value.
    range: i32,
}

impl Node {
    /// The same node `shift` levels further down, in wrapping arithmetic.
    pub fn shifted(self, shift: Level) -> Self {
        Self {
            level: if self.level == Level::MAX {
                self.level
            } else {
                self.level.wrapping_add(shift)
            },
            ..self
        }
    }
}

const TERMINALS: [Node; 2] = [
    Node { level: Level::MAX, low: NEVER, high: Edge::INFINITE, range: i32::MAX },
    Node { level: Level::MAX, low: ZERO, high: Edge::FREE, range: 0 },
];

#[inline]
pub(super) fn hash(a: u32, b: u32, c: u32, d: u32) -> usize {
    let (left, right) = (u64::from(a) << 32 | u64::from(b), u64::from(c) << 32 | u64::from(d));
    let mixed = left.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29) ^ right;
    (mixed.wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32) as usize
}

/// A store of shared nodes.
///
/// When its allowance of work or nodes is spent it *halts*: operations then unwind with meaningless
/// results and memoize nothing, so that the same call can be made again later and pick up its work.
pub(super) struct Diagram {
    nodes: Vec<Node>,
    /// Open addressing over `nodes`; `NEVER` marks a free slot.
    unique: Vec<NodeId>,
    /// A lossy memo of `least`: both operands, the offset, the result.
    minima: Vec<[u32; 4]>,
    /// How many results went into `minima` since the last load.
    memoized: usize,
    operations: u64,
    operation_limit: u64,
    node_limit: usize,
    memo_limit: usize,
}

impl Diagram {
    pub fn new() -> Self {
        let mut diagram = Self {
            nodes: TERMINALS.to_vec(),
            unique: Vec::new(),
            minima: vec![[0; 4]; SMALLEST_TABLE],
            memoized: 0,
            operations: 0,
            operation_limit: 0,
            node_limit: 0,
            memo_limit: 0,
        };
        diagram.index(SMALLEST_TABLE);
        diagram
    }

    /// Replaces all nodes by those of an [`Self::extract`].
    pub fn load(&mut self, nodes: &[Node]) {
        // Tables keep the size that the last nodes needed, as the next ones will need about as much.
        let slots = (2 * self.nodes.len().max(nodes.len())).next_power_of_two().max(SMALLEST_TABLE);
        self.nodes.clear();
        self.nodes.extend_from_slice(nodes);
        let memos = (self.memoized / SETTINGS.results_per_memo)
            .next_power_of_two()
            .clamp(SMALLEST_TABLE, self.minima.len().max(SMALLEST_TABLE));
        self.minima.clear();
        self.minima.resize(memos, [0; 4]);
        self.memoized = 0;
        self.index(slots);
    }

    /// Copies out the nodes that the root reaches, and renames the root to match.
    pub fn extract(&mut self, root: &mut Edge) -> Vec<Node> {
        fn copy(id: NodeId, from: &[Node], to: &mut Vec<Node>, names: &mut [NodeId]) -> NodeId {
            if id > ZERO && names[id as usize] == NEVER {
                let mut node = from[id as usize];
                node.low = copy(node.low, from, to, names);
                node.high.node = copy(node.high.node, from, to, names);
                names[id as usize] = to.len() as NodeId;
                to.push(node);
            }
            names[id as usize]
        }
        let (mut kept, mut names) = (TERMINALS.to_vec(), vec![NEVER; self.nodes.len()]);
        names[ZERO as usize] = ZERO;
        root.node = copy(root.node, &self.nodes, &mut kept, &mut names);
        self.operations += kept.len() as u64 / 2;
        kept
    }

    fn index(&mut self, slots: usize) {
        self.unique.clear();
        self.unique.resize(slots, NEVER);
        for (id, node) in self.nodes.iter().enumerate().skip(TERMINALS.len()) {
            let mut slot = hash(node.level, node.low, node.high.node, node.high.weight as u32);
            while self.unique[slot & (slots - 1)] != NEVER {
                slot += 1;
            }
            self.unique[slot & (slots - 1)] = id as NodeId;
        }
    }

    /// Allows `work` more work, and `bytes` in all.
    pub fn allow(&mut self, work: Work, bytes: usize) {
        self.operation_limit = self.operations + work / SETTINGS.work_per_operation + 1;
        // The memo may double while it holds less than a fifth of the memory.
        self.memo_limit = bytes / 5 / size_of::<[u32; 4]>();
        self.node_limit = ((bytes / 5 * 3).min(bytes.saturating_sub(self.memo_bytes()))
            / BYTES_PER_NODE)
            .min(1 << 30);
    }

    #[inline]
    pub fn halted(&self) -> bool {
        self.operations >= self.operation_limit
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= self.node_limit
    }

    #[inline]
    pub fn count(&mut self, operations: u64) {
        self.operations += operations;
    }

    pub fn work(&self) -> Work {
        self.operations * SETTINGS.work_per_operation
    }

    pub fn bytes(&self) -> usize {
        self.unique.len() / 4 * BYTES_PER_NODE + self.memo_bytes()
    }

    fn memo_bytes(&self) -> usize {
        self.minima.capacity() * size_of::<[u32; 4]>()
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    /// The function with the clause of `level` not demanded, and demanded.
    #[inline]
    pub fn cofactors(&self, edge: Edge, level: Level) -> (Edge, Edge) {
        let node = self.node(edge.node);
        if node.level == level {
            (Edge { node: node.low, weight: edge.weight }, node.high.plus(edge.weight))
        } else {
            (edge, edge)
        }
    }

    /// The function with these two cofactors; `high` is nowhere below `low`.
    #[inline]
    pub fn branch(&mut self, level: Level, low: Edge, high: Edge) -> Edge {
        if low == high || self.halted() {
            return low;
        }
        Edge { node: self.intern(level, low.node, high.plus(-low.weight)), weight: low.weight }
    }

    #[inline]
    fn intern(&mut self, level: Level, low: NodeId, high: Edge) -> NodeId {
        let mask = self.unique.len() - 1;
        let mut slot = hash(level, low, high.node, high.weight as u32) & mask;
        while self.unique[slot] != NEVER {
            let node = self.node(self.unique[slot]);
            if node.low == low && node.high == high && node.level == level {
                return self.unique[slot];
            }
            slot = (slot + 1) & mask;
        }
        let id = self.nodes.len() as NodeId;
        let range = self.node(high.node).range.saturating_add(high.weight);
        self.nodes.push(Node { level, low, high, range });
        self.unique[slot] = id;
        if self.is_full() {
            self.operation_limit = 0;
        } else if 2 * self.nodes.len() > mask {
            self.index(2 * (mask + 1));
        }
        id
    }

    /// The pointwise minimum.
    #[inline]
    pub fn min(&mut self, a: Edge, b: Edge) -> Edge {
        if a.is_infinite() || b.is_infinite() {
            return if a.is_infinite() { b } else { a };
        }
        let (a, b) = if (a.weight, a.node) <= (b.weight, b.node) { (a, b) } else { (b, a) };
        Edge { node: self.least(a.node, b.node, b.weight - a.weight), weight: a.weight }
    }

    /// The minimum of `a` and `b + offset`, for an offset that is not negative.
    #[inline]
    fn least(&mut self, a: NodeId, b: NodeId, offset: i32) -> NodeId {
        if a == b || offset >= self.node(a).range {
            return a;
        }
        let key = hash(a, b, offset as u32, 0);
        match self.minima[key & (self.minima.len() - 1)] {
            [x, y, z, known] if [x, y, z] == [a, b, offset as u32] => known,
            _ => self.compute_least(a, b, offset, key),
        }
    }

    fn compute_least(&mut self, a: NodeId, b: NodeId, offset: i32, key: usize) -> NodeId {
        if self.halted() {
            return a;
        }
        let level = self.node(a).level.min(self.node(b).level);
        let (a_low, a_high) = self.cofactors(Edge { node: a, weight: 0 }, level);
        let (b_low, b_high) = self.cofactors(Edge { node: b, weight: offset }, level);
        let low = Edge { node: self.least(a_low.node, b_low.node, offset), weight: 0 };
        let high = self.min(a_high, b_high);
        let result =
            if (low, high) == (a_low, a_high) { a } else { self.branch(level, low, high).node };
        if !self.halted() {
            self.memoized += 1;
            if self.memoized > self.minima.len() * SETTINGS.results_per_memo
                && self.minima.len() < self.memo_limit
            {
                // Each entry is then in its right slot in one half or the other.
                self.minima.extend_from_within(..);
            }
            let slot = key & (self.minima.len() - 1);
            self.minima[slot] = [a, b, offset as u32, result];
            self.operations += 1;
        }
        result
    }
}

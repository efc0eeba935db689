//! The diagram between passes, kept for the way back and for skipping passes that repeat.

use super::diagram::{Edge, Node, NodeId};
use super::plan::Plan;
use crate::model::{Cost, Level};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::Arc;

/// The diagram before a pass.
pub(super) struct Checkpoint {
    pub pass: usize,
    pub root: NodeId,
    /// The cost of the cheapest state, which the diagram's weights count from.
    pub offset: Cost,
    /// Shared with the checkpoint that this one repeats, if any. Levels are `shift` off.
    nodes: Arc<[Node]>,
    shift: Level,
}

impl Checkpoint {
    pub fn new(pass: usize, nodes: Vec<Node>, root: Edge, offset: Cost) -> Self {
        let offset = offset + Cost::from(root.weight);
        Self { pass, root: root.node, offset, nodes: nodes.into(), shift: 0 }
    }

    /// The highest finite cost of a state, above the offset.
    pub fn highest_cost(&self) -> Cost {
        let mut highest = vec![0; self.nodes.len()];
        let of = |edge: Edge, all: &[Cost]| all[edge.node as usize] + Cost::from(edge.weight);
        for (id, node) in self.nodes.iter().enumerate() {
            highest[id] = highest[node.low as usize].max(of(node.high, &highest));
        }
        highest[self.root as usize]
    }

    pub fn nodes(&self) -> Cow<'_, [Node]> {
        if self.shift == 0 {
            Cow::Borrowed(&self.nodes)
        } else {
            self.nodes.iter().map(|node| node.shifted(self.shift)).collect()
        }
    }

    /// Its memory, if it shares no nodes.
    pub fn bytes(&self) -> usize {
        2 * size_of::<Self>() + size_of_val(&*self.nodes)
    }

    fn is_shifted(&self, earlier: &Self, shift: Level) -> bool {
        let shift = earlier.shift.wrapping_add(shift).wrapping_sub(self.shift);
        shift == 0 && Arc::ptr_eq(&self.nodes, &earlier.nodes)
            || earlier.nodes.iter().map(|node| node.shifted(shift)).eq(self.nodes.iter().copied())
    }
}

/// A stack of checkpoints by pass. Inner ones are dropped to save memory, and made again when needed.
pub(super) struct Checkpoints {
    stack: Vec<Checkpoint>,
    bytes: usize,
    /// The latest pass that began with a diagram of this many nodes and had this many touches.
    alike: FxHashMap<(usize, usize), usize>,
}

impl Checkpoints {
    pub fn new(first: Checkpoint) -> Self {
        Self { bytes: first.bytes(), stack: vec![first], alike: FxHashMap::default() }
    }

    pub fn last(&self) -> &Checkpoint {
        self.stack.last().expect("the first checkpoint stays to the end")
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// A checkpoint's memory, less the nodes that another holds too.
    fn own_bytes(checkpoint: &Checkpoint) -> usize {
        checkpoint.bytes()
            - if Arc::strong_count(&checkpoint.nodes) > 1 {
                size_of_val(&*checkpoint.nodes)
            } else {
                0
            }
    }

    pub fn push(&mut self, checkpoint: Checkpoint) {
        self.bytes += Self::own_bytes(&checkpoint);
        self.stack.push(checkpoint);
    }

    pub fn pop(&mut self) {
        self.bytes -= self.stack.pop().as_ref().map_or(0, Self::own_bytes);
    }

    /// Drops inner checkpoints, those nearest to their neighbors first, until the rest fit in `bytes`.
    pub fn thin(&mut self, bytes: usize) {
        while self.bytes > bytes && self.stack.len() > 2 {
            let gaps: Vec<usize> =
                self.stack.windows(3).map(|around| around[2].pass - around[0].pass).collect();
            let narrowest = gaps.iter().copied().min().unwrap_or(0);
            let mut dropped = false;
            for (place, checkpoint) in std::mem::take(&mut self.stack).into_iter().enumerate() {
                dropped = !dropped
                    && gaps.get(place.wrapping_sub(1)).is_some_and(|&gap| gap < 2 * narrowest);
                if dropped {
                    self.bytes -= Self::own_bytes(&checkpoint);
                } else {
                    self.stack.push(checkpoint);
                }
            }
        }
    }

    /// The next checkpoint, if an earlier pass did the same steps to the same diagram, only further
    /// back on the grid. Along a uniform strip the diagram soon falls into such a cycle.
    pub fn repeat(&mut self, plan: &Plan) -> Option<Checkpoint> {
        let last = self.stack.last()?;
        let earlier_pass =
            self.alike.insert((last.nodes.len(), plan.touches_of(last.pass).len()), last.pass)?;
        let place =
            self.stack.binary_search_by_key(&earlier_pass, |checkpoint| checkpoint.pass).ok()?;
        let (earlier, after) = (
            &self.stack[place],
            self.stack.get(place + 1).filter(|after| after.pass == earlier_pass + 1)?,
        );
        let shift = plan.shift_between(earlier_pass, last.pass)?;
        (last.root == earlier.root && last.is_shifted(earlier, shift)).then(|| Checkpoint {
            pass: last.pass + 1,
            root: after.root,
            offset: last.offset + after.offset - earlier.offset,
            nodes: after.nodes.clone(),
            shift: after.shift.wrapping_add(shift),
        })
    }
}

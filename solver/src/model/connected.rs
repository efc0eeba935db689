//! A set of nodes that must hold together, and the groups that it falls into under an assignment.

use crate::lists::Lists;
use crate::model::{Literal, Position};
use rustc_hash::FxHashMap;

/// A place that a connected set may include.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    /// Where it lies. That guides the solver and never changes the optimum.
    pub position: Position,
    /// The node is in the set if this holds. `None` if it always is.
    pub member: Option<Literal>,
}

impl Node {
    #[inline]
    pub(crate) fn is_in(&self, values: &[bool]) -> bool {
        self.member.is_none_or(|member| member.holds(values))
    }
}

/// The nodes that are in the set form one group, or there are none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Connected {
    pub nodes: Vec<Node>,
    /// Each node's neighbors, sorted, without itself.
    pub links: Lists<u32>,
}

impl Connected {
    pub fn new(nodes: Vec<Node>, links: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let both_ways = links.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let mut pairs: Vec<_> =
            both_ways.filter(|(a, b)| a != b).map(|(a, b)| (a as u32, b as u32)).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let links = Lists::group(nodes.len(), pairs.iter().map(|&(a, b)| (a as usize, b)));
        Self { nodes, links }
    }

    /// The set that is left when some nodes are fixed. Each list in `hubs` holds fixed members that
    /// are connected, and shrinks to one node, a *hub*. The `open` nodes follow, ordered by their new
    /// literals. All other nodes are dropped.
    pub fn contract(&self, hubs: &Lists<u32>, mut open: Vec<(Literal, u32)>) -> Self {
        let (mut nodes, mut numbers) = (Vec::new(), FxHashMap::default());
        for hub in hubs.iter() {
            numbers.extend(hub.iter().map(|&node| (node, nodes.len())));
            nodes.push(Node { member: None, ..self.nodes[hub[0] as usize] });
        }
        open.sort_unstable();
        for &(member, node) in &open {
            numbers.insert(node, nodes.len());
            nodes.push(Node { member: Some(member), ..self.nodes[node as usize] });
        }
        let links = open.iter().zip(hubs.len()..).flat_map(|(&(_, node), number)| {
            let neighbors = self.links[node as usize].iter().filter_map(|other| numbers.get(other));
            neighbors.filter(move |&&other| other < number).map(move |&other| (number, other))
        });
        Self::new(nodes, links)
    }

    /// The literals of the nodes that are not always members, each with its node.
    pub fn literals(&self) -> impl Iterator<Item = (Literal, u32)> + Clone {
        self.nodes.iter().zip(0..).filter_map(|(node, number)| Some((node.member?, number)))
    }

    /// The number of hubs of a contracted set.
    pub fn hubs(&self) -> usize {
        self.nodes.partition_point(|node| node.member.is_none())
    }

    pub fn are_linked(&self, node: u32, other: u32) -> bool {
        self.links[node as usize].binary_search(&other).is_ok()
    }

    /// The groups that the nodes which pass a test fall into.
    pub fn groups(&self, is_in: impl Fn(usize) -> bool) -> Lists<u32> {
        let mut unseen: Vec<bool> = (0..self.nodes.len()).map(is_in).collect();
        let (mut groups, mut group) = (Lists::default(), Vec::new());
        for first in 0..unseen.len() {
            if !std::mem::take(&mut unseen[first]) {
                continue;
            }
            group.push(first as u32);
            let mut next = 0;
            while let Some(&node) = group.get(next) {
                let around = self.links[node as usize].iter();
                group.extend(around.filter(|&&other| std::mem::take(&mut unseen[other as usize])));
                next += 1;
            }
            groups.push(group.drain(..));
        }
        groups
    }

    pub fn holds(&self, values: &[bool]) -> bool {
        self.groups(|node| self.nodes[node].is_in(values)).len() <= 1
    }
}

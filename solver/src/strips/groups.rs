//! The part of a state that says which members of a connected set are in one group so far.
//!
//! A node has a place in the state from its own step to that of its last neighbor. The place holds
//! 0 for a node that is not a member, and else the name of its group. A group is named after the
//! place of its member that stays longest. So equal states are equal bytes, and a group is cut off
//! from all that follows just when that member leaves.

use crate::lists::Lists;
use crate::model::{Connected, Literal};

/// The bytes before the places: how many groups there are, and whether one has been left behind.
const GROUPS: usize = 0;
const CLOSED: usize = 1;
const FIRST_PLACE: usize = 2;

/// A node that a step decides.
#[derive(Clone)]
struct Arrival {
    member: Literal,
    place: u8,
    /// The places of its earlier neighbors.
    neighbors: Vec<u8>,
    /// The step after which it leaves, and its number, which breaks ties.
    stay: (usize, usize),
}

/// Follows one connected set through the steps.
#[derive(Clone)]
pub(super) struct Groups {
    /// By step.
    arrivals: Vec<Vec<Arrival>>,
    departures: Lists<u8>,
    /// By place: the stay of the node that is there now.
    stays: [(usize, usize); 256],
    /// The state before the first step.
    pub start: Vec<u8>,
}

impl Groups {
    /// `None` if too many nodes are at the front at once.
    pub fn new(set: &Connected, steps: usize) -> Option<Self> {
        let step_of = |node: usize| set.nodes[node].member.map_or(0, Literal::index);
        assert!(set.nodes.is_sorted_by_key(|node| node.member), "the set is contracted");
        let last =
            |node: usize| step_of(set.links[node].last().map_or(node, |&n| node.max(n as usize)));
        let leaving = Lists::group(steps, (0..set.nodes.len()).map(|node| (last(node), node)));
        let mut free: Vec<u8> = (FIRST_PLACE as u8..=u8::MAX).rev().collect();
        let mut place_of = Vec::new();
        let mut groups = Self {
            arrivals: Vec::new(),
            departures: Lists::default(),
            stays: [(0, 0); 256],
            start: vec![0; FIRST_PLACE],
        };
        for step in 0..steps {
            let mut arrivals = Vec::new();
            for node in (place_of.len()..set.nodes.len()).take_while(|&node| step_of(node) == step)
            {
                let (place, stay) = (free.pop()?, (last(node), node));
                place_of.push(place);
                let Some(member) = set.nodes[node].member else {
                    groups.start.push(place);
                    groups.start[GROUPS] += 1;
                    groups.stays[usize::from(place)] = stay;
                    continue;
                };
                let earlier =
                    set.links[node].iter().filter_map(|&other| place_of.get(other as usize));
                arrivals.push(Arrival {
                    member,
                    place,
                    neighbors: earlier.copied().collect(),
                    stay,
                });
            }
            groups.arrivals.push(arrivals);
            groups.departures.push(leaving[step].iter().map(|&node| place_of[node]));
            free.extend(&groups.departures[step]);
        }
        groups.start.resize(place_of.iter().max().map_or(FIRST_PLACE, |&p| usize::from(p) + 1), 0);
        Some(groups)
    }

    /// Call it once before each step.
    pub fn prepare(&mut self, step: usize) {
        self.arrivals[step].iter().for_each(|node| self.stays[usize::from(node.place)] = node.stay);
    }

    /// Takes a state through a step, and returns how many more groups it has. `None` if they can
    /// no longer become one.
    #[inline]
    pub fn advance(&self, state: &mut [u8], step: usize, value: bool) -> Option<i64> {
        let before = state[GROUPS];
        for node in self.arrivals[step].iter().filter(|node| node.member.value() == value) {
            if state[CLOSED] != 0 {
                return None;
            }
            let mut name = node.place;
            state[usize::from(name)] = name;
            state[GROUPS] += 1;
            for &neighbor in &node.neighbors {
                let mut other = state[usize::from(neighbor)];
                if other == 0 || other == name {
                    continue;
                } else if self.stays[usize::from(other)] > self.stays[usize::from(name)] {
                    std::mem::swap(&mut name, &mut other);
                }
                state[FIRST_PLACE..]
                    .iter_mut()
                    .for_each(|l| *l = if *l == other { name } else { *l });
                state[GROUPS] -= 1;
            }
        }
        for &place in &self.departures[step] {
            if std::mem::take(&mut state[usize::from(place)]) == place {
                if state[GROUPS] > 1 {
                    return None;
                }
                state[CLOSED] = 1;
            }
        }
        Some(i64::from(state[GROUPS]) - i64::from(before))
    }
}

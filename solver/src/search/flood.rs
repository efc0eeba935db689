//! Whether a set is still connected after a few nodes have come or gone.
//!
//! It is if the new members and the members beside the lost ones can all reach each other. A flood
//! starts from each of them at once, and floods merge where they meet. So the work is that of the
//! shortest detour, or of the smallest part that is cut off (Even and Shiloach, 1981).

use crate::lists::Lists;
use crate::model::Connected;

#[derive(PartialEq, Eq)]
pub(super) enum Verdict {
    Whole,
    /// The flood with this number is cut off.
    Split(usize),
    /// It would take too long to tell.
    Unknown,
}

/// Breadth-first searches from several nodes at once.
#[derive(Default)]
pub(super) struct Floods {
    /// By node: the flood that reached it, plus 1.
    reached: Vec<u32>,
    /// The nodes that were reached, and how many of them have been expanded.
    queue: Vec<u32>,
    next: usize,
    /// By flood: the one that it has merged into, and its number of nodes to expand.
    floods: Vec<(u32, u32)>,
    /// How many have neither merged nor run dry. An old group that no flood can reach counts too.
    active: usize,
    /// Links that were followed.
    pub steps: usize,
}

impl Floods {
    pub fn reset(&mut self, set: &Connected) {
        self.queue.drain(..).for_each(|node| self.reached[node as usize] = 0);
        self.reached.resize(self.reached.len().max(set.nodes.len()), 0);
        self.floods.clear();
        (self.next, self.active) = (0, 0);
    }

    /// Starts a flood from a node, unless one has reached it.
    pub fn begin(&mut self, node: u32) {
        if self.reached[node as usize] == 0 {
            self.floods.push((self.floods.len() as u32, 1));
            self.reached[node as usize] = self.floods.len() as u32;
            self.queue.push(node);
            self.active += 1;
        }
    }

    #[inline]
    pub fn flood_of(&mut self, node: u32) -> Option<usize> {
        let mut flood = (self.reached[node as usize] as usize).checked_sub(1)?;
        while self.floods[flood].0 as usize != flood {
            flood = self.floods[flood].0 as usize;
        }
        self.reached[node as usize] = flood as u32 + 1;
        Some(flood)
    }

    /// Lists the nodes of a flood, the nearest to its start first.
    pub fn list(&mut self, flood: usize, nodes: &mut Vec<u32>) {
        nodes.clear();
        for place in 0..self.queue.len() {
            let node = self.queue[place];
            nodes.extend((self.flood_of(node) == Some(flood)).then_some(node));
        }
    }

    /// Goes on until one flood is left, one runs dry, or `steps` reaches `most`.
    pub fn spread(&mut self, set: &Connected, is_in: impl Fn(u32) -> bool, most: usize) -> Verdict {
        while self.active > 1 {
            let node = self.queue[self.next];
            let Some(own) = self.flood_of(node).filter(|_| self.steps < most) else {
                return Verdict::Unknown;
            };
            self.steps += set.links[node as usize].len() + 4;
            for &other in set.links[node as usize].iter().filter(|&&other| is_in(other)) {
                match self.flood_of(other) {
                    None => {
                        self.reached[other as usize] = own as u32 + 1;
                        self.floods[own].1 += 1;
                        self.queue.push(other);
                    }
                    Some(met) if met != own => {
                        self.floods[own].1 += self.floods[met].1;
                        self.floods[met].0 = own as u32;
                        self.active -= 1;
                    }
                    Some(_) => {}
                }
            }
            self.next += 1;
            self.floods[own].1 -= 1;
            if self.floods[own].1 == 0 && self.active > 1 {
                self.active -= 1;
                return Verdict::Split(own);
            }
        }
        Verdict::Whole
    }
}

/// The members of one set under an assignment.
pub(super) struct Members {
    /// By choice.
    pub nodes: Lists<u32>,
    /// By node.
    pub is_in: Vec<bool>,
    count: usize,
    /// The nodes that have come or gone since the set was last connected.
    pub changed: Vec<u32>,
    pub floods: Floods,
}

impl Members {
    pub fn new(set: &Connected, values: &[bool]) -> Self {
        let is_in: Vec<bool> = set.nodes.iter().map(|node| node.is_in(values)).collect();
        Self {
            nodes: Lists::group(values.len(), set.literals().map(|(own, n)| (own.index(), n))),
            count: is_in.iter().filter(|&&is_in| is_in).count(),
            is_in,
            changed: Vec::new(),
            floods: Floods::default(),
        }
    }

    pub fn flip(&mut self, choice: usize) {
        for &node in &self.nodes[choice] {
            self.is_in[node as usize] ^= true;
            self.count = if self.is_in[node as usize] { self.count + 1 } else { self.count - 1 };
            self.changed.push(node);
        }
    }

    /// Follows about `steps` links at most. Each node may have changed once.
    pub fn check(&mut self, set: &Connected, steps: usize) -> Verdict {
        let Self { is_in, changed, floods, .. } = self;
        let is_in = |node: u32| is_in[node as usize];
        let around = |&node: &u32| set.links[node as usize].iter().copied().filter(|&n| is_in(n));
        let (added, lost) =
            (changed.iter().filter(|&&n| is_in(n)), changed.iter().filter(|&&n| !is_in(n)));
        floods.reset(set);
        added.clone().for_each(|&node| floods.begin(node));
        let new = floods.active;
        floods.steps += lost.clone().map(|&node| set.links[node as usize].len()).sum::<usize>();
        lost.flat_map(around).for_each(|node| floods.begin(node));
        if floods.active == new && (1..self.count).contains(&new) {
            // The new members must reach an old one too.
            match added.flat_map(around).find(|&node| floods.reached[node as usize] == 0) {
                Some(old) => floods.begin(old),
                None => floods.active += 1,
            }
        }
        floods.spread(set, is_in, floods.steps.saturating_add(steps))
    }
}

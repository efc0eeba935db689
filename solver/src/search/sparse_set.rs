//! A sparse set (Briggs and Torczon, 1993): small numbers, with constant-time insertion, removal and
//! random choice.

use super::random::{below, pick};
use fastrand::Rng;

pub(super) struct SparseSet {
    members: Vec<u32>,
    places: Vec<u32>,
}

impl SparseSet {
    /// The numbers below `count` that pass a test.
    pub fn of(count: usize, belongs: impl Fn(usize) -> bool) -> Self {
        let mut set = Self { members: Vec::new(), places: vec![0; count] };
        (0..count).filter(|&number| belongs(number)).for_each(|number| set.insert(number));
        set
    }

    pub fn members(&self) -> &[u32] {
        &self.members
    }

    #[inline]
    pub fn insert(&mut self, absent: usize) {
        self.places[absent] = self.members.len() as u32;
        self.members.push(absent as u32);
    }

    #[inline]
    pub fn remove(&mut self, present: usize) {
        let place = self.places[present];
        self.places[self.members[self.members.len() - 1] as usize] = place;
        self.members.swap_remove(place as usize);
    }

    /// Up to `count` members that follow a random one, as two runs.
    #[inline]
    pub fn sample(&self, count: usize, rng: &mut Rng) -> [&[u32]; 2] {
        let (head, tail) = self.members.split_at(below(self.members.len(), rng));
        let from_tail = count.min(tail.len());
        [&tail[..from_tail], &head[..(count - from_tail).min(head.len())]]
    }

    #[inline]
    pub fn pick(&self, rng: &mut Rng) -> Option<usize> {
        pick(&self.members, rng).map(|member| member as usize)
    }
}

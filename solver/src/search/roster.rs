//! A set of small numbers with constant-time insertion, removal and random choice.

use fastrand::Rng;

pub(super) struct Roster {
    members: Vec<u32>,
    places: Vec<u32>,
}

impl Roster {
    /// The numbers below `count` that pass a test.
    pub fn of(count: usize, belongs: impl Fn(usize) -> bool) -> Self {
        let mut roster = Self { members: Vec::new(), places: vec![0; count] };
        (0..count).filter(|&number| belongs(number)).for_each(|number| roster.insert(number));
        roster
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

    #[inline]
    pub fn pick(&self, rng: &mut Rng) -> Option<usize> {
        pick(&self.members, rng).map(|member| member as usize)
    }
}

/// A random item. The slight bias of skipping rejection is of no account in a search.
#[inline]
pub(super) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> Option<T> {
    items.get(((rng.u64(..) >> 32) * items.len() as u64 >> 32) as usize).copied()
}

/// A number from a range, each doubling equally likely. An empty range gives its start.
pub(super) fn between((low, high): (f64, f64), rng: &mut Rng) -> f64 {
    low * (high / low).max(1.0).powf(rng.f64())
}

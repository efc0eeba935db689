//! Random draws.

use fastrand::Rng;

/// A number below `count`, or 0. The slight bias of skipping rejection is of no account in a search.
#[inline]
pub(crate) fn below(count: usize, rng: &mut Rng) -> usize {
    (((rng.u64(..) >> 32) * count as u64) >> 32) as usize
}

#[inline]
pub(crate) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> Option<T> {
    items.get(below(items.len(), rng)).copied()
}

/// A number from a range, each doubling equally likely. An empty range gives its start.
pub(crate) fn between((low, high): (f64, f64), rng: &mut Rng) -> f64 {
    low * (high / low).max(1.0).powf(rng.f64())
}

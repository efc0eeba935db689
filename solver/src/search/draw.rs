//! Random draws.

use fastrand::Rng;

/// A random item. The slight bias of skipping rejection is of no account in a search.
#[inline]
pub(super) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> Option<T> {
    items.get((((rng.u64(..) >> 32) * items.len() as u64) >> 32) as usize).copied()
}

/// A number from a range, each doubling equally likely. An empty range gives its start.
pub(super) fn between((low, high): (f64, f64), rng: &mut Rng) -> f64 {
    low * (high / low).max(1.0).powf(rng.f64())
}

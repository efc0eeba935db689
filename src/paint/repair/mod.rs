//! The nearest picture that the brushes can paint: the fewest cells flipped.
//!
//! Ink that a fitting stroke reaches costs nothing and stays. The rest is stray: each such cell is
//! erased, or lies under a stroke whose blank cells become ink.

mod answer;
mod job;
mod offers;

pub use answer::Repair;
pub(crate) use answer::Repairing;

//! The cheapest set of yes/no choices that meets short, local clauses on a grid.
//!
//! This crate knows choices, clauses, limits and positions, and nothing about what they stand
//! for. It is the engine of the `gridwright` crate, whose API is the supported one.

mod bound;
mod budget;
mod direction;
mod lists;
mod model;
mod part;
mod presolve;
mod prices;
mod schedule;
mod search;
mod slots;
mod solve;
mod steps;
mod sweep;
#[cfg(test)]
mod tests;

pub use budget::{Budget, Stop, Stopwatch};
pub use model::{Choice, Cost, Literal, Model, Position, Solution};
pub use solve::{Hints, Outcome, Progress, solve};

/// Why taking a lock is expected to succeed.
const POISONED: &str = "no other thread has panicked";

//! The cheapest set of yes/no choices that meets short, local clauses on a grid.
//!
//! This crate knows choices, clauses, limits and positions, and nothing about what they stand
//! for. It is the engine of the `gridwright` crate, whose API is the supported one.

mod budget;
mod lists;
mod model;

pub use budget::{Budget, Stop, Stopwatch};
pub use model::{Choice, Cost, Literal, Model, Position, Solution};

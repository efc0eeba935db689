//! The best layout on a grid, with proof.

mod error;
mod grid;

pub use error::{Error, Place};
pub use grid::{Cell, Grid, Shape};

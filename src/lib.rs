//! The best layout on a grid, with proof.

mod error;
pub mod farm;
mod fault;
pub mod formats;
mod grid;
mod run;

pub use error::{Error, Place};
pub use fault::Fault;
pub use grid::{Cell, Grid, Shape};
pub use run::{Options, Progress, Report, Status, Stop, StopHandle};

//! The best layout on a grid, with proof.

pub mod contest;
mod error;
pub mod farm;
mod fault;
pub mod formats;
mod grid;
pub mod paint;
mod run;
pub mod unmatch;

pub use error::{Error, Place};
pub use fault::Fault;
pub use grid::{Cell, Grid, Shape};
pub use run::{Options, Progress, Report, Status, Stop, StopHandle};

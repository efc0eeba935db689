//! Tests of whole runs, and the models that all tests share. Each folder tests its own parts.

mod imports;
mod models;
mod runs;

pub(crate) use models::*;

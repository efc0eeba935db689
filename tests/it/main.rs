//! The integration tests, in one binary so that they link once.

mod farm;
mod formats;
mod support;

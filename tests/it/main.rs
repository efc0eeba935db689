//! The integration tests, in one binary so that they link once.

mod api;
mod contest;
mod farm;
mod formats;
#[cfg(feature = "cli")]
mod manual;
mod paint;
#[cfg(feature = "cli")]
mod puzzle_commands;
mod support;
mod unmatch;

//! The farm job.

mod rules;

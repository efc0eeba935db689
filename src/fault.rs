//! A rule that a user's own answer breaks.

use crate::Cell;
use std::fmt;

/// One broken rule, as a job's `check` finds it. It prints as `row R, column C: RULE`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Where it is broken, unless that is the answer as a whole.
    pub cell: Option<Cell>,
    /// What is wrong, in plain words.
    pub rule: String,
}

impl Fault {
    pub(crate) fn new(cell: Option<Cell>, rule: impl Into<String>) -> Self {
        Self { cell, rule: rule.into() }
    }

    pub(crate) fn at(cell: Cell, rule: impl Into<String>) -> Self {
        Self { cell: Some(cell), rule: rule.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cell {
            Some(cell) => write!(f, "{cell}: {}", self.rule),
            None => f.write_str(&self.rule),
        }
    }
}

//! A rule that a user's own answer breaks.

use crate::words::counted;
use crate::{Cell, Error, Place, Report};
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

    /// For where an answer has to be valid.
    pub(crate) fn into_error(self) -> Error {
        let error = Error::new(self.rule, "mend the answer, or solve again");
        match self.cell {
            Some(cell) => error.at(Place::Cell(cell)),
            None => error,
        }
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

/// One line on a user's own answer to a job that wants the fewest of `noun`, and if it is valid,
/// on how it compares with the best one found.
pub(crate) fn verdict(faults: &[Fault], count: usize, noun: &str, best: Option<&Report>) -> String {
    if !faults.is_empty() {
        return format!("the answer breaks {}", counted(faults.len(), "rule"));
    }
    let own = format!("{}, no rule broken", counted(count, noun));
    let Some(best) = best else { return own };
    let (found, bound) = (best.objective.unwrap_or(count).min(count), best.bound.unwrap_or(0));
    match count - found {
        _ if count == bound => format!("{own}: no answer has fewer"),
        0 => format!("{own}: no better answer was found, and none has under {bound}"),
        fewer if found == bound => format!("{own}: the best answer has {fewer} fewer"),
        fewer => {
            format!("{own}: the best answer found has {fewer} fewer, and none has under {bound}")
        }
    }
}

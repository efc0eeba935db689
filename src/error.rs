//! What went wrong with the input, where, and how to mend it.

use crate::Cell;
use std::fmt;

/// Where in the input a fault lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A whole line of text, counted from 1.
    Line(usize),
    /// One character of text, or one field of a spreadsheet.
    Character {
        /// Counted from 1.
        line: usize,
        /// Counted from 1.
        column: usize,
    },
    /// A cell of a grid.
    Cell(Cell),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Character { line, column } => write!(f, "line {line}, column {column}"),
            Self::Cell(cell) => cell.fmt(f),
        }
    }
}

/// Input that cannot be used. A problem with no solution is an answer, not an error.
///
/// It prints as `FILE: PLACE: FAULT; REMEDY`, without the parts that are unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<String>,
    place: Option<Place>,
    fault: String,
    remedy: String,
}

impl Error {
    /// An error that says what is wrong and what to do about it.
    pub fn new(fault: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { file: None, place: None, fault: fault.into(), remedy: remedy.into() }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Names the file that the input came from, unless one is named already.
    #[must_use]
    pub fn in_file(self, name: impl Into<String>) -> Self {
        Self { file: self.file.or(Some(name.into())), ..self }
    }

    /// Where the fault lies, if in one place.
    pub fn place(&self) -> Option<Place> {
        self.place
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        write!(f, "{}; {}", self.fault, self.remedy)
    }
}

impl std::error::Error for Error {}

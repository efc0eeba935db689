//! What went wrong with the input, where, and how to mend it.

use crate::located::Located;
use crate::survey::Origin;
use crate::{Cell, Setting};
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

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or a grid.
    Input,
    /// The [setting](Error::setting) that it names.
    Setting,
    /// A size that is over one of the [limits](crate::limits).
    Limit,
}

/// Input that cannot be used. A problem with no solution is an answer, not an error.
///
/// It prints as `FILE: PLACE: FAULT; REMEDY`, without the parts that are unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<Box<str>>,
    place: Option<Place>,
    origin: Option<Origin>,
    fault: String,
    remedy: String,
    is_limit: bool,
    blamed: Option<&'static str>,
}

impl Error {
    /// An error that says what is wrong and what to do about it. Either may name a [`Setting`].
    pub fn new(fault: impl Into<String>, remedy: impl Into<String>) -> Self {
        let (fault, remedy) = (fault.into(), remedy.into());
        Self { file: None, place: None, origin: None, fault, remedy, is_limit: false, blamed: None }
    }

    /// The same, for a size that is over a limit.
    pub(crate) fn limit(fault: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { is_limit: true, ..Self::new(fault, remedy) }
    }

    /// Blames a setting, whichever the words name.
    pub(crate) fn blaming(self, setting: &'static str) -> Self {
        Self { blamed: Some(setting), ..self }
    }

    pub(crate) fn with_remedy(self, reword: impl FnOnce(&str) -> String) -> Self {
        Self { remedy: reword(&self.remedy), ..self }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// The same error on a grid that lies there in its game.
    pub(crate) fn located(self, origin: Option<Origin>) -> Self {
        Self { origin, ..self }
    }

    /// Names the file that the input came from, unless one is named already.
    #[must_use]
    pub fn in_file(self, name: impl Into<String>) -> Self {
        Self { file: self.file.or(Some(name.into().into())), ..self }
    }

    /// Where the fault lies, if in one place.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        match self.setting() {
            _ if self.is_limit => ErrorKind::Limit,
            Some(_) => ErrorKind::Setting,
            None => ErrorKind::Input,
        }
    }

    /// The setting to change, if there is one.
    pub fn setting(&self) -> Option<Setting<'_>> {
        let named = Setting::first_in(&self.remedy).or_else(|| Setting::first_in(&self.fault));
        let blamed = self.blamed.map(|name| Setting { name, value: None });
        // The words may name another setting in passing.
        let is_blamed = |setting: &Setting| self.blamed.is_none_or(|name| name == setting.name);
        named.map(|(_, setting, _)| setting).filter(is_blamed).or(blamed)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        match self.place {
            Some(Place::Cell(cell)) => write!(f, "{}: ", Located(cell, self.origin))?,
            Some(place) => write!(f, "{place}: ")?,
            None => {}
        }
        write!(f, "{}; {}", self.fault, self.remedy)
    }
}

impl std::error::Error for Error {}

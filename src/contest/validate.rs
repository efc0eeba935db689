//! The input validator, and the records of a valid input that testlib's judges ask for.

use super::Problem;
use super::input::{self, Case, ERRICH_ROWS, unreadable};
use super::strict::Strict;
use crate::{Error, Place};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::{BufRead, Read};

/// No valid input is this long, so the validator reads no further.
const MOST_BYTES: u64 = 1 << 21;
/// How testlib's marked-up input starts.
const MARKUP_HEADER: &[u8] = b"MU\xf3\x01";

/// What ends each line of a valid input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum LineEnds {
    /// A line feed
    #[default]
    Lf,
    /// A carriage return and a line feed, as testlib demands on Windows
    Crlf,
    /// One of those throughout
    Either,
}

/// What a validator holds an input to. By default: the contest's limits, and line feeds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strictness {
    /// The most rows and columns of any grid, in a subtask.
    pub size: Option<(usize, usize)>,
    /// What ends a line.
    pub line_ends: LineEnds,
}

/// A number of the statement: its limit, and the least and greatest values that it took.
#[derive(Clone, Copy, Debug)]
pub(super) struct Variable {
    pub limit: usize,
    pub least: usize,
    pub greatest: usize,
}

/// An input that has passed the validator.
#[derive(Clone, Debug)]
pub struct ValidInput {
    text: Vec<u8>,
    variables: BTreeMap<char, Variable>,
    /// Where each case starts in the text, if the problem has cases.
    starts: Vec<usize>,
}

impl ValidInput {
    /// Which limits the input reaches, in the form of testlib's overview log.
    pub fn overview(&self) -> String {
        let [mut hits, mut bounds, mut names] = [const { String::new() }; 3];
        for (name, &Variable { limit, least, greatest }) in &self.variables {
            let min = if least == 1 { " min-value-hit" } else { "" };
            let max = if greatest == limit { " max-value-hit" } else { "" };
            let _ = writeln!(hits, "\"{name}\":{min}{max}");
            let _ = writeln!(bounds, "constant-bounds \"{name}\": 1 {limit}");
            let _ = writeln!(names, "variable \"{name}\"");
        }
        hits + &bounds + &names
    }

    /// The input with a tag before each case, in the form of testlib's markup.
    pub fn markup(&self) -> Vec<u8> {
        let head = &self.text[..self.starts.first().copied().unwrap_or(self.text.len())];
        let mut markup = [MARKUP_HEADER, head].concat();
        for (number, case) in (1..).map_while(|number| Some((number, self.case(number)?))) {
            markup.extend([format!("!c{number};").as_bytes(), case].concat());
        }
        markup
    }

    /// The text of a case, counted from 1. Only `Errich` has cases.
    pub fn case(&self, number: usize) -> Option<&[u8]> {
        let start = *self.starts.get(number.checked_sub(1)?)?;
        Some(&self.text[start..self.starts.get(number).copied().unwrap_or(self.text.len())])
    }
}

impl Problem {
    /// Accepts only an input within the contest's limits, with no byte out of place.
    ///
    /// # Errors
    /// The first fault.
    pub fn validate(&self, input: impl BufRead) -> Result<(), Error> {
        self.inspect(input, &Strictness::default()).map(drop)
    }

    /// The same under a subtask's limits or other line ends, with what judges keep of a test.
    ///
    /// # Errors
    /// The first fault, or a size that the contest does not allow.
    pub fn inspect(&self, input: impl Read, strictness: &Strictness) -> Result<ValidInput, Error> {
        let most = strictness.size.map_or(Ok(input::largest(self)), |size| within(self, size))?;
        let mut text = Vec::new();
        input.take(MOST_BYTES).read_to_end(&mut text).map_err(unreadable)?;
        let mut strict = Strict::limited(&text[..], self, strictness.line_ends);
        let cases = input::cases(self, most, &mut strict)?;
        strict.finish()?;
        let variables = strict.variables.unwrap_or_default();

        let line_starts: Vec<_> = (1..=text.len()).filter(|&end| text[end - 1] == b'\n').collect();
        let (mut rows, mut starts) = (0, Vec::new());
        for (number, Case([xs, os])) in (1..).zip(&cases).filter(|_| *self == Problem::Errich) {
            let header = Place::Line(1 + number + rows);
            starts.push(line_starts[number + rows - 1]);
            rows += xs.rows();
            if rows > ERRICH_ROWS {
                let fault = format!("the sizes of the boards sum to more than {ERRICH_ROWS}");
                return Err(Error::new(fault, "use fewer or smaller boards").at(header));
            }
            if xs.count() + os.count() == 0 {
                let fault = format!("case {number} has no token");
                return Err(Error::new(fault, "give it an `X` or an `O`").at(header));
            }
        }
        Ok(ValidInput { text, variables, starts })
    }
}

/// A subtask's size, if the problem has grids of it.
pub(super) fn within(problem: &Problem, size: (usize, usize)) -> Result<(usize, usize), Error> {
    let ((rows, cols), (most_rows, most_cols)) = (size, input::largest(problem));
    if *problem == Problem::Errich && rows != cols {
        let remedy = format!("use one such as ‹size = {}›", rows.min(most_rows));
        Err(Error::new(format!("a board of {rows}×{cols} is not square"), remedy))
    } else if (1..=most_rows).contains(&rows) && (1..=most_cols).contains(&cols) {
        Ok(size)
    } else {
        let remedy = format!("use at most ‹size = {most_rows}x{most_cols}›");
        Err(Error::limit(format!("the contest has no grid of {rows}×{cols}"), remedy))
    }
}

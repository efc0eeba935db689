//! Reads an input as judges write it, from a stream: single spaces, line feeds, and nothing else.

use super::Problem;
use super::input::{Source, marks, unreadable};
use crate::grid::bits::first_other;
use crate::{Error, Place};
use std::io::BufRead;

const REMEDY: &str = "write it exactly as the statement does, with a line feed ending each line";
/// Digits enough for any size.
const MOST_DIGITS: usize = 9;

pub(super) struct Strict<R> {
    input: R,
    symbols: [u8; 3],
    /// Whether numbers must keep to the contest's limits.
    is_limited: bool,
    /// Where the next byte stands, counted from 1.
    line: usize,
    column: usize,
    row: Vec<u8>,
}

impl<R: BufRead> Strict<R> {
    pub fn new(input: R, problem: &Problem, is_limited: bool) -> Self {
        let [first, second] = marks(problem);
        let symbols = [b'.', first, second];
        Self { input, symbols, is_limited, line: 1, column: 1, row: Vec::new() }
    }

    /// Checks that nothing is left.
    pub fn finish(&mut self) -> Result<(), Error> {
        match self.peek()? {
            None => Ok(()),
            found => Err(self.unexpected(&name(None), found)),
        }
    }

    fn peek(&mut self) -> Result<Option<u8>, Error> {
        Ok(self.input.fill_buf().map_err(unreadable)?.first().copied())
    }

    fn expect(&mut self, wanted: u8) -> Result<(), Error> {
        let found = self.peek()?;
        if found != Some(wanted) {
            return Err(self.unexpected(&name(Some(wanted)), found));
        }
        self.input.consume(1);
        (self.line, self.column) =
            if wanted == b'\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        Ok(())
    }

    fn unexpected(&self, wanted: &str, found: Option<u8>) -> Error {
        Error::new(format!("expected {wanted}, but found {}", name(found)), REMEDY)
            .at(Place::Character { line: self.line, column: self.column })
    }
}

impl<R: BufRead> Source for Strict<R> {
    fn number(&mut self, what: &str, most: usize, after: u8) -> Result<usize, Error> {
        let (start, mut number) = (self.column, 0);
        while let Some(digit @ b'0'..=b'9') = self.peek()?
            && (number > 0 || digit > b'0')
            && self.column < start + MOST_DIGITS
        {
            number = 10 * number + usize::from(digit - b'0');
            self.expect(digit)?;
        }
        if number == 0 {
            let found = self.peek()?;
            return Err(self.unexpected(&format!("{what}, from 1 to {most}"), found));
        }
        if self.is_limited && number > most {
            let error =
                Error::new(format!("{what} is over {most}"), "keep to the contest's limits");
            return Err(error.at(Place::Character { line: self.line, column: start }));
        }
        self.expect(after)?;
        Ok(number)
    }

    fn row(&mut self, cols: usize) -> Result<&[u8], Error> {
        self.row.clear();
        while let part @ [_, ..] = self.input.fill_buf().map_err(unreadable)?
            && self.row.len() < cols
        {
            let length = part.len().min(cols - self.row.len());
            self.row.extend_from_slice(&part[..length]);
            self.input.consume(length);
        }
        let valid = first_other(&self.row, self.symbols).unwrap_or(self.row.len());
        self.column += valid;
        if valid < cols {
            let wanted = format!("cell {} of {cols}", valid + 1);
            return Err(self.unexpected(&wanted, self.row.get(valid).copied()));
        }
        self.expect(b'\n')?;
        Ok(&self.row)
    }

    fn blame_header(&self, error: Error) -> Error {
        error.at(Place::Line(self.line - 1))
    }
}

fn name(byte: Option<u8>) -> String {
    match byte {
        None => "the end of the input".into(),
        Some(b'\n') => "a line feed".into(),
        Some(b'\r') => "a carriage return".into(),
        Some(b' ') => "a space".into(),
        Some(byte) => format!("`{}`", byte.escape_ascii()),
    }
}

//! Takes numbers and rows from typed or pasted text, and notes what it skips or assumes.

use super::alphabet::Alphabet;
use super::clean::{self, Body, is_line_end, is_space, quote};
use super::row::{self, ELLIPSIS};
use crate::words::counted;
use crate::{Error, Grid, limits};

/// The most lines that are taken as a title. More lines of words are probably a wrong grid.
const TITLE_LINES: usize = 4;

/// A position in a text. Spaces, line ends and a Markdown fence are passed over.
pub(crate) struct Scanner<'a> {
    /// Ends at the closing fence, if there is one.
    text: &'a str,
    offset: usize,
    /// The last row, if it had to be rewritten.
    rewritten: Vec<u8>,
    notes: Vec<String>,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Result<Self, Error> {
        Body::of(text).map(Self::of)
    }

    pub(super) fn of(body: Body<'a>) -> Self {
        let offset = body.start();
        let text = &body.file[..offset + body.text.len()];
        let mut scanner = Self { text, offset, rewritten: Vec::new(), notes: body.notes };
        scanner.advance(0);
        scanner
    }

    /// All that is left, from its first character that is no space.
    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub(super) fn rest_of_line(&self) -> &'a str {
        clean::lines(self.rest()).next().unwrap_or_default()
    }

    /// The line and column that the scanner stands at. It counts them from the start.
    pub(super) fn position(&self) -> (usize, usize) {
        clean::position(self.text, self.offset)
    }

    /// The spaces and line ends that were passed last.
    pub(super) fn gap(&self) -> &'a str {
        let before = &self.text[..self.offset];
        &before[before.trim_end_matches(is_space).len()..]
    }

    /// Moves on by `length` bytes and the space after them.
    pub(super) fn advance(&mut self, length: usize) {
        self.offset = self.text.len() - self.rest()[length..].trim_start_matches(is_space).len();
    }

    /// Places `error` where the scanner stands.
    pub(crate) fn here(&self, error: Error) -> Error {
        self.ahead(0, error)
    }

    /// Places `error` on the line of what was taken last.
    pub(crate) fn on_previous_word(&self, error: Error) -> Error {
        let (line, _) = clean::position(self.text, self.offset - self.gap().len());
        error.at(crate::Place::Line(line))
    }

    /// Places `error` `length` bytes further on.
    pub(super) fn ahead(&self, length: usize, error: Error) -> Error {
        error.at(clean::place(self.text, self.offset + length))
    }

    /// Tells the user something about the line that the scanner stands on.
    pub(super) fn note(&mut self, note: &str) {
        self.note_on(self.position().0, note);
    }

    pub(super) fn note_on(&mut self, line: usize, note: &str) {
        self.notes.push(format!("line {line}: {note}"));
    }

    fn note_once(&mut self, note: &str) {
        if !self.notes.iter().any(|earlier| earlier.ends_with(note)) {
            self.note(note);
        }
    }

    /// Takes the next word, which is empty at the end of the text.
    pub(super) fn word(&mut self) -> &'a str {
        let word = clean::words(self.rest()).next().unwrap_or_default();
        self.advance(word.len());
        word
    }

    /// Passes the opening lines that are words, if something else follows them.
    pub(crate) fn skip_title(&mut self, alphabet: &Alphabet) {
        let head: Vec<&str> = clean::lines(self.rest()).take(TITLE_LINES + 1).collect();
        let last = head.last().copied().unwrap_or_default();
        let titles = head.iter().position(|line| !row::is_title(line, last, alphabet)).unwrap_or(0);
        for line in &head[..titles] {
            self.note(&format!("skipped {} as a title", quote(line)));
            self.advance(line.len());
        }
    }

    /// Takes a whole number. `what` names it in an error, as in "the number of rows".
    pub(crate) fn number(&mut self, what: &str) -> Result<usize, Error> {
        let word = clean::words(self.rest()).next().unwrap_or_default();
        let number = word.parse().map_err(|_| {
            let found = if word.is_empty() { "nothing".to_owned() } else { quote(word) };
            let fault = format!("expected {what}, but found {found}");
            self.here(Error::new(fault, "write it as a whole number, before the rows"))
        })?;
        self.advance(word.len());
        Ok(number)
    }

    /// Takes `rows` rows of `cols` cells, as a header announced them, up to `limit` cells.
    pub(crate) fn grid(
        &mut self,
        (rows, cols): (usize, usize),
        limit: usize,
        alphabet: &Alphabet,
    ) -> Result<Grid, Error> {
        let cells = limits::cells(rows, cols, limit)?;
        let mut symbols = Vec::with_capacity(cells.min(self.rest().len()));
        for row in 0..rows {
            if self.rest().is_empty() {
                let fault = format!("the header promises {rows} rows, but only {row} follow");
                return Err(self.here(Error::new(fault, "add the rest, or correct the header")));
            }
            symbols.extend_from_slice(self.row(cols, alphabet)?);
        }
        Ok(Grid::from_values(rows, cols, symbols).expect("each row has `cols` symbols"))
    }

    /// Takes one row of `cols` cells, as canonical symbols. A clean row is not copied.
    pub(crate) fn row(&mut self, cols: usize, alphabet: &Alphabet) -> Result<&[u8], Error> {
        let rest = self.rest().as_bytes();
        if let Some((row, after)) = rest.split_at_checked(cols)
            && after.first().is_none_or(|&next| next == b'\n' || next == b'\r')
        {
            if alphabet.is_plain(row) {
                self.advance(cols);
                return Ok(row);
            }
            if alphabet.translate(row, &mut self.rewritten) {
                self.advance(cols);
                return Ok(&self.rewritten);
            }
        }
        self.typed_row(self.next_row(cols), cols, alphabet)
    }

    /// The text of the next row: one word if that can be a row, or else cells with spaces between.
    fn next_row(&self, cols: usize) -> &'a str {
        let rest = self.rest();
        let word = clean::words(rest).next().unwrap_or_default();
        let starts_line = self.gap().len() == self.offset || self.gap().contains(is_line_end);
        if *row::widths(word).end() >= cols || (word.chars().nth(1).is_some() && !starts_line) {
            return word;
        }
        let mut cells = rest.char_indices().take_while(|&(_, c)| !is_line_end(c));
        match cells.by_ref().filter(|&(_, c)| !is_space(c)).nth(cols - 1) {
            Some((at, last)) if !starts_line => &rest[..at + last.len_utf8()],
            _ => self.rest_of_line(),
        }
    }

    /// Takes `typed`, which the rest starts with, as a row of `cols` cells.
    fn typed_row(&mut self, typed: &str, cols: usize, alphabet: &Alphabet) -> Result<&[u8], Error> {
        let mut long = if typed.is_ascii() { None } else { row::long_ellipses(typed, cols) };
        let (mut spaced, mut lower_case, mut ellipsis) = (false, false, None);
        self.rewritten.clear();
        for (at, character) in typed.char_indices() {
            if self.rewritten.len() > cols {
                break;
            } else if let Some(symbol) = alphabet.symbol(character) {
                lower_case |= character.is_ascii() && Alphabet::folds(character as u8, symbol);
                self.rewritten.push(symbol);
            } else if character == ELLIPSIS {
                ellipsis = ellipsis.or(Some(at));
                self.rewritten.extend(if long > Some(0) { &b"..."[..] } else { b".." });
                long = long.map(|left| left.saturating_sub(1));
            } else if is_space(character) {
                spaced = true;
            } else {
                return Err(self.ahead(at, alphabet.refuse(&character.to_string())));
            }
        }
        if let (Some(at), None) = (ellipsis, long) {
            let fault = format!("`…` has no single reading in a row of {cols} cells");
            return Err(self.ahead(at, Error::new(fault, "type the dots that it stands for")));
        }
        if self.rewritten.len() != cols {
            return Err(self.wrong_width(typed, cols));
        }
        if spaced {
            self.note_once("spaces between cells are skipped");
        }
        if lower_case {
            self.note_once("a lower-case letter is read as its capital");
        }
        if ellipsis.is_some() {
            self.note_once("`…` is read as the dots that fill its row");
        }
        self.advance(typed.len());
        Ok(&self.rewritten)
    }

    fn wrong_width(&self, typed: &str, cols: usize) -> Error {
        if typed.is_empty() {
            return self.here(Error::new("a row is missing", "add it, or correct the header"));
        }
        let found = *row::widths(typed).start();
        let mut cells = typed.char_indices().filter(|&(_, c)| !is_space(c));
        let at = cells.nth(cols).map_or(typed.len(), |(at, _)| at);
        let remedy = if typed.contains(is_space) || self.gap().ends_with(' ') {
            row::NO_SPACES
        } else {
            "make all rows the same length, and the header agree if there is one"
        };
        self.ahead(
            at,
            Error::new(format!("this row has {}, not {cols}", counted(found, "cell")), remedy),
        )
    }

    /// Checks that nothing is left, and returns the notes for the user.
    pub(crate) fn finish(self) -> Result<Vec<String>, Error> {
        if !self.rest().is_empty() {
            let fault = format!("{} follows the header's last row", quote(self.rest_of_line()));
            return Err(self.here(Error::new(fault, "remove it, or correct the header")));
        }
        Ok(self.notes)
    }
}

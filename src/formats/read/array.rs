//! Nested arrays as programs write and print them: JSON, Python, NumPy, C.
//!
//! Each innermost list is a row, and so is each string of a flat list. All brackets are alike.

use super::clean::{self, Body, is_line_end, is_space, quote};
use super::{Alphabet, Input, Reader, table};
use crate::words::counted;
use crate::{Error, Grid, limits};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];
/// How near to the start of a text the first bracket must be, and the last to its end.
const WITHIN: usize = 200;
const MOST_DEPTH: usize = 8;
/// What NumPy prints in place of the middle of a large array.
const ELISION: &str = "...";
const AS_IT_IS: &str = "remove it, or paste the array that results";

/// Where the array in `body` starts. A text is an array if its last line has a closing bracket.
pub(super) fn start(body: &str, alphabet: &Alphabet) -> Option<usize> {
    let is_syntax = |bracket: &char| alphabet.symbol(*bracket).is_none();
    let last_line = body.trim_end_matches(is_space).chars().rev().take_while(|&c| !is_line_end(c));
    last_line.take(WITHIN).find(|c| CLOSERS.contains(c) && is_syntax(c))?;
    let head = || body.char_indices().take(WITHIN);
    // The type in `int grid[3][5] =` has brackets too.
    let mut before_cells = head().take_while(|(_, c)| *c != ',' && !QUOTES.contains(c));
    let sign = before_cells.find(|&(_, c)| c == '=').map_or(0, |(at, _)| at);
    let first = |opener| head().find(|&(at, c)| at >= sign && c == opener).map(|(at, _)| at);
    let [square, curly, round] = OPENERS.map(first);
    square.into_iter().chain(curly).min().or(round)
}

pub(super) fn read(body: Body, start: usize, reader: &Reader) -> Result<Input, Error> {
    let Body { text, file, mut notes } = body;
    let (before, rest) = text.split_at(start);
    let call = before.rsplit(|c| is_line_end(c) || c == '=').next().unwrap_or_default();
    if call.contains(['~', '-', '!']) {
        let error = Error::new(format!("{} changes the array", quote(call.trim())), AS_IT_IS);
        return Err(error.at(clean::place_of(call, file)));
    }
    let above = before.rsplit_once(is_line_end).and_then(|(above, _)| clean::lines(above).next());
    notes.extend(above.map(|line| format!("skipped the text above the array: {}", quote(line))));
    let mut array = Array { rest, reader, cells: Vec::new(), rows: 0, cols: 0 };
    array.read().map_err(|error| error.at(clean::place_of(array.rest, file)))?;
    limits::cells(array.rows, array.cols, reader.options.max_cells)?;
    Ok(table::of_fields(Grid::from_values(array.rows, array.cols, array.cells)?, notes, reader))
}

struct Array<'a> {
    /// What is yet to be read. After an error, it starts at the fault.
    rest: &'a str,
    reader: &'a Reader<'a>,
    /// The fields of the rows that have ended, then the one that is being read.
    cells: Vec<u8>,
    rows: usize,
    cols: usize,
}

impl<'a> Array<'a> {
    fn read(&mut self) -> Result<(), Error> {
        // The number of open lists, that number at the first cell, and whether the last row has ended.
        let (mut depth, mut cell_depth, mut is_over) = (0, None, false);
        loop {
            self.rest = self.rest.trim_start_matches(|c| is_space(c) || c == ',');
            let Some(next) = self.rest.chars().next() else {
                let cut_off =
                    || Error::new("the array breaks off", "copy it up to its last bracket");
                return if depth == 0 { Ok(()) } else { Err(cut_off()) };
            };
            let is_comment = self.rest.starts_with("//")
                || next == '#' && cell_depth.map_or(depth < 2, |cell_depth| depth < cell_depth);
            if OPENERS.contains(&next) {
                if is_over || depth == MOST_DEPTH || cell_depth == Some(depth) {
                    let fault = "this is more than one list of rows";
                    return Err(Error::new(fault, "keep one array of two dimensions"));
                }
                (depth, self.rest) = (depth + 1, &self.rest[1..]);
            } else if is_comment || depth == 0 && is_ending(self.rest) {
                self.rest = self.rest.trim_start_matches(|c| !is_line_end(c));
            } else if depth == 0 {
                let line = clean::lines(self.rest).next().unwrap_or_default();
                return Err(Error::new(format!("{} follows the array", quote(line)), AS_IT_IS));
            } else if CLOSERS.contains(&next) {
                if cell_depth.is_none() && depth > 1 {
                    return Err(Error::new("this row has 0 cells", "remove it, or fill it"));
                }
                let is_row = cell_depth == Some(depth);
                if is_row && (depth > 1 || self.in_row() > 0) {
                    self.end_row()?;
                }
                is_over |= cell_depth.is_some() && !is_row;
                (depth, self.rest) = (depth - 1, &self.rest[1..]);
            } else {
                let (value, is_quoted, after) = self.value()?;
                if *cell_depth.get_or_insert(depth) != depth || is_over {
                    let fault = format!("{} is in no row", quote(value));
                    return Err(Error::new(fault, "put each row in brackets of its own"));
                }
                self.take(value, is_quoted, depth)?;
                self.rest = after;
            }
        }
    }

    /// The next value, whether it is in quotes, and what follows it.
    fn value(&self) -> Result<(&'a str, bool, &'a str), Error> {
        if let Some(inside) = self.rest.strip_prefix(QUOTES) {
            let open = || Error::new("this string has no end", "close its quotes");
            let (value, after) = inside.split_once(&self.rest[..1]).ok_or_else(open)?;
            return Ok((value, true, after));
        }
        let ends = |c| is_space(c) || c == ',' || CLOSERS.contains(&c);
        let (value, after) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        if value == ELISION {
            let fault = "`...` stands for cells that were left out of the printout";
            return Err(Error::new(fault, "save the array with `numpy.save`"));
        }
        Ok((value, false, after))
    }

    fn take(&mut self, value: &str, is_quoted: bool, depth: usize) -> Result<(), Error> {
        let is_word = self.reader.alphabet.own.of_word(value).is_some();
        if is_quoted && depth == 1 && !is_word && value.chars().nth(1).is_some() {
            value.split_inclusive(|_| true).try_for_each(|cell| self.push(cell))?;
            return self.end_row();
        }
        self.push(if !is_word && matches!(value, "null" | "None") { "" } else { value })
    }

    fn push(&mut self, value: &str) -> Result<(), Error> {
        limits::cells(self.rows + 1, self.in_row() + 1, self.reader.options.max_cells)?;
        self.cells.push(self.reader.field(value).ok_or_else(|| self.reader.refuse(value))?);
        Ok(())
    }

    fn in_row(&self) -> usize {
        self.cells.len() - self.rows * self.cols
    }

    fn end_row(&mut self) -> Result<(), Error> {
        let found = self.in_row();
        if self.rows > 0 && found != self.cols {
            let fault = format!("this row has {}, not {}", counted(found, "cell"), self.cols);
            return Err(Error::new(fault, "make all rows the same length"));
        }
        (self.rows, self.cols) = (self.rows + 1, found);
        Ok(())
    }
}

/// Whether this is the end of the call or the statement around an array.
fn is_ending(text: &str) -> bool {
    let mut after_calls = clean::lines(text).next().unwrap_or_default().split(')').skip(1);
    let is_operator = |c: char| ".[*+-<>=".contains(c);
    (text.starts_with([')', ';']) || text.starts_with("dtype"))
        && !after_calls.any(|after| after.trim_start().starts_with(is_operator))
}

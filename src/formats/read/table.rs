//! A grid from a spreadsheet: what its numbers and its empty cells stand for.

use super::sheet::{Field, Sheet};
use super::{Expected, Input, ReadOptions};
use crate::formats::Alphabet;
use crate::{Error, Grid, Place};
use std::ops::Range;

pub(super) fn read(
    text: &str,
    separator: u8,
    expected: &Expected,
    options: &ReadOptions,
) -> Result<Input, Error> {
    let (alphabet, mut tones) = (Alphabet::of(expected), expected.tones());
    let mut sheet = Sheet::read(text, separator, &alphabet, tones.is_some(), options.max_cells)?;
    let mut notes = std::mem::take(&mut sheet.notes);
    let (rows, cols) = extent(&sheet, &mut notes)?;

    let fields = || {
        sheet.rows().take(rows.end).skip(rows.start).flat_map(|(_, row)| {
            row.chain(std::iter::repeat(Field::Empty)).take(cols.end).skip(cols.start)
        })
    };
    let has_empty = fields().any(|field| field == Field::Empty);
    let has_digits = tones.is_some() && fields().any(|field| matches!(field, Field::Digit(_)));
    // Among symbols, `--invert` turns round only what was open to doubt: the empty cells.
    let turned = options.invert && (has_digits || has_empty && fields().any(is_plain));
    if let Some(tones) = tones.as_mut().filter(|_| turned) {
        tones.reverse();
    }
    let [(one, one_word), (zero, zero_word)] = tones.unwrap_or([(b'.', "hole"); 2]);
    if has_digits {
        notes.push(format!("1 = {one_word}, 0 = {zero_word}"));
    }
    if has_empty {
        notes.push(format!("empty = {zero_word}"));
    }
    let symbols = fields().map(|field| match field {
        Field::Symbol(symbol) => symbol,
        Field::Digit(digit) if tones.is_none() => b'0' + digit,
        Field::Digit(1) => one,
        Field::Digit(_) | Field::Empty => zero,
    });
    let grid = Grid::from_values(rows.len(), cols.len(), symbols.collect());
    let input = Input::new(grid.expect("short rows are padded"), notes);
    Ok(if options.invert && !turned { input.inverted(expected) } else { input })
}

/// Whether a field spells out a plain cell, so that an empty one need not stand for that.
fn is_plain(field: Field) -> bool {
    matches!(field, Field::Digit(0) | Field::Symbol(b'.'))
}

/// The rows and columns of the grid. Empty ones around a sheet that spells out every cell are margin.
fn extent(sheet: &Sheet, notes: &mut Vec<String>) -> Result<(Range<usize>, Range<usize>), Error> {
    let (mut height, mut width, mut filled, mut spelled_out) = (0, 0, 0, false);
    let mut used: Option<(Range<usize>, Range<usize>)> = None;
    for (row, (_, fields)) in sheet.rows().enumerate() {
        (height, width) = (row + 1, width.max(fields.len()));
        for (col, field) in fields.enumerate().filter(|&(_, field)| field != Field::Empty) {
            let (rows, cols) = used.get_or_insert((row..row, col..col));
            (rows.end, *cols) = (row + 1, cols.start.min(col)..cols.end.max(col + 1));
            filled += 1;
            let is_token = matches!(field, Field::Symbol(b'A'..=b'z') | Field::Digit(2..));
            spelled_out |= is_plain(field) || is_token;
        }
    }
    if height == 0 {
        return Err(Error::new("there is no grid in it", "write one row of cells per line"));
    }
    if let Some((rows, cols)) = used.filter(|_| spelled_out) {
        if filled == rows.len() * cols.len() {
            if (rows.len(), cols.len()) != (height, width) {
                notes.push("skipped the empty rows and columns around the grid".to_owned());
            }
            return Ok((rows, cols));
        }
        let lengths = || sheet.rows().map(|(line, fields)| (line, fields.len()));
        let short = lengths().filter(|&(_, length)| length < width).count();
        let is_odd = |&(_, length): &(usize, usize)| (length < width) == (2 * short <= height);
        if let Some((line, length)) = lengths().find(is_odd).filter(|_| short > 0) {
            let fault = format!("this row has {length} cells, unlike most");
            return Err(Error::new(fault, "make all rows the same length").at(Place::Line(line)));
        }
    }
    Ok((0..height, 0..width))
}

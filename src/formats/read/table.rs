//! A grid from a spreadsheet or an array: what its numbers and its empty cells stand for.

use super::clean::Body;
use super::field::{EMPTY, ONE, ZERO};
use super::shades::Grays;
use super::sheet::Sheet;
use super::{Input, Reader};
use crate::words::counted;
use crate::{Error, Grid, Place};
use std::ops::Range;

pub(super) fn read(body: Body, separator: u8, reader: &Reader) -> Result<Input, Error> {
    let mut sheet = Sheet::read(body, separator, reader)?;
    let mut notes = std::mem::take(&mut sheet.notes);
    let Extent { rows, cols, is_solid } = extent(&sheet, reader.is_board(), &mut notes)?;
    if let Some((height, width)) = sheet.announced.filter(|&size| size != (rows, cols.len())) {
        let fault = format!("the header says {height}×{width}, but {rows}×{} follow", cols.len());
        return Err(Error::new(fault, "correct the header, or remove it"));
    }
    if separator == b' ' && cols.len() == 1 {
        notes.push("each line is read as one cell".to_owned());
    }
    let kept = sheet.rows().filter(|(_, row)| !(is_solid && is_empty(row)));
    let fields = kept.flat_map(|(_, row)| cols.clone().map(|col| *row.get(col).unwrap_or(&EMPTY)));
    Ok(of_fields(Grid::from_values(rows, cols.len(), fields.collect())?, notes, reader))
}

/// Gives the numbers and the empty cells in a grid of fields their symbols.
pub(super) fn of_fields(fields: Grid, mut notes: Vec<String>, reader: &Reader) -> Input {
    let Reader { expected, options, .. } = reader;
    let has = |field| fields.values().contains(&field);
    let (has_empty, has_digits) = (has(EMPTY), has(ZERO) || has(ONE));
    let mut tones = expected.tones().unwrap_or([(b'.', "hole"); 2]);
    // If the table has numbers, or both `.` and empty cells, `invert` leaves its symbols alone.
    let turned = options.invert && (has_digits || has_empty && has(b'.'));
    if turned {
        tones.reverse();
    }
    let [(one, one_word), (zero, zero_word)] = tones;
    if has_digits {
        // The rules or the user may have given one of the two digits another meaning.
        let words = [(1_u8, ONE, one_word), (0, ZERO, zero_word)];
        let kept = words
            .iter()
            .filter(|(digit, field, _)| reader.of_number((*digit).into()) == Some(*field));
        notes.push(match options.grays {
            Grays::From(least) => format!("from {least} up = {one_word}, less = {zero_word}"),
            _ => {
                Vec::from_iter(kept.map(|(digit, _, word)| format!("{digit} = {word}"))).join(", ")
            }
        });
    }
    if has_empty {
        let (rows, cols) = (fields.rows(), fields.cols());
        notes.push(format!("empty = {zero_word}, which makes {rows}×{cols} cells"));
    }
    let grid = fields.map(|&field| match field {
        ONE => one,
        ZERO | EMPTY => zero,
        symbol => symbol,
    });
    let input = Input::new(grid, notes);
    if options.invert && !turned { input.inverted(expected) } else { input }
}

fn is_empty(row: &[u8]) -> bool {
    row.iter().all(|&field| field == EMPTY)
}

/// The part of a sheet that is the grid.
struct Extent {
    rows: usize,
    cols: Range<usize>,
    /// Whether every cell is spelled out, so that empty rows and columns are no cells.
    is_solid: bool,
}

fn extent(sheet: &Sheet, is_board: bool, notes: &mut Vec<String>) -> Result<Extent, Error> {
    let (mut height, mut width, mut filled, mut used_rows) = (0, 0, 0, 0);
    let (mut left, mut right, mut spelled_out) = (usize::MAX, 0, false);
    let (mut empty_row, mut gap) = (None, None);
    for (line, fields) in sheet.rows() {
        (height, width) = (height + 1, width.max(fields.len()));
        if is_empty(fields) {
            empty_row = empty_row.or(Some(line).filter(|_| used_rows > 0));
            continue;
        }
        (used_rows, gap) = (used_rows + 1, empty_row);
        for (col, &field) in fields.iter().enumerate().filter(|&(_, &field)| field != EMPTY) {
            (left, right, filled) = (left.min(col), right.max(col + 1), filled + 1);
            spelled_out |= matches!(field, ZERO | b'.') || is_board && field != b'#';
        }
    }
    if width == 0 {
        return Err(Error::new("there is no grid in it", "write one row of cells per line"));
    }
    if spelled_out && filled == used_rows * (right - left) {
        if let Some(line) = gap {
            notes.push(format!("line {line}: skipped an empty row, and any others"));
        } else if (used_rows, right - left) != (height, width) {
            notes.push("skipped the empty rows and columns around the grid".to_owned());
        }
        return Ok(Extent { rows: used_rows, cols: left..right, is_solid: true });
    }
    // Some programs leave out a row's last empty fields. Where cells are spelled out, a short row
    // is more likely a mistake.
    let lengths = || sheet.rows().map(|(line, fields)| (line, fields.len()));
    let short = lengths().filter(|&(_, length)| length < width).count();
    let is_odd = |&(_, length): &(usize, usize)| (length < width) == (2 * short <= height);
    if let Some((line, length)) = lengths().find(is_odd).filter(|_| spelled_out && short > 0) {
        let fault = format!("this row has {}, unlike most", counted(length, "cell"));
        return Err(Error::new(fault, "make all rows the same length").at(Place::Line(line)));
    }
    Ok(Extent { rows: height, cols: 0..width, is_solid: false })
}

//! Plain text in which the user has given the space a meaning, so that no line is trimmed.

use super::clean::{self, Body, is_line_end};
use super::{Input, Reader};
use crate::{Error, Grid, limits};

pub(super) fn read(body: Body, space: u8, reader: &Reader) -> Result<Input, Error> {
    let (alphabet, Body { text, file, mut notes }) = (&reader.alphabet, body);
    let lines = || text.trim_matches(is_line_end).lines().flat_map(|line| line.split('\r'));
    let widths = || lines().map(|line| line.chars().count());
    let (rows, cols) = (lines().count(), widths().max().unwrap_or(0));
    let mut symbols = Vec::with_capacity(limits::cells(rows, cols, reader.options.max_cells)?);
    for (row, line) in lines().enumerate() {
        for (at, character) in line.char_indices() {
            let place = || clean::place_of(&line[at..], file);
            let unknown = || alphabet.refuse(&character.to_string()).at(place());
            symbols.push(alphabet.symbol(character).ok_or_else(unknown)?);
        }
        // Editors drop the spaces that end a line.
        symbols.resize((row + 1) * cols, space);
    }
    if widths().any(|width| width < cols) {
        notes.push(format!("short rows are filled with spaces, which makes {rows}×{cols} cells"));
    }
    Ok(Input::new(Grid::from_values(rows, cols, symbols)?, notes))
}

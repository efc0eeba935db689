//! A list of strokes, as `paint` prints it or writes it to a spreadsheet.

use super::clean::{self, is_space, quote};
use crate::paint::Stroke;
use crate::{Error, Shape};

/// Reads lines of `BRUSH ROW COL`, counted from 1. A stroke of a brush that is not among
/// `brushes` gets the number after theirs, which a check reports.
///
/// # Errors
/// If a line is of another form.
pub fn read_strokes(bytes: &[u8], brushes: &[Shape]) -> Result<Vec<Stroke>, Error> {
    let text = clean::decode(bytes);
    let body = clean::Body::of(&text);
    body.second_block.map_or(Ok(()), Err)?;
    let mut strokes = Vec::new();
    for (index, line) in clean::lines(&text[body.range]).enumerate() {
        let (rest, col) = last_field(line);
        let (name, row) = last_field(rest);
        let is_header = index == 0 && row.eq_ignore_ascii_case("row");
        if is_header || col.is_empty() {
            continue;
        }
        let (Ok(row), Ok(col), false) = (row.parse::<i32>(), col.parse::<i32>(), name.is_empty())
        else {
            let offset = line.as_ptr().addr() - text.as_ptr().addr();
            let remedy = "write `BRUSH ROW COL`, as in `plus 2 3`";
            let error = Error::new(format!("{} is not a stroke", quote(line)), remedy);
            return Err(error.at(clean::place(&text, offset)));
        };
        // A brush from a file is named by its path, which may hold spaces and capitals.
        let exact = brushes.iter().position(|brush| brush.name() == name);
        let loose = || brushes.iter().position(|brush| is_named(brush, name));
        let brush = exact.or_else(loose).unwrap_or(brushes.len());
        let from_zero = |number: i32| (number as isize).saturating_sub(1);
        strokes.push(Stroke { row: from_zero(row), col: from_zero(col), brush });
    }
    Ok(strokes)
}

fn is_separator(character: char) -> bool {
    is_space(character) || matches!(character, ',' | ';' | '"')
}

fn is_named(brush: &Shape, name: &str) -> bool {
    // A spreadsheet keeps a name from being a formula by a leading apostrophe.
    let name = name.strip_prefix('\'').unwrap_or(name);
    brush.name().trim_matches(is_separator).eq_ignore_ascii_case(name)
}

/// What comes before the last field, and that field.
fn last_field(line: &str) -> (&str, &str) {
    let line = line.trim_matches(is_separator);
    let (rest, field) = line.rsplit_once(is_separator).unwrap_or(("", line));
    (rest.trim_matches(is_separator), field)
}

//! Tells a table from plain text, and which character parts its fields.

use super::clean::{is_line_end, is_space};
use super::field::{bare, number};

/// How many lines are looked at, and how many fields of each.
const SAMPLE: usize = 8;
/// How many bytes of a line are looked at, so that a huge row of plain text costs nothing.
const LINE_BYTES: usize = 1 << 10;

/// The separator of `text`, if most of its first lines, or the last of them, are rows of fields.
pub(super) fn of(text: &str) -> Option<u8> {
    let head = head(text, SAMPLE);
    if head.last().is_some_and(|line| is_spaced_decimals(line)) {
        return Some(b' ');
    }
    // A comma comes last, as it may be a decimal one.
    [b'\t', b';', b','].into_iter().find(|&separator| {
        let is_row = |line: &&str| is_row(line, separator.into());
        let is_table = 2 * head.iter().copied().filter(is_row).count() > head.len()
            || head.last().is_some_and(is_row);
        is_table && (separator != b'\t' || tabs_part_cells(&head))
    })
}

/// The starts of the first lines that are not empty.
pub(super) fn head(text: &str, lines: usize) -> Vec<&str> {
    let lines = text.split(is_line_end).filter(|line| !line.is_empty()).take(lines);
    lines.map(|line| line.get(..LINE_BYTES).unwrap_or(line)).collect()
}

/// Whether a line is like `0.00 1.00`, which as plain text would pass for eight cells.
fn is_spaced_decimals(line: &str) -> bool {
    let is_decimal = |word: &str| {
        matches!(word.as_bytes(), [b'0' | b'1', b'.', b'0'..=b'9', ..])
            && number(word).is_some_and(|value| value <= 1.0)
    };
    let words = line.split(' ').filter(|word| !word.is_empty()).take(SAMPLE);
    words.clone().count() > 1 && words.into_iter().all(is_decimal)
}

fn is_row(line: &str, separator: char) -> bool {
    let is_cell = |field: &&str| field.chars().count() <= 1 || number(field).is_some();
    line.split(separator).take(SAMPLE).map(bare).filter(is_cell).count() >= 2
}

/// Tabs also indent plain text, trail it, and part the two numbers of its header.
fn tabs_part_cells(head: &[&str]) -> bool {
    let rows =
        || head.iter().skip(usize::from(head.len() > 1)).map(|line| line.trim_matches(is_space));
    // Where no row has two filled cells, a tab after a cell is what tells a table from an indent.
    rows().any(|row| row.contains('\t'))
        || rows().all(|row| row.len() <= 1)
            && head.iter().all(|line| line.contains('\t'))
            && head.iter().any(|line| line.trim_start_matches(is_space).contains('\t'))
}

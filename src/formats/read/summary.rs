//! Finds the summary that was copied from a terminal along with the answer above it.

use super::clean::{is_line_end, is_space};

/// How far from the end of a text it is looked for, so that a huge row is not scanned for one.
const WITHIN: usize = 1 << 14;
/// What a summary starts with, after its count if it has one.
const OPENINGS: [&str; 4] = ["crop", "change", "stroke", "no stroke reaches"];

/// Where the summary that ends `text` starts, with the warning above it if there is one.
pub(super) fn start(text: &str) -> Option<usize> {
    let (start, _) = last_line(text).filter(|&(_, line)| is_summary(line))?;
    let warning = last_line(&text[..start]).filter(|(_, line)| line.starts_with("warning:"));
    Some(warning.map_or(start, |(start, _)| start))
}

/// No grid has a `:`, so no row can pass for one.
fn is_summary(line: &str) -> bool {
    let words = line.trim_start_matches(|c: char| c.is_ascii_digit() || is_space(c));
    let words = words.replace(is_space, " ");
    OPENINGS.iter().any(|opening| words.starts_with(opening)) && words.contains(": ")
}

/// The last line that holds anything, and its offset, unless it is the only one.
fn last_line(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_end_matches(is_space);
    let (end_above, _) = text.char_indices().rev().take(WITHIN).find(|&(_, c)| is_line_end(c))?;
    let line = text[end_above..].trim_start_matches(is_space);
    Some((text.len() - line.len(), line))
}

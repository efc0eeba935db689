//! One typed line: whether it is a row, and how wide, as `…` may stand for two dots or three.

use super::alphabet::Alphabet;
use super::clean::{self, is_space};
use std::ops::RangeInclusive;

pub(super) const ELLIPSIS: char = '…';
/// The remedy for a drawing that leaves cells open.
pub(super) const NO_SPACES: &str = "a space is no cell, so write `.` for an empty one";

/// The numbers of cells that `row` can stand for.
pub(super) fn widths(row: &str) -> RangeInclusive<usize> {
    let characters = row.chars().filter(|&c| !is_space(c)).count();
    let ellipses = row.matches(ELLIPSIS).count();
    characters + ellipses..=characters + 2 * ellipses
}

/// How many `…` of `row` stand for three dots if it is `cols` wide. None if that is ambiguous.
pub(super) fn long_ellipses(row: &str, cols: usize) -> Option<usize> {
    let widths = widths(row);
    let runs = row.split(|c| c != '.' && c != ELLIPSIS).filter(|run| run.contains(ELLIPSIS));
    let one_reading = cols == *widths.start() || cols == *widths.end() || runs.count() == 1;
    (widths.contains(&cols) && one_reading).then(|| cols - widths.start())
}

/// The width that most of `rows` have, so that an error points at the row that differs.
pub(super) fn usual_width<'a>(rows: impl Iterator<Item = &'a str>) -> Option<usize> {
    let all: Vec<_> = rows.map(widths).collect();
    let exact = all.iter().filter(|range| range.start() == range.end()).map(|range| *range.start());
    let votes = |width: &usize| all.iter().filter(|range| range.contains(width)).count();
    exact.rev().max_by_key(votes).or_else(|| {
        let least = all.iter().map(|range| *range.start()).max()?;
        all.iter().any(|range| *range.end() <= least).then_some(least)
    })
}

/// Whether `line` is a title: words, or a size like `16x16`. `row` is a real row, to compare with.
pub(super) fn is_title(line: &str, row: &str, alphabet: &Alphabet) -> bool {
    let count = |wanted: fn(char) -> bool| line.chars().filter(|&c| wanted(c)).count();
    let foreign = line.chars().filter(|&c| !is_space(c) && alphabet.symbol(c).is_none());
    let is_number = |side: &str| side.trim().parse::<u32>().is_ok();
    if line.split_once(['x', '×']).is_some_and(|(rows, cols)| is_number(rows) && is_number(cols)) {
        return foreign.count() > 0;
    }
    let mut letters = foreign.filter(|c| c.is_alphabetic());
    let Some(first) = letters.next() else { return false };
    // A line as wide as a row may be a row with a typo, so it needs several unknown letters.
    let is_prose = letters.any(|other| other != first)
        && count(|c| c == ' ' || (c.is_alphabetic() && !c.is_uppercase())) > 0
        && clean::words(line).any(|word| word.chars().nth(1).is_some());
    count(char::is_alphanumeric) > count(|c| ".#*_+~".contains(c))
        && (is_prose || widths(line) != widths(row))
}

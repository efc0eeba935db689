//! The width of a typed row, in which `…` may stand for two dots or for three.

use super::clean::is_space;
use std::ops::RangeInclusive;

pub(super) const ELLIPSIS: char = '…';

/// The numbers of cells that `row` can stand for.
pub(super) fn widths(row: &str) -> RangeInclusive<usize> {
    let characters = row.chars().filter(|&c| !is_space(c)).count();
    let ellipses = row.matches(ELLIPSIS).count();
    characters + ellipses..=characters + 2 * ellipses
}

/// How many `…` of `row` stand for three dots if it is `cols` wide, unless it matters which do.
pub(super) fn long_ellipses(row: &str, cols: usize) -> Option<usize> {
    let widths = widths(row);
    let runs = row.split(|c| c != '.' && c != ELLIPSIS).filter(|run| run.contains(ELLIPSIS));
    let one_reading = cols == *widths.start() || cols == *widths.end() || runs.count() == 1;
    (widths.contains(&cols) && one_reading).then(|| cols - widths.start())
}

/// The width that most of `rows` have, so that the odd one out gets the blame.
pub(super) fn usual_width<'a>(rows: impl Iterator<Item = &'a str>) -> Option<usize> {
    let all: Vec<_> = rows.map(widths).collect();
    let exact = all.iter().filter(|range| range.start() == range.end()).map(|range| *range.start());
    let votes = |width: &usize| all.iter().filter(|range| range.contains(width)).count();
    exact.rev().max_by_key(votes).or_else(|| {
        let least = all.iter().map(|range| *range.start()).max()?;
        all.iter().any(|range| *range.end() <= least).then_some(least)
    })
}

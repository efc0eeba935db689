//! A rectangle of cells.

use crate::Cell;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Window {
    /// All of a grid of this size.
    pub fn whole(rows: usize, cols: usize) -> Self {
        Self { rows: 0..rows, cols: 0..cols }
    }

    pub fn area(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    /// A cell's place among [`Self::cells`], if it is one of them.
    pub fn place(&self, cell: Cell) -> Option<usize> {
        let Self { rows, cols } = self;
        self.contains(cell).then(|| (cell.row - rows.start) * cols.len() + cell.col - cols.start)
    }

    /// Whether more than `gap` rows, or more than `gap` columns, lie between the two.
    pub(super) fn is_apart(&self, other: &Self, gap: usize) -> bool {
        let apart =
            |a: &Range<usize>, b: &Range<usize>| a.end + gap < b.start || b.end + gap < a.start;
        apart(&self.rows, &other.rows) || apart(&self.cols, &other.cols)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Cell { row, col }))
    }

    /// This window with `margin` more cells on every side, as far as `extent` goes.
    pub fn grown(&self, margin: usize, extent: &Self) -> Self {
        let grow = |range: &Range<usize>, most: &Range<usize>| {
            range.start.saturating_sub(margin).max(most.start)..(range.end + margin).min(most.end)
        };
        Self { rows: grow(&self.rows, &extent.rows), cols: grow(&self.cols, &extent.cols) }
    }
}

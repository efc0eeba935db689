//! An item's reach as runs of cells, so that work grows with its height and not with its area.

use crate::grid::Run;
use crate::run::Window;
use crate::{Cell, Shape};
use std::ops::Range;

/// The cells that an item serves: those of its shape but its own, as far as the plot's size allows.
#[derive(Clone, Debug)]
pub(super) struct Reach {
    /// Row by row.
    offsets: Vec<(isize, isize)>,
    runs: Vec<Run>,
}

impl Reach {
    pub fn new(shape: &Shape, rows: usize, cols: usize) -> Self {
        let matters = |&(down, right): &(isize, isize)| {
            (down, right) != (0, 0) && down.unsigned_abs() < rows && right.unsigned_abs() < cols
        };
        Self::of(shape.offsets().iter().copied().filter(matters).collect())
    }

    fn of(offsets: Vec<(isize, isize)>) -> Self {
        Self { runs: Run::all(&offsets), offsets }
    }

    /// The places, measured from a cell, from which this reach serves it.
    pub fn reversed(&self) -> Self {
        Self::of(self.offsets.iter().rev().map(|&(down, right)| (-down, -right)).collect())
    }

    pub fn offsets(&self) -> &[(isize, isize)] {
        &self.offsets
    }

    pub fn area(&self) -> usize {
        self.offsets.len()
    }

    /// About how many steps it takes to read or write a byte per cell.
    pub fn work(&self) -> usize {
        1 + self.runs.len() + self.area() / 16
    }

    pub fn contains(&self, other: &Self) -> bool {
        other.offsets.iter().all(|offset| self.offsets.binary_search(offset).is_ok())
    }

    /// The cells of `frame` that an item on `cell` serves, by their row-major places in `frame`.
    #[inline]
    pub fn spans(&self, cell: Cell, frame: &Window) -> impl Iterator<Item = Range<usize>> {
        self.spans_of_row(cell, 1, frame)
    }

    /// The same for `count` items side by side, the leftmost on `cell`.
    #[inline]
    fn spans_of_row(
        &self,
        cell: Cell,
        count: usize,
        frame: &Window,
    ) -> impl Iterator<Item = Range<usize>> {
        let row = cell.row as isize - frame.rows.start as isize;
        let col = cell.col as isize - frame.cols.start as isize;
        let (rows, cols) = (frame.rows.len(), frame.cols.len());
        self.runs.iter().filter_map(move |run| {
            let left = (col + run.right).max(0);
            let right = (col + run.right + (run.len + count - 1) as isize).min(cols as isize);
            let row = (row + run.down) as usize;
            (row < rows && left < right)
                .then(|| row * cols + left as usize..row * cols + right as usize)
        })
    }

    /// Calls `visit` with spans of `frame` that cover all that is served from the cells of
    /// `sources` that `is_source` picks.
    pub fn spread(
        &self,
        sources: &Window,
        is_source: impl Fn(Cell) -> bool,
        frame: &Window,
        mut visit: impl FnMut(Range<usize>),
    ) {
        for row in sources.rows.clone() {
            let mut count = 0;
            for col in sources.cols.start..=sources.cols.end {
                if col < sources.cols.end && is_source(Cell { row, col }) {
                    count += 1;
                } else if count > 0 {
                    let first = Cell { row, col: col - count };
                    self.spans_of_row(first, count, frame).for_each(&mut visit);
                    count = 0;
                }
            }
        }
    }
}

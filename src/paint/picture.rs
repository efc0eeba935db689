//! The picture to paint, as packed bits.

use crate::grid::BitGrid;
use crate::grid::bits::first_other;
use crate::{Cell, Error, Grid};

/// The remedy for an unknown symbol in a picture.
pub(crate) const SYMBOLS: &str =
    "use `*`, `#` or `1` for ink, `.` or `0` for blank, `?` for either";

/// Which cells must be painted, and which may be. All others must stay blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Picture {
    pub ink: BitGrid,
    /// The `?` cells, if there are any.
    pub either: Option<BitGrid>,
}

impl Picture {
    pub fn new(grid: &Grid) -> Result<Self, Error> {
        let empty = || BitGrid::new(grid.rows(), grid.cols());
        let (mut ink, mut either) = (empty(), None);
        for row in 0..grid.rows() {
            let text = grid.row(row);
            if ink.pack_row(row, text, *b"*", b'.') {
                continue;
            }
            if let Some(col) = first_other(text, *b"*#1.0?") {
                return Err(grid.unknown_symbol(Cell { row, col }, "picture", SYMBOLS));
            }
            ink.pack_row(row, text, *b"*#1", b'.');
            if text.contains(&b'?') {
                either.get_or_insert_with(empty).pack_row(row, text, *b"?", b'.');
            }
        }
        Ok(Self { ink, either })
    }

    pub fn rows(&self) -> usize {
        self.ink.rows()
    }

    pub fn cols(&self) -> usize {
        self.ink.cols()
    }

    /// The cell at a row and column, if that lies on the picture.
    pub fn cell(&self, row: isize, col: isize) -> Option<Cell> {
        let (row, col) = (row as usize, col as usize);
        (row < self.rows() && col < self.cols()).then_some(Cell { row, col })
    }

    /// The picture as `*`, `.` and `?`.
    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::filled(self.rows(), self.cols(), b'.');
        for row in 0..self.rows() {
            self.ink.unpack_row(row, grid.row_mut(row), b'.', b'*');
            if let Some(either) = &self.either {
                either.unpack_row(row, grid.row_mut(row), b'.', b'?');
            }
        }
        grid
    }
}

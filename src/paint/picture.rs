//! The picture to paint, as packed bits.

use crate::color::Color;
use crate::grid::BitGrid;
use crate::grid::bits::first_other;
use crate::{Cell, Error, Grid};
use std::collections::BTreeMap;

/// The remedy for an unknown symbol in a picture.
pub(crate) const SYMBOLS: &str =
    "use `*`, `#` or `1` for ink, `.` or `0` for blank, `?` for either";

/// The same for a picture of several colors.
pub(crate) const COLOR_SYMBOLS: &str =
    "use a letter or digit for each color, `.` for blank, `?` for any";

/// Which cells must be painted, and which may be. All others must stay blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    pub ink: BitGrid,
    /// The `?` cells, if there are any.
    pub either: Option<BitGrid>,
    /// The symbol of each cell, if the ink has several colors.
    pub colors: Option<Grid>,
    /// What some of those look like.
    pub palette: BTreeMap<char, Color>,
}

impl Picture {
    /// A picture of one color.
    pub fn of_ink(ink: BitGrid, either: Option<BitGrid>) -> Self {
        Self { ink, either, colors: None, palette: BTreeMap::new() }
    }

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
        Ok(Self::of_ink(ink, either))
    }

    /// A picture in which each symbol but `.` and `?` is a color.
    pub fn colored(grid: Grid, palette: BTreeMap<char, Color>) -> Result<Self, Error> {
        let is_known = |symbol: u8| symbol.is_ascii_alphanumeric() || b".?*#".contains(&symbol);
        grid.check_symbols("picture", is_known, COLOR_SYMBOLS)?;
        let either = BitGrid::marking(&grid, b'?');
        let mut ink = BitGrid::marking(&grid, b'.').inverted();
        ink.remove_all(&either);
        Ok(Self { ink, either: Some(either), colors: Some(grid), palette })
    }

    pub fn rows(&self) -> usize {
        self.ink.rows()
    }

    pub fn cols(&self) -> usize {
        self.ink.cols()
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows(), self.cols())
    }

    /// The cells that no stroke may touch.
    pub fn blank(&self) -> BitGrid {
        let mut blank = self.ink.clone().inverted();
        self.either.iter().for_each(|either| blank.remove_all(either));
        blank
    }

    /// The picture as `*` or its colors, `.` and `?`.
    pub fn to_grid(&self) -> Grid {
        if let Some(colors) = &self.colors {
            return colors.clone();
        }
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

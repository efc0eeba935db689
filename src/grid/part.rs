//! A rectangle cut from packed bits, which may reach past their edges.

use super::BitGrid;
use super::bits::WORD;
use std::ops::Range;

/// What lies past the edges of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outside {
    /// No cell of the set.
    Empty,
    /// The grid again, as tiles.
    Wrapped,
    /// The nearest cell of the grid.
    Nearest,
}

impl Outside {
    /// The row or column that `index` stands for, given the grid's length.
    #[inline]
    pub fn source(self, index: isize, length: usize) -> Option<usize> {
        match self {
            _ if (index as usize) < length => Some(index as usize),
            Self::Empty => None,
            Self::Wrapped => Some(index.rem_euclid(length as isize) as usize),
            Self::Nearest => Some(if index < 0 { 0 } else { length - 1 }),
        }
    }
}

impl BitGrid {
    /// These rows and columns, as a grid of their own.
    pub fn part(&self, rows: Range<isize>, cols: Range<isize>, outside: Outside) -> Self {
        let mut part = Self::new(rows.len(), cols.len());
        let mut col = cols.start;
        while col < cols.end {
            let Some(from) = outside.source(col, self.cols()) else {
                col = if col < 0 { 0 } else { cols.end };
                continue;
            };
            // The most columns that come from one word and go to one word.
            let to = (col - cols.start) as usize;
            let is_stretched = outside == Outside::Nearest && from as isize != col;
            let in_step = if is_stretched { 1 } else { self.cols() - from };
            let len = in_step.min(cols.len() - to).min(WORD - (from % WORD).max(to % WORD));
            let mask = u64::MAX >> (WORD - len);
            let (source, stride) = (&self.words()[from / WORD..], part.stride());
            let targets = part.words_mut()[to / WORD..].iter_mut().step_by(stride);
            for (target, row) in targets.zip(rows.clone()) {
                if let Some(row) = outside.source(row, self.rows()) {
                    *target |= (source[row * self.stride()] >> (from % WORD) & mask) << (to % WORD);
                }
            }
            col += len as isize;
        }
        part
    }

    /// The grid shifted, so that each cell holds what lies at this offset from it.
    pub fn seen_at(&self, down: isize, right: isize, outside: Outside) -> Self {
        let (rows, cols) = (self.rows() as isize, self.cols() as isize);
        self.part(down..down + rows, right..right + cols, outside)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Grid};

    #[test]
    fn parts_agree_with_their_cells() {
        let mut rng = fastrand::Rng::with_seed(1);
        for cols in [1, 5, 63, 64, 65, 130] {
            let text = (0..3 * cols).map(|_| b"*."[rng.usize(..2)]).collect();
            let bits = BitGrid::marking(&Grid::from_values(3, cols, text).unwrap(), b'*');
            for outside in [Outside::Empty, Outside::Wrapped, Outside::Nearest] {
                let (top, left, width) = (rng.isize(-4..4), rng.isize(-70..70), rng.isize(1..200));
                let holds = |cell: &Cell| {
                    let row = outside.source(top + cell.row as isize, 3);
                    let col = outside.source(left + cell.col as isize, cols);
                    row.zip(col).is_some_and(|(row, col)| bits.contains(Cell { row, col }))
                };
                let expected = Grid::filled(6, width as usize, ()).cells().filter(holds);
                let part = bits.part(top..top + 6, left..left + width, outside);
                assert!(part.cells().eq(expected), "{cols} {outside:?}");
            }
        }
    }
}

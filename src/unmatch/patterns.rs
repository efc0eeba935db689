//! The sets of cells that match when they hold one kind: lines, and perhaps squares.

use super::{Rules, is_token};
use crate::grid::Window;
use crate::{Cell, Grid};

/// A line or a square, as (rows down, columns right) from its first cell.
#[derive(Clone, Debug)]
struct Pattern {
    offsets: Vec<(usize, isize)>,
    /// The same as places in the board's values.
    steps: Vec<usize>,
    /// Where the first cell may lie, for all others to lie on the board.
    anchors: Window,
}

/// Every pattern that fits on a board.
#[derive(Clone, Debug)]
pub(super) struct Patterns(Vec<Pattern>);

/// A pattern at one place on the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot<'a> {
    anchor: Cell,
    pattern: &'a Pattern,
}

impl Patterns {
    pub fn new(rules: &Rules, rows: usize, cols: usize) -> Self {
        let mut shapes: Vec<Vec<(usize, isize)>> = Vec::new();
        if rules.run <= rows.max(cols) {
            let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
            for &(down, right) in &directions[..if rules.diagonals { 4 } else { 2 }] {
                shapes.push((0..rules.run).map(|i| (i * down, i as isize * right)).collect());
            }
        }
        if rules.squares {
            shapes.push(vec![(0, 0), (0, 1), (1, 0), (1, 1)]);
        }
        let placed = shapes.into_iter().map(|offsets| {
            // The last cell of each pattern lies farthest from the first, both ways.
            let (down, right) = offsets[offsets.len() - 1];
            let (left, right) = (right.min(0).unsigned_abs(), right.max(0).unsigned_abs());
            let steps =
                offsets.iter().map(|own| (own.0 * cols).wrapping_add_signed(own.1)).collect();
            let (rows, cols) = (0..rows.saturating_sub(down), left..cols.saturating_sub(right));
            Pattern { offsets, steps, anchors: Window { rows, cols } }
        });
        Self(placed.filter(|pattern| pattern.anchors.area() > 0).collect())
    }

    /// The number of patterns, and of the cells in them all.
    pub fn sizes(&self) -> (usize, usize) {
        (self.0.len(), self.0.iter().map(|pattern| pattern.offsets.len()).sum())
    }

    /// The spots whose first cell is `anchor`.
    pub fn at(&self, anchor: Cell) -> impl Iterator<Item = Spot<'_>> {
        let fitting = self.0.iter().filter(move |pattern| pattern.anchors.contains(anchor));
        fitting.map(move |pattern| Spot { anchor, pattern })
    }

    /// The spots that hold `cell`.
    pub fn through(&self, cell: Cell) -> impl Iterator<Item = Spot<'_>> {
        self.0.iter().flat_map(move |pattern| {
            pattern.offsets.iter().filter_map(move |&(down, right)| {
                let (row, col) =
                    (cell.row.wrapping_sub(down), cell.col.wrapping_add_signed(-right));
                let anchor = Cell { row, col };
                pattern.anchors.contains(anchor).then_some(Spot { anchor, pattern })
            })
        })
    }

    /// For each symbol, how many spots would match if `cell` held it.
    pub fn threats(&self, board: &Grid, cell: Cell) -> [u8; 128] {
        let (mut threats, values) = ([0_u8; 128], board.values());
        let place = cell.row * board.cols() + cell.col;
        for Pattern { offsets, steps, anchors } in &self.0 {
            for (own, (&(down, right), step)) in offsets.iter().zip(steps).enumerate() {
                let (row, col) =
                    (cell.row.wrapping_sub(down), cell.col.wrapping_add_signed(-right));
                if anchors.contains(Cell { row, col }) {
                    let others =
                        |rank: usize| values[place - step + steps[rank + usize::from(rank >= own)]];
                    let count = &mut threats[usize::from(others(0) & 127)];
                    *count = count.saturating_add(are_alike(steps.len() - 1, others).into());
                }
            }
        }
        threats
    }
}

/// Whether the symbols are all the same. The first three are compared without a branch, which the
/// CPU would often mispredict.
#[inline(always)]
fn are_alike(count: usize, symbol: impl Fn(usize) -> u8) -> bool {
    let is_alike = |rank: usize| symbol(rank.min(count - 1)) == symbol(0);
    (is_alike(1) & is_alike(2)) & (count <= 3 || (3..count).all(is_alike))
}

impl<'a> Spot<'a> {
    /// The cells, row by row.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone + 'a {
        let Cell { row, col } = self.anchor;
        let cell = move |&(down, right): &(usize, isize)| Cell {
            row: row + down,
            col: col.wrapping_add_signed(right),
        };
        self.pattern.offsets.iter().map(cell)
    }

    pub fn is_match(self, board: &Grid) -> bool {
        let values = &board.values()[self.anchor.row * board.cols() + self.anchor.col..];
        let steps = &self.pattern.steps;
        are_alike(steps.len(), |rank| values[steps[rank]]) && is_token(values[0])
    }
}

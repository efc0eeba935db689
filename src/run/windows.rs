//! Cuts a grid whose model is too large into windows that the solver can take one at a time.

use super::{ModelSize, Window};
use fastrand::Rng;
use gridwright_solver::Budget;
use std::ops::Range;

/// The literals of one window's model. More let the solver see further, and slow each visit.
const WINDOW_LITERALS: u64 = 60_000;
/// A window's model takes at most one part in this many of the memory. The rest is for its
/// rim, for uneven ground, and for the solver's diagrams.
const MEMORY_SHARE: u64 = 4;

/// Covers the grid again and again, with the cuts in new places each time.
pub(super) struct Tiling {
    extent: Window,
    /// The cells of one window.
    area: usize,
    rng: Rng,
}

impl Tiling {
    /// `None` if the memory would not hold the model of even one cell.
    pub fn new(extent: Window, size: ModelSize, budget: &Budget) -> Option<Self> {
        // Judged by the cells that have choices, since those may all lie close together.
        let cells = size.choices.min(extent.area() as u64);
        let by_time = cells * WINDOW_LITERALS / size.literals.max(1);
        let memory = budget.memory_limit as u64 / MEMORY_SHARE;
        let by_memory = cells.saturating_mul(memory) / size.bytes().max(1);
        let area = by_time.max(1).min(by_memory).min(extent.area() as u64) as usize;
        (area > 0).then(|| Self { extent, area, rng: Rng::with_seed(budget.seed) })
    }

    /// Windows that cover the grid once, in random order, each with a seed for its solve.
    pub fn next_pass(&mut self) -> Vec<(Window, u64)> {
        let (rows, cols) = (self.extent.rows.clone(), self.extent.cols.clone());
        let height = self.area.isqrt().max(self.area / cols.len()).min(rows.len());
        let (bands, columns) = (self.cut(rows, height), self.cut(cols, self.area / height));
        let mut windows = Vec::new();
        for rows in &bands {
            for cols in &columns {
                windows.push((Window { rows: rows.clone(), cols: cols.clone() }, self.rng.u64(..)));
            }
        }
        self.rng.shuffle(&mut windows);
        windows
    }

    fn cut(&mut self, range: Range<usize>, side: usize) -> Vec<Range<usize>> {
        let first = if side < range.len() { self.rng.usize(1..=side) } else { side };
        let ends = (range.start + first..range.end + side).step_by(side);
        ends.map(|end| end.saturating_sub(side).max(range.start)..end.min(range.end)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;

    #[test]
    fn each_pass_covers_every_cell_once_within_the_area() {
        for (rows, cols, area) in [(1, 50, 7), (50, 1, 7), (23, 31, 40), (9, 9, 81), (5, 4, 1)] {
            let extent = Window::whole(rows, cols);
            let mut tiling = Tiling { extent, area, rng: Rng::with_seed(1) };
            for _ in 0..20 {
                let mut visits = Grid::filled(rows, cols, 0);
                for (window, _) in tiling.next_pass() {
                    assert!((1..=area).contains(&window.area()));
                    window.cells().for_each(|cell| visits[cell] += 1);
                }
                assert_eq!(visits, Grid::filled(rows, cols, 1));
            }
        }
    }
}

//! Cuts a grid whose model is too large into windows that the solver can take.

use super::{ModelSize, Window};
use fastrand::Rng;
use gridwright_solver::Budget;
use std::ops::Range;

/// The literals of one window's model. More let the solver see further, and slow each visit.
const WINDOW_LITERALS: u64 = 60_000;
/// A window's model takes at most one part in this many of the memory. The rest is for its
/// rim, for uneven ground, and for the solver's diagrams.
const MEMORY_SHARE: u64 = 4;
/// Where memory is short, windows shrink so that up to this many threads can each have one.
const MEMORY_LANES: usize = 2;

/// Covers the grid again and again, with the cuts in new places each time.
pub(super) struct Tiling {
    extent: Window,
    /// The cells of one window.
    area: usize,
    /// How many windows the threads and the memory allow at once.
    lanes: usize,
    /// What is left of this pass.
    windows: Vec<Window>,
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
        let per_lane = by_memory.div_ceil(budget.threads.clamp(1, MEMORY_LANES) as u64);
        let area = by_time.max(1).min(per_lane).min(extent.area() as u64) as usize;
        let lanes = (by_memory + 1).checked_div(area as u64)?.min(budget.threads as u64) as usize;
        Some(Self { extent, area, lanes, windows: Vec::new(), rng: Rng::with_seed(budget.seed) })
    }

    /// Lines up windows that cover the grid once, in random order.
    pub fn begin_pass(&mut self) {
        let (rows, cols) = (self.extent.rows.clone(), self.extent.cols.clone());
        let height = self.area.isqrt().max(self.area / cols.len()).min(rows.len());
        let (bands, columns) = (self.cut(rows, height), self.cut(cols, self.area / height));
        for rows in bands {
            let window = |cols: &Range<usize>| Window { rows: rows.clone(), cols: cols.clone() };
            self.windows.extend(columns.iter().map(window));
        }
        self.rng.shuffle(&mut self.windows);
    }

    /// The next windows of the pass, more than `gap` apart or else just one, and a seed for them.
    pub fn next_batch(&mut self, gap: Option<usize>) -> Option<(Vec<Window>, u64)> {
        let mut batch = vec![self.windows.pop()?];
        while let Some(gap) = gap.filter(|_| batch.len() < self.lanes) {
            let fits = |window: &Window| batch.iter().all(|other| window.is_apart(other, gap));
            let Some(place) = self.windows.iter().rposition(fits) else { break };
            batch.push(self.windows.swap_remove(place));
        }
        Some((batch, self.rng.u64(..)))
    }

    pub fn windows_left(&self) -> usize {
        self.windows.len()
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
    fn each_pass_covers_every_cell_once_in_batches_that_keep_apart() {
        for (rows, cols, area) in [(1, 50, 7), (50, 1, 7), (23, 31, 40), (9, 9, 81), (5, 4, 1)] {
            let extent = Window::whole(rows, cols);
            let mut tiling = Tiling {
                extent: extent.clone(),
                area,
                lanes: 3,
                windows: Vec::new(),
                rng: Rng::with_seed(1),
            };
            for _ in 0..20 {
                let mut visits = Grid::filled(rows, cols, 0);
                tiling.begin_pass();
                while let Some((batch, _)) = tiling.next_batch(Some(2)) {
                    for (place, window) in batch.iter().enumerate() {
                        assert!((1..=area).contains(&window.area()));
                        window.cells().for_each(|cell| visits[cell] += 1);
                        let mut near = window.grown(3, &extent).cells();
                        assert!(near.all(|cell| batch[..place].iter().all(|w| !w.contains(cell))));
                    }
                }
                assert_eq!(visits, Grid::filled(rows, cols, 1));
            }
        }
    }
}

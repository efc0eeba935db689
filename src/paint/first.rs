//! A first set of strokes, in one pass over the picture.

use super::Problem;
use super::strokes::{Stroke, StrokeSet};
use crate::Grid;
use crate::grid::BitGrid;
use gridwright_solver::Budget;
use std::cmp::Reverse;

/// The most strokes that are compared for one cell. More gain little, and slow large brushes.
const CANDIDATES: usize = 48;
/// The same once the budget is spent. Fewer would be slower, since more strokes would result.
const HASTY_CANDIDATES: usize = 5;

/// Greedy set cover: paints each unpainted cell of `ink` with the stroke that paints the most new
/// ink. Every cell of `ink` must lie under a `fitting` stroke.
pub(super) fn strokes(
    problem: &Problem,
    ink: &BitGrid,
    fitting: &StrokeSet,
    budget: &Budget,
) -> Vec<Stroke> {
    let (prints, mut dry) = (&problem.prints, ink.clone());
    let (mut chosen, mut candidates) = (Vec::new(), Vec::new());
    for row in 0..ink.rows() {
        let most = if budget.exhausted().is_some() { HASTY_CANDIDATES } else { CANDIDATES };
        for cell in ink.cells_in(row, 0..ink.cols()) {
            if !dry.contains(cell) {
                continue;
            }
            candidates.clear();
            prints.over(cell, fitting).for_each(|stroke| candidates.push(stroke));
            let sample = candidates.iter().rev().step_by(candidates.len().div_ceil(most));
            let rank = |&&stroke: &&Stroke| {
                (prints.count_under(stroke, &dry), Reverse(stroke.brush), stroke)
            };
            let &best = sample.max_by_key(rank).expect("a stroke reaches every inked cell");
            prints.clear_under(best, &mut dry);
            chosen.push(best);
        }
    }
    if budget.exhausted().is_none() {
        drop_needless(problem, ink, &mut chosen);
    }
    chosen
}

/// Removes strokes whose ink all lies under others.
fn drop_needless(problem: &Problem, ink: &BitGrid, chosen: &mut Vec<Stroke>) {
    let under = |stroke| problem.prints.under(stroke, ink);
    // A count that saturates is too low, which only keeps a stroke.
    let mut coats = Grid::filled(ink.rows(), ink.cols(), 0_u8);
    for &stroke in &*chosen {
        under(stroke).for_each(|cell| coats[cell] = coats[cell].saturating_add(1));
    }
    chosen.sort();
    chosen.retain(|&stroke| {
        let is_needless = under(stroke).all(|cell| coats[cell] > 1);
        if is_needless {
            under(stroke).for_each(|cell| coats[cell] -= 1);
        }
        !is_needless
    });
}

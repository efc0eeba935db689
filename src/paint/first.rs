//! A first set of strokes, in one pass over the picture.

use super::Problem;
use super::strokes::{Stroke, StrokeSet};
use crate::grid::{BitGrid, Run};
use crate::{Cell, Grid};
use gridwright_solver::Budget;
use std::ops::Range;

/// The most strokes that are compared for one cell. More gain little, and slow large brushes.
const CANDIDATES: usize = 48;

/// Paints each cell that is still dry with the stroke that wets the most. Every inked cell must
/// lie under a `fitting` stroke. Once the budget is spent, any stroke will do.
pub(super) fn strokes(problem: &Problem, fitting: &StrokeSet, budget: &Budget) -> StrokeSet {
    let Problem { picture, rules } = problem;
    let runs: Vec<Vec<Run>> = rules.brushes.iter().map(|brush| brush.runs()).collect();
    let mut dry = picture.ink.clone();
    let (mut chosen, mut candidates) = (StrokeSet::new(picture, rules), Vec::new());
    let size = (picture.rows(), picture.cols());
    for row in 0..picture.rows() {
        let most = if budget.exhausted().is_some() { 1 } else { usize::MAX };
        for cell in (0..picture.cols()).map(|col| Cell { row, col }) {
            if !dry.contains(cell) {
                continue;
            }
            candidates.clear();
            candidates.extend(fitting.over(cell, rules).take(most));
            let sample = candidates.iter().step_by(candidates.len().div_ceil(CANDIDATES));
            let gain = |stroke: &&Stroke| wetted(&dry, spans(**stroke, &runs, size));
            let &best = sample.rev().max_by_key(gain).expect("a stroke reaches every inked cell");
            spans(best, &runs, size).for_each(|(row, cols)| dry.clear(row, cols));
            chosen.set(best, true);
        }
    }
    if budget.exhausted().is_none() {
        drop_needless(problem, &mut chosen);
    }
    chosen
}

fn wetted(dry: &BitGrid, spans: impl Iterator<Item = (usize, Range<usize>)>) -> usize {
    spans.map(|(row, cols)| dry.count_in(row, cols)).sum()
}

/// The parts of rows that a stroke paints on a picture of this size.
fn spans(
    stroke: Stroke,
    runs: &[Vec<Run>],
    (rows, cols): (usize, usize),
) -> impl Iterator<Item = (usize, Range<usize>)> {
    runs[stroke.brush].iter().filter_map(move |run| {
        let (row, start) = ((stroke.row + run.down) as usize, stroke.col + run.right);
        let clip = |col: isize| col.clamp(0, cols as isize) as usize;
        (row < rows).then(|| (row, clip(start)..clip(start + run.len as isize)))
    })
}

/// Removes strokes whose ink all lies under others.
fn drop_needless(problem: &Problem, chosen: &mut StrokeSet) {
    let strokes = chosen.to_vec();
    // A count that saturates is too low, which only keeps a stroke.
    let mut coats = Grid::filled(problem.picture.rows(), problem.picture.cols(), 0_u8);
    for &stroke in &strokes {
        problem.ink_under(stroke).for_each(|cell| coats[cell] = coats[cell].saturating_add(1));
    }
    for stroke in strokes {
        if problem.ink_under(stroke).all(|cell| coats[cell] > 1) {
            problem.ink_under(stroke).for_each(|cell| coats[cell] -= 1);
            chosen.set(stroke, false);
        }
    }
}

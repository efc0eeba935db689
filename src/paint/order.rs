//! The order in which a bot would draw strokes: one brush after another, each along a short path.
//!
//! A path starts as a Hilbert curve (Platzman and Bartholdi, 1989), and is then shortened by 2-opt
//! and Or-opt moves. Distances are rows plus columns.

use super::Stroke;

/// About how many pairs of strokes one pass compares, over all paths of an answer.
const PAIRS: usize = 1 << 19;
/// Later passes gain under one part in a hundred.
const PASSES: usize = 6;

/// Strokes that may be drawn in any order, in a good one.
pub(super) fn by_brush(mut strokes: Vec<Stroke>) -> Vec<Stroke> {
    strokes.sort_by_key(|stroke| stroke.brush);
    let mut pen = Pen::new(strokes.len());
    strokes.chunk_by_mut(|a, b| a.brush == b.brush).for_each(|batch| pen.visit(batch));
    strokes
}

/// Where the drawing has got to. It starts in the top left corner.
pub(super) struct Pen {
    at: Stroke,
    /// How far along a path a stroke is compared with others.
    lookahead: usize,
}

impl Pen {
    /// Sets how far the passes look, given the number of strokes in the answer.
    pub fn new(strokes: usize) -> Self {
        Self { at: Stroke { row: 0, col: 0, brush: 0 }, lookahead: PAIRS / strokes.max(1) }
    }

    /// Puts the strokes that come next in order.
    pub fn visit(&mut self, batch: &mut [Stroke]) {
        let Some(corner) = batch.iter().map(|stroke| stroke.row.min(stroke.col)).min() else {
            return;
        };
        let place = |stroke: &Stroke| [stroke.row, stroke.col].map(|at| at.abs_diff(corner));
        let side = batch.iter().flat_map(place).max().unwrap_or(0) + 1;
        batch.sort_by_cached_key(|stroke| hilbert(place(stroke), side.next_power_of_two()));
        if distance(self.at, batch[batch.len() - 1]) < distance(self.at, batch[0]) {
            batch.reverse();
        }
        for _ in 0..PASSES {
            if self.lookahead < 2 || !self.shorten(batch) {
                break;
            }
        }
        self.at = batch[batch.len() - 1];
    }

    /// One pass. Returns whether the path got shorter.
    fn shorten(&self, path: &mut [Stroke]) -> bool {
        let mut is_shorter = false;
        for i in 0..path.len() {
            let before = if i == 0 { self.at } else { path[i - 1] };
            for j in i + 1..path.len().min(i + self.lookahead) {
                let (first, second, last) = (path[i], path[i + 1], path[j]);
                let after = path.get(j + 1).copied();
                let onward = |from| after.map_or(0, |after| distance(from, after));
                let (ends, loop_back) =
                    (distance(before, first) + onward(last), distance(last, first));
                let (jump, leave) = (distance(before, last), onward(first));
                if jump + leave < ends {
                    path[i..=j].reverse();
                } else if distance(before, second) + loop_back + leave
                    < ends + distance(first, second)
                {
                    path[i..=j].rotate_left(1);
                } else if jump + loop_back + onward(path[j - 1])
                    < ends + distance(path[j - 1], last)
                {
                    path[i..=j].rotate_right(1);
                } else {
                    continue;
                }
                is_shorter = true;
            }
        }
        is_shorter
    }
}

fn distance(a: Stroke, b: Stroke) -> usize {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col)
}

/// How far along the Hilbert curve of a square a cell lies. The side is a power of two.
fn hilbert([mut row, mut col]: [usize; 2], side: usize) -> u64 {
    let mut index = 0;
    for half in (0..side.ilog2()).rev().map(|level| 1 << level) {
        let (is_low, is_right) = (row & half != 0, col & half != 0);
        index = index << 2 | u64::from(is_right) << 1 | u64::from(is_right != is_low);
        match (is_low, is_right) {
            (true, _) => {}
            (false, false) => (row, col) = (col, row),
            (false, true) => (row, col) = (!col, !row),
        }
    }
    index
}

//! The morphological opening on packed bits: where each brush fits, and what all those strokes miss.
//!
//! Both halves are one operation, stamping a brush at every set bit of a row. Stamping the
//! mirrored brush on the blank cells gives the centers that are ruled out, and stamping the brush
//! on the other centers gives the paint. Rows stream through small rings that stay in the cache.

use super::stamp::{Stamp, dilated};
use super::strokes::StrokeSet;
use super::{Centers, Problem};
use crate::grid::bits::{WORD, word_masks};
use crate::grid::{BitGrid, Outside, Run};
use std::ops::{ControlFlow, Range};

/// Calls `on_row` with each row's ink that no stroke reaches. Fills `fitting`, if it is given.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn open<B>(
    problem: &Problem,
    mut fitting: Option<&mut StrokeSet>,
    mut on_row: impl FnMut(usize, &[u64]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let Problem { picture, rules, prints } = problem;
    if rules.wrap {
        let missed = open_wrapped(problem, fitting);
        return (0..picture.rows()).try_for_each(|row| on_row(row, missed.row(row)));
    }
    // Every shift goes down and right. So centers lag `margin` behind the picture, and paint lags
    // twice as far. Word 0 of each row stays zero, to shift in.
    let (rows, cols, margin) = (picture.rows(), picture.cols(), rules.margin());
    let stride = cols.div_ceil(WORD);
    // Loops over whole vectors are much faster than those that end in single words.
    let width = 1 + (stride + 2 * margin / WORD + 1).next_multiple_of(8);
    let allowed = |size: usize| match rules.centers {
        Centers::Inside => margin..margin + size,
        Centers::Anywhere => 0..size + 2 * margin,
    };
    let (on_picture, allowed_cols) = (mask(width, 0..cols), mask(width, allowed(cols)));
    let new_ring = || vec![vec![0; width]; 2 * margin + 1];
    let stamp = |runs: &Vec<Run>| {
        let lag = |offset| margin.wrapping_add_signed(offset);
        Stamp::new(runs.iter().map(|run| (run.len, lag(run.down), lag(run.right))))
    };
    let stamps = prints.mirrored.iter().map(stamp).zip(prints.upright.iter().map(stamp));
    let mut brushes: Vec<_> = stamps.map(|stamps| (stamps, new_ring())).collect();
    let mut paint = new_ring();
    let [mut blank, mut centers] = [vec![0; width], vec![0; width]];
    let mut scratch = [vec![0; width], vec![0; width]];

    for step in 0..rows + 2 * margin {
        if step < rows {
            and_not(&mut blank[1..], &on_picture[1..], picture.ink.row(step));
            if let Some(either) = &picture.either {
                blank[1..].iter_mut().zip(either.row(step)).for_each(|(word, free)| *word &= !free);
            }
        }
        for (brush, ((mirrored, upright), ruled_out)) in brushes.iter_mut().enumerate() {
            if step < rows {
                mirrored.press(&blank, ruled_out, &mut scratch);
            }
            if allowed(rows).contains(&step) {
                and_not(&mut centers, &allowed_cols, &ruled_out[0]);
                upright.press(&centers, &mut paint, &mut scratch);
                if let Some(fitting) = &mut fitting {
                    fitting.copy_row(brush, step, &centers[1..]);
                }
            }
            advance(ruled_out);
        }
        if let Some(row) = step.checked_sub(2 * margin) {
            let missed = &mut scratch[0][1..=stride];
            and_not_lagging(missed, picture.ink.row(row), &paint[0], 2 * margin);
            on_row(row, missed)?;
        }
        advance(&mut paint);
    }
    ControlFlow::Continue(())
}

fn mask(width: usize, bits: Range<usize>) -> Vec<u64> {
    let mut words = vec![0; width];
    word_masks(bits).for_each(|(index, mask)| words[1 + index] = mask);
    words
}

#[inline(always)]
fn and_not(out: &mut [u64], kept: &[u64], removed: &[u64]) {
    for ((out, kept), removed) in out.iter_mut().zip(kept).zip(removed) {
        *out = kept & !removed;
    }
}

/// The same, where `removed` has a word 0 and lies `lag` bits further right.
#[inline(always)]
fn and_not_lagging(out: &mut [u64], kept: &[u64], removed: &[u64], lag: usize) {
    let (removed, bits) = (&removed[1 + lag / WORD..], lag % WORD);
    for (((out, kept), word), next) in out.iter_mut().zip(kept).zip(removed).zip(&removed[1..]) {
        *out = kept & !(word >> bits | next << 1 << (WORD - 1 - bits));
    }
}

/// Drops the oldest row of a ring, which is its first, and adds an empty one below the others.
fn advance(ring: &mut [Vec<u64>]) {
    ring[0].fill(0);
    ring.rotate_left(1);
}

/// The whole opening at once, for a picture that wraps. Returns the ink that no stroke reaches.
fn open_wrapped(problem: &Problem, mut fitting: Option<&mut StrokeSet>) -> BitGrid {
    let (prints, blank) = (&problem.prints, problem.picture.blank());
    let mut missed = problem.picture.ink.clone();
    let spread = |cells: &BitGrid, runs| dilated(cells, runs, prints.centers(), Outside::Wrapped);
    for (brush, (upright, mirrored)) in prints.upright.iter().zip(&prints.mirrored).enumerate() {
        let centers = spread(&blank, mirrored).inverted();
        missed.remove_all(&spread(&centers, upright));
        if let Some(fitting) = &mut fitting {
            fitting.planes[brush] = centers;
        }
    }
    missed
}

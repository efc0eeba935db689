//! The morphological opening on packed bits: where each brush fits, and what all those strokes miss.
//!
//! Both halves are one operation, stamping a brush at every set bit of a row. Stamping the
//! mirrored brush on the blank cells gives the centers that are ruled out, and stamping the brush
//! on the other centers gives the paint. Rows stream through small rings that stay in the cache.
//! The compiler vectorizes the loops over words; all are inlined, to get AVX2 where the CPU has it.

use super::picture::Picture;
use super::strokes::StrokeSet;
use super::{Centers, Rules};
use crate::Shape;
use crate::grid::bits::{WORD, word_masks};
use std::ops::{ControlFlow, Range};

/// Runs this short are cheaper to stamp cell by cell than to widen the row for.
const SHORT_RUN: usize = 3;

/// Calls `on_row` with each row's ink that no stroke reaches. Fills `fitting`, if it is given.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn open<B>(
    picture: &Picture,
    rules: &Rules,
    mut fitting: Option<&mut StrokeSet>,
    mut on_row: impl FnMut(usize, &[u64]) -> ControlFlow<B>,
) -> ControlFlow<B> {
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
    let new_ring = || Ring::new(2 * margin + 1, width);
    let stamps = |brush| (Stamp::mirrored(brush, margin), Stamp::upright(brush, margin));
    let mut brushes: Vec<_> =
        rules.brushes.iter().map(|brush| (stamps(brush), new_ring())).collect();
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
                and_not(&mut centers, &allowed_cols, ruled_out.row(0));
                upright.press(&centers, &mut paint, &mut scratch);
                if let Some(fitting) = &mut fitting {
                    fitting.copy_row(brush, step, &centers[1..]);
                }
            }
            ruled_out.advance();
        }
        if let Some(row) = step.checked_sub(2 * margin) {
            let missed = &mut scratch[0][1..=stride];
            and_not_lagging(missed, picture.ink.row(row), paint.row(0), 2 * margin);
            on_row(row, missed)?;
        }
        paint.advance();
    }
    ControlFlow::Continue(())
}

/// Whether any bit is set.
#[inline(always)]
pub(super) fn any(words: &[u64]) -> bool {
    words.iter().fold(0, |all, word| all | word) != 0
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

/// Adds `source`, moved right by each of `shifts`, to `target`. The shifts differ only within a word.
#[inline(always)]
fn or_shifted<const N: usize>(target: &mut [u64], source: &[u64], shifts: [usize; N]) {
    let Some(target) = target.get_mut(1 + shifts[0] / WORD..) else { return };
    for ((target, word), before) in target.iter_mut().zip(&source[1..]).zip(source) {
        for shift in shifts {
            *target |= word << (shift % WORD) | before >> 1 >> (WORD - 1 - shift % WORD);
        }
    }
}

/// The rows that stamps can still reach, counted from the oldest.
struct Ring {
    rows: Vec<Vec<u64>>,
}

impl Ring {
    fn new(height: usize, width: usize) -> Self {
        Self { rows: (0..height).map(|_| vec![0; width]).collect() }
    }

    fn row(&mut self, down: usize) -> &mut [u64] {
        &mut self.rows[down]
    }

    /// Drops the oldest row, and adds an empty one below the others.
    fn advance(&mut self) {
        self.rows[0].fill(0);
        self.rows.rotate_left(1);
    }
}

/// A brush as (length, rows down, bits right of up to three such runs), shortest first.
struct Stamp(Vec<(usize, usize, Vec<usize>)>);

impl Stamp {
    fn mirrored(brush: &Shape, margin: usize) -> Self {
        Self::new(brush.runs().into_iter().map(|run| {
            let last = run.right + run.len as isize - 1;
            (run.len, margin.wrapping_add_signed(-run.down), margin.wrapping_add_signed(-last))
        }))
    }

    fn upright(brush: &Shape, margin: usize) -> Self {
        Self::new(brush.runs().into_iter().map(|run| {
            (run.len, margin.wrapping_add_signed(run.down), margin.wrapping_add_signed(run.right))
        }))
    }

    fn new(runs: impl Iterator<Item = (usize, usize, usize)>) -> Self {
        let mut pieces = Vec::new();
        for (len, down, right) in runs {
            if len <= SHORT_RUN {
                pieces.extend((right..right + len).map(|right| (1, down, right)));
            } else {
                pieces.push((len, down, right));
            }
        }
        pieces.sort_unstable();
        let alike = pieces.chunk_by(|a, b| (a.0, a.1, a.2 / WORD) == (b.0, b.1, b.2 / WORD));
        let passes = alike.flat_map(|pieces| pieces.chunks(3));
        Self(
            passes
                .map(|pass| (pass[0].0, pass[0].1, pass.iter().map(|piece| piece.2).collect()))
                .collect(),
        )
    }

    /// Stamps at every bit of `row`. A run costs one pass, once the row is widened to its length.
    #[inline(always)]
    fn press(&self, row: &[u64], ring: &mut Ring, [wide, spare]: &mut [Vec<u64>; 2]) {
        // Skipping an empty row saves more than the look costs only for a large brush.
        if self.0.len() > 2 * SHORT_RUN && !any(row) {
            return;
        }
        let mut widened = 1;
        for &(len, down, ref rights) in &self.0 {
            while widened < len {
                let (source, more) = (if widened == 1 { row } else { &wide[..] }, len - widened);
                spare.copy_from_slice(source);
                or_shifted(spare, source, [more.min(widened)]);
                std::mem::swap(wide, spare);
                widened += more.min(widened);
            }
            let (target, source) = (ring.row(down), if len == 1 { row } else { &wide[..] });
            match rights[..] {
                [a, b, c] => or_shifted(target, source, [a, b, c]),
                [a, b] => or_shifted(target, source, [a, b]),
                _ => or_shifted(target, source, [rights[0]]),
            }
        }
    }
}

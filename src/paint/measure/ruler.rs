//! The search for the highest size that one tone meets.
//!
//! It tries the sizes that imageruler tries, so that the two agree even where a size is met and a
//! lower one is not. But one thin cell refutes a size, and mostly the same cell refutes the next.

use super::Gauge;
use super::discs::Obstacles;
use crate::Cell;
use crate::grid::{BitGrid, Outside, Run};
use crate::paint::prints::laid;
use crate::paint::stamp::any;
use gridwright_solver::{Budget, Stop};
use std::ops::Range;

/// A disc of one width is not always a union of narrower ones, so this many widths serve a size.
const WIDTHS: usize = 10;
/// Up to this width, an opening of the whole picture comes before any look at single cells.
const NARROW: usize = 128;
/// The cost of testing one cell, counted in words of an opening.
const WORDS_PER_LOOK: usize = 32;
/// An opening holds this many bytes for each word of its sheet.
const BYTES_PER_WORD: usize = 48;
/// A picture this small is measured sooner than any limit could matter.
const ALWAYS_MEASURED: usize = 1 << 12;

pub(super) struct Ruler<'a> {
    /// The cells that a disc must reach.
    strict: BitGrid,
    obstacles: Obstacles<'a>,
    budget: &'a Budget,
    /// The cell that last refuted a size, and widths that are known not to reach it.
    witness: Option<(Cell, Range<usize>)>,
}

impl<'a> Ruler<'a> {
    pub fn new(strict: BitGrid, cells: &'a BitGrid, outside: Outside, budget: &'a Budget) -> Self {
        Self { strict, obstacles: Obstacles { cells, outside }, budget, witness: None }
    }

    fn longest(&self) -> usize {
        self.strict.rows().max(self.strict.cols())
    }

    fn poll(&self) -> Result<(), Stop> {
        let is_small = self.strict.rows() * self.strict.cols() <= ALWAYS_MEASURED;
        if is_small { Ok(()) } else { self.budget.check() }
    }

    fn is_met(&mut self, size: usize) -> Result<bool, Stop> {
        self.poll()?;
        let widths = size..size + WIDTHS;
        if let Some((cell, known)) = &mut self.witness {
            let misses = |width| self.obstacles.place_over(&Run::disc(width), *cell).is_none();
            if widths.clone().filter(|width| !known.contains(width)).all(misses) {
                let touch = widths.start <= known.end && known.start <= widths.end;
                *known =
                    if touch { size.min(known.start)..widths.end.max(known.end) } else { widths };
                return Ok(false);
            }
        }
        let Some(cell) = self.dry(size, true)?.cells().next() else { return Ok(true) };
        self.witness = Some((cell, widths));
        Ok(false)
    }

    /// The cells that no disc for this size reaches. If `one_will_do`, only the first is sure to be.
    fn dry(&self, size: usize, one_will_do: bool) -> Result<BitGrid, Stop> {
        let (mut dry, mut widths) = (self.strict.clone(), size..size + WIDTHS);
        let open = |dry: &mut BitGrid, width| {
            dry.remove_all(&self.obstacles.opened(&Run::disc(width), self.budget)?);
            self.poll()
        };
        let words = self.obstacles.sheet_words(widths.end);
        let fits_memory = words <= self.budget.memory_limit / BYTES_PER_WORD;
        if size <= NARROW && fits_memory {
            open(&mut dry, size)?;
            widths.start += 1;
        }
        if !any(dry.words()) {
            return Ok(dry);
        }
        // Cell by cell, until that has cost as much as an opening.
        let discs: Vec<Vec<Run>> = widths.clone().map(Run::disc).collect();
        let (mut looks, extent) = (0, (dry.rows(), dry.cols()));
        for cell in dry.clone().cells() {
            if !dry.contains(cell) {
                continue;
            }
            looks += 1;
            if looks > words / WORDS_PER_LOOK && fits_memory && (looks > 1 || !one_will_do) {
                return widths.try_for_each(|width| open(&mut dry, width)).map(|()| dry);
            }
            self.poll()?;
            let placed = |disc| Some((disc, self.obstacles.place_over(disc, cell)?));
            match discs.iter().map(Vec::as_slice).find_map(placed) {
                Some((disc, corner)) => laid(disc, corner, extent, self.obstacles.outside)
                    .for_each(|(row, cols)| dry.clear(row, cols)),
                None if one_will_do => break,
                None => {}
            }
        }
        Ok(dry)
    }
}

impl Gauge for Ruler<'_> {
    /// Doubles the size while one near it is met, and then counts down.
    fn size(&mut self) -> Result<usize, Stop> {
        let (mut met, mut most) = (0, self.longest());
        if !any(self.strict.words()) || !any(self.obstacles.cells.words()) {
            return Ok(most);
        }
        'sizes: while met < most {
            let from = most.min(2 * (met + 1));
            for size in (from..=most).take(WIDTHS) {
                if self.is_met(size)? {
                    met = size;
                    continue 'sizes;
                }
            }
            most = from - 1;
        }
        Ok(met)
    }

    fn under(&mut self, size: usize) -> (BitGrid, Stop) {
        let mut known = BitGrid::new(self.strict.rows(), self.strict.cols());
        if size > self.longest() {
            return (known, Stop::Proved);
        }
        self.dry(size, false).map(|dry| (dry, Stop::Proved)).unwrap_or_else(|stop| {
            self.witness.iter().for_each(|&(cell, _)| known.set(cell, true));
            (known, stop)
        })
    }
}

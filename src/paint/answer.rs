//! The strokes that paint a picture, or the cells that none reaches.

use super::picture::Picture;
use super::{Problem, Stroke};
use crate::grid::bits::{WORD, ones};
use crate::tally::Tally;
use crate::words::counted;
use crate::{Cell, Grid, Report, Shape, Stop};
use std::fmt::Write;
use std::sync::Arc;

/// Unreachable cells in one word of a packed row. They are mostly few, so only such words are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Missed {
    row: u32,
    word: u32,
    bits: u64,
}

impl Missed {
    pub fn in_row(row: usize, words: &[u64]) -> impl Iterator<Item = Self> + '_ {
        let words = (0..).zip(words).filter(|&(_, &bits)| bits != 0);
        words.map(move |(word, &bits)| Self { row: row as u32, word, bits })
    }
}

/// Strokes in the order of drawing, and the color of each if the picture has several.
pub(crate) type Drawing = (Vec<Stroke>, Vec<u8>);

/// What [`Problem::solve`] or [`Problem::decide`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How good it is. The objective is the number of strokes.
    pub report: Report,
    /// The brushes that were on offer.
    pub brushes: Vec<Shape>,
    /// The strokes in an order to draw them in: brush by brush, along a short path. There are none
    /// after `decide`, or if painting is impossible.
    pub strokes: Vec<Stroke>,
    /// The color of each stroke as its symbol, if the picture has several.
    pub colors: Vec<u8>,
    pub(crate) picture: Arc<Picture>,
    unreachable: Vec<Missed>,
}

impl Answer {
    /// Marks an unreachable cell in [`drawing`](Self::drawing).
    pub const UNREACHABLE: u8 = b'!';

    pub(super) fn new(
        problem: &Problem,
        report: Report,
        (strokes, colors): Drawing,
        unreachable: Vec<Missed>,
    ) -> Self {
        let (brushes, picture) = (problem.rules.brushes.clone(), Arc::clone(&problem.picture));
        Self { report, brushes, strokes, colors, picture, unreachable }
    }

    /// The inked cells that no stroke reaches, row by row: all of them, unless a limit ended the run.
    pub fn unreachable(&self) -> impl Iterator<Item = Cell> + '_ {
        self.unreachable.iter().flat_map(|Missed { row, word, bits }| {
            let cell = |bit| Cell { row: *row as usize, col: *word as usize * WORD + bit };
            ones(std::slice::from_ref(bits)).map(cell)
        })
    }

    /// The picture as `*`, `.` and `?`, with `!` for each unreachable cell.
    pub fn drawing(&self) -> Grid {
        let mut grid = self.picture.to_grid();
        self.unreachable().for_each(|cell| grid[cell] = Self::UNREACHABLE);
        grid
    }

    /// A line `BRUSH ROW COL` for each stroke, counted from 1.
    pub fn stroke_lines(&self) -> String {
        let mut lines = String::new();
        for (index, &Stroke { row, col, brush }) in self.strokes.iter().enumerate() {
            write!(lines, "{} {} {}", self.brushes[brush], row + 1, col + 1)
                .expect("a string takes any text");
            lines
                .extend(self.color(index).into_iter().flat_map(|color| [' ', color]).chain(['\n']));
        }
        lines
    }

    /// The color of the stroke with this index, if the picture has several.
    pub(crate) fn color(&self, index: usize) -> Option<char> {
        self.colors.get(index).copied().map(char::from)
    }

    /// How many inked cells no stroke reaches.
    pub fn unreachable_count(&self) -> usize {
        self.unreachable.iter().map(|missed| missed.bits.count_ones() as usize).sum()
    }

    pub(crate) fn tallies(&self) -> Vec<Tally> {
        let uses = self.strokes.iter().map(|stroke| (stroke.brush, false));
        Tally::of(self.brushes.iter().map(Shape::name), uses)
    }

    /// One line in plain words, such as `12 strokes (7 plus, 5 cross): optimal, 0.01 s`.
    pub fn summary(&self) -> String {
        let report = &self.report;
        if let Some(first) = self.unreachable().next() {
            let at_least = if report.stop == Stop::Proved { "" } else { "at least " };
            let count = self.unreachable_count();
            let which = if count == 1 { "at" } else { "the first at" };
            let cells = counted(count, "cell");
            return format!("no stroke reaches {at_least}{cells}, {which} {first}: {report}");
        }
        let Some(strokes) = report.objective else { return report.to_string() };
        let used = self.tallies().into_iter().filter(|tally| tally.count > 0);
        let used: Vec<_> =
            used.map(|Tally { name, count, .. }| format!("{count} {name}")).collect();
        let by_brush = match self.brushes.len() > 1 && strokes > 0 {
            true => format!(" ({})", used.join(", ")),
            false => String::new(),
        };
        format!("{}{by_brush}: {report}", counted(strokes, "stroke"))
    }
}

//! The strokes that paint a picture, or the cells that none reaches.

use super::picture::Picture;
use super::{Problem, Stroke};
use crate::grid::bits::{WORD, ones};
use crate::words::counted;
use crate::{Cell, Grid, Report, Shape, Stop};
use std::fmt::Write;
use std::sync::Arc;

/// Unreachable cells in one word of a packed row. They are mostly few, so only such words are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Missed {
    pub row: u32,
    pub word: u32,
    pub bits: u64,
}

/// What [`Problem::solve`] or [`Problem::decide`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How good it is. The objective is the number of strokes.
    pub report: Report,
    /// The brushes that were on offer.
    pub brushes: Vec<Shape>,
    /// The strokes, row by row. There are none after `decide`, or if painting is impossible.
    pub strokes: Vec<Stroke>,
    picture: Arc<Picture>,
    unreachable: Vec<Missed>,
}

impl Answer {
    /// Marks an unreachable cell in [`drawing`](Self::drawing).
    pub const UNREACHABLE: u8 = b'!';

    pub(super) fn new(
        problem: &Problem,
        report: Report,
        strokes: Vec<Stroke>,
        unreachable: Vec<Missed>,
    ) -> Self {
        let (brushes, picture) = (problem.rules.brushes.clone(), Arc::clone(&problem.picture));
        Self { report, brushes, strokes, picture, unreachable }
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
        for &Stroke { row, col, brush } in &self.strokes {
            writeln!(lines, "{} {} {}", self.brushes[brush], row + 1, col + 1)
                .expect("a string takes any text");
        }
        lines
    }

    /// One line in plain words, such as `12 strokes (7 plus, 5 cross): optimal, 0.01 s`.
    pub fn summary(&self) -> String {
        let report = &self.report;
        if let Some(first) = self.unreachable().next() {
            let at_least = if report.stop == Stop::Proved { "" } else { "at least " };
            let count =
                self.unreachable.iter().map(|missed| missed.bits.count_ones() as usize).sum();
            let which = if count == 1 { "at" } else { "the first at" };
            let cells = counted(count, "cell");
            return format!("no stroke reaches {at_least}{cells}, {which} {first}: {report}");
        }
        let Some(strokes) = report.objective else { return report.to_string() };
        let mut uses = vec![0; self.brushes.len()];
        self.strokes.iter().for_each(|stroke| uses[stroke.brush] += 1);
        let used = self.brushes.iter().zip(uses).filter(|&(_, count)| count > 0);
        let used: Vec<String> = used.map(|(brush, count)| format!("{count} {brush}")).collect();
        let by_brush = match self.brushes.len() > 1 && strokes > 0 {
            true => format!(" ({})", used.join(", ")),
            false => String::new(),
        };
        format!("{}{by_brush}: {report}", counted(strokes, "stroke"))
    }
}

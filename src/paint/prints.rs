//! Which cells a stroke paints, and which strokes paint a cell. Both go by runs that are cut to the
//! picture, so a brush far wider than the picture costs no more than the picture does.

use super::Rules;
use super::strokes::{Stroke, StrokeSet};
use crate::grid::{BitGrid, Outside, Run, Window};
use crate::{Cell, Shape};
use std::ops::Range;

/// Some columns of a row.
pub(super) type Span = (usize, Range<usize>);

/// The brushes, as they fall on a picture of one size.
#[derive(Clone, Debug)]
pub(super) struct Prints {
    size: (usize, usize),
    pub outside: Outside,
    /// How far off the picture a center may lie.
    margin: usize,
    /// How far from its center any brush reaches.
    pub reach: usize,
    /// Each brush, with no cell twice.
    pub upright: Vec<Vec<Run>>,
    /// The same turned half round: the centers from which a cell is painted.
    pub mirrored: Vec<Vec<Run>>,
}

impl Prints {
    pub fn new(rules: &Rules, size: (usize, usize)) -> Self {
        let runs = |brush: &Shape| if rules.wrap { folded(brush, size) } else { brush.runs() };
        let upright: Vec<_> = rules.brushes.iter().map(runs).collect();
        let mirrored = upright.iter().map(|runs| Run::mirrored(runs)).collect();
        let outside = if rules.wrap { Outside::Wrapped } else { Outside::Empty };
        Self { size, outside, margin: rules.margin(), reach: rules.reach(), upright, mirrored }
    }

    /// The centers that a [`StrokeSet`] has room for, counted from its own corner.
    pub fn extent(&self) -> Window {
        Window::whole(self.size.0 + 2 * self.margin, self.size.1 + 2 * self.margin)
    }

    /// The same, counted from the picture's corner.
    pub fn centers(&self) -> [Range<isize>; 2] {
        let margin = self.margin as isize;
        [self.size.0, self.size.1].map(|length| -margin..length as isize + margin)
    }

    /// Windows of centers with more cells than this between them paint no cell in common. Across a
    /// seam, any two may.
    pub fn influence(&self) -> Option<usize> {
        (self.outside == Outside::Empty).then_some(2 * self.reach)
    }

    /// The most cells that a stroke of each brush paints.
    pub fn areas(&self) -> impl Iterator<Item = usize> + '_ {
        let area = |runs: &Vec<Run>| runs.iter().map(|run| run.len).sum::<usize>();
        self.upright.iter().map(move |runs| area(runs).min(self.size.0 * self.size.1))
    }

    /// The same stroke, but centered on the picture if that wraps.
    pub fn normal(&self, stroke: Stroke) -> Stroke {
        let moved = |at, length| self.outside.source(at, length).map_or(at, |at| at as isize);
        Stroke {
            row: moved(stroke.row, self.size.0),
            col: moved(stroke.col, self.size.1),
            ..stroke
        }
    }

    /// The parts of rows that a stroke paints.
    pub fn spans(&self, stroke: Stroke) -> impl Iterator<Item = Span> + '_ {
        laid(&self.upright[stroke.brush], (stroke.row, stroke.col), self.size, self.outside)
    }

    /// The cells of `set` that a stroke paints.
    pub fn under<'a>(
        &'a self,
        stroke: Stroke,
        set: &'a BitGrid,
    ) -> impl Iterator<Item = Cell> + 'a {
        self.spans(stroke).flat_map(|(row, cols)| set.cells_in(row, cols))
    }

    /// How many of those there are.
    pub fn count_under(&self, stroke: Stroke, set: &BitGrid) -> usize {
        self.spans(stroke).map(|(row, cols)| set.count_in(row, cols)).sum()
    }

    /// Takes them out of the set.
    pub fn clear_under(&self, stroke: Stroke, set: &mut BitGrid) {
        self.spans(stroke).for_each(|(row, cols)| set.clear(row, cols));
    }

    /// The square of cells within a distance of a cell.
    pub fn around(&self, cell: Cell, distance: usize) -> impl Iterator<Item = Span> + use<> {
        let (far, len) = (distance as isize, 2 * distance + 1);
        let square: Vec<Run> = (-far..=far).map(|down| Run { down, right: -far, len }).collect();
        let at = (cell.row as isize, cell.col as isize);
        laid(&square, at, self.size, self.outside).collect::<Vec<_>>().into_iter()
    }

    /// The strokes of `set` that paint a cell.
    pub fn over<'a>(&'a self, cell: Cell, set: &'a StrokeSet) -> impl Iterator<Item = Stroke> + 'a {
        let at = ((cell.row + self.margin) as isize, (cell.col + self.margin) as isize);
        (set.planes.iter().zip(&self.mirrored).enumerate()).flat_map(
            move |(brush, (plane, runs))| {
                let spans = laid(runs, at, (plane.rows(), plane.cols()), self.outside);
                let centers = spans.flat_map(|(row, cols)| plane.cells_in(row, cols));
                centers.map(move |center| set.stroke(brush, center))
            },
        )
    }

    /// The cells that strokes centered in a window of the [extent](Self::extent) may paint.
    pub fn reached(&self, window: &Window) -> impl Iterator<Item = Cell> + use<> {
        let along = |centers: &Range<usize>, length: usize| {
            let shifted = |at: usize| at as isize - self.margin as isize;
            let reach = self.reach as isize;
            let all = shifted(centers.start) - reach..shifted(centers.end) + reach;
            let on_picture = all.filter_map(|at| self.outside.source(at, length));
            on_picture.take(length).collect::<Vec<_>>()
        };
        let (rows, cols) = (along(&window.rows, self.size.0), along(&window.cols, self.size.1));
        let places = Window::whole(rows.len(), cols.len()).cells();
        places.map(move |place| Cell { row: rows[place.row], col: cols[place.col] })
    }
}

/// A brush that laps itself on a picture that wraps, brought within one period.
fn folded(brush: &Shape, (rows, cols): (usize, usize)) -> Vec<Run> {
    let fold = |offset: isize, length: usize| {
        let half = length as isize / 2;
        (offset + half).rem_euclid(length as isize) - half
    };
    let offsets =
        brush.offsets().iter().map(|&(down, right)| (fold(down, rows), fold(right, cols)));
    let mut offsets: Vec<_> = offsets.collect();
    offsets.sort_unstable();
    offsets.dedup();
    Run::all(&offsets)
}

/// The parts of a grid that lie under runs, which are given row by row. None is empty.
pub(super) fn laid(
    mut runs: &[Run],
    (row, col): (isize, isize),
    (rows, cols): (usize, usize),
    outside: Outside,
) -> impl Iterator<Item = Span> + '_ {
    let wraps = outside == Outside::Wrapped;
    let above = |bottom: isize| move |run: &Run| row.saturating_add(run.down) < bottom;
    if !wraps && runs.len() > rows {
        runs = &runs[runs.partition_point(above(0))..runs.partition_point(above(rows as isize))];
    }
    let spans = runs.iter().filter_map(move |run| {
        let row = outside.source(row.saturating_add(run.down), rows)?;
        let start = col.saturating_add(run.right);
        let start = outside.source(start, cols).map_or(start, |start| start as isize);
        let end = start.saturating_add(run.len as isize);
        let clip = |col: isize| col.clamp(0, cols as isize) as usize;
        let past_seam = if wraps { clip(end - cols as isize) } else { 0 };
        Some([(row, clip(start)..clip(end)), (row, 0..past_seam)])
    });
    spans.flatten().filter(|(_, cols)| !cols.is_empty())
}

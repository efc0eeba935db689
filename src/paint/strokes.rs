//! Strokes, and sets of them.

use super::Rules;
use super::picture::Picture;
use crate::Cell;
use crate::grid::BitGrid;

/// One touch of a brush. Rows and columns count from 0; a center may lie off the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::exhaustive_structs, reason = "users write their own strokes, to check them")]
pub struct Stroke {
    /// The row of the brush's center.
    pub row: isize,
    /// The column of the brush's center.
    pub col: isize,
    /// The brush, by its place in [`Rules::brushes`].
    pub brush: usize,
}

/// A set of strokes: a plane of centers for each brush, with a margin around the picture.
#[derive(Clone, Debug)]
pub(super) struct StrokeSet {
    margin: isize,
    planes: Vec<BitGrid>,
}

impl StrokeSet {
    pub fn new(picture: &Picture, rules: &Rules) -> Self {
        let margin = rules.margin();
        let plane = |_| BitGrid::new(picture.rows() + 2 * margin, picture.cols() + 2 * margin);
        Self { margin: margin as isize, planes: rules.brushes.iter().map(plane).collect() }
    }

    /// Where a stroke's center lies in the planes.
    pub fn center(&self, stroke: Stroke) -> Cell {
        Cell { row: (stroke.row + self.margin) as usize, col: (stroke.col + self.margin) as usize }
    }

    /// The stroke of a brush whose center is this cell of the planes.
    pub fn stroke(&self, brush: usize, center: Cell) -> Stroke {
        let (row, col) = (center.row as isize - self.margin, center.col as isize - self.margin);
        Stroke { row, col, brush }
    }

    pub fn contains(&self, stroke: Stroke) -> bool {
        self.planes[stroke.brush].contains(self.center(stroke))
    }

    pub fn set(&mut self, stroke: Stroke, value: bool) {
        let center = self.center(stroke);
        self.planes[stroke.brush].set(center, value);
    }

    /// Fills one row of a brush's plane from the start of `words`.
    pub fn copy_row(&mut self, brush: usize, row: usize, words: &[u64]) {
        let row = self.planes[brush].row_mut(row);
        row.copy_from_slice(&words[..row.len()]);
    }

    /// The number of strokes of each brush.
    pub fn counts(&self) -> impl Iterator<Item = usize> + '_ {
        self.planes.iter().map(BitGrid::count)
    }

    /// The strokes of this set that paint `cell`.
    pub fn over<'a>(&'a self, cell: Cell, rules: &'a Rules) -> impl Iterator<Item = Stroke> + 'a {
        let (row, col) = (cell.row as isize, cell.col as isize);
        let strokes = rules.brushes.iter().enumerate().flat_map(move |(brush, shape)| {
            let stroke = move |&(down, right)| Stroke { row: row - down, col: col - right, brush };
            shape.offsets().iter().map(stroke)
        });
        strokes.filter(|&stroke| self.contains(stroke))
    }

    /// The strokes, row by row.
    pub fn to_vec(&self) -> Vec<Stroke> {
        let mut strokes = Vec::with_capacity(self.counts().sum());
        for (brush, plane) in self.planes.iter().enumerate() {
            strokes.extend(plane.cells().map(|center| self.stroke(brush, center)));
        }
        strokes.sort();
        strokes
    }
}

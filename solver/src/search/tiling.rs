//! Rectangles on the grid, upright or turned by 45°, and the choices that lie in them.

use crate::lists::Lists;
use crate::model::{Choice, Direction, Model, Position, extent};
use fastrand::Rng;
use std::collections::VecDeque;
use std::ops::Range;

/// The positions whose line and place across it, in a direction, lie in two ranges.
#[derive(Clone, Debug)]
pub(super) struct Area {
    pub direction: Direction,
    lines: Range<i64>,
    across: Range<i64>,
}

impl Area {
    pub fn upright(rows: Range<i64>, cols: Range<i64>) -> Self {
        Self { direction: Direction::DOWN, lines: rows, across: cols }
    }

    /// The rows and columns that it takes of an upright area that starts at the origin.
    pub fn bounds(&self, whole: &Self) -> [Range<usize>; 2] {
        let own = self.turned(Direction::DOWN);
        [overlap(&own.lines, &whole.lines), overlap(&own.across, &whole.across)]
            .map(|range| range.start as usize..range.end as usize)
    }

    /// Whether no more than `gap` rows, and no more than `gap` columns, lie between the two.
    pub fn is_within(&self, gap: i64, other: &Self) -> bool {
        let [a, b] = [self, other].map(|area| area.turned(Direction::DOWN));
        [overlap(&a.lines, &b.lines), overlap(&a.across, &b.across)]
            .iter()
            .all(|both| both.start - both.end <= gap)
    }

    /// Of an upright area: the way along its longer side.
    pub fn lengthwise(&self) -> Direction {
        Direction::STRAIGHT[usize::from(self.lines.end - self.lines.start == self.shorter_side())]
    }

    pub fn shorter_side(&self) -> i64 {
        (self.lines.end - self.lines.start).min(self.across.end - self.across.start)
    }

    fn corners(&self) -> [Position; 4] {
        let ends = |range: &Range<i64>| [range.start, range.end - 1];
        let (lines, across) = (ends(&self.lines), ends(&self.across));
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(a, b)| self.direction.locate(lines[a], across[b]))
    }

    /// The smallest area in another direction that holds this one.
    fn turned(&self, direction: Direction) -> Self {
        let corners = self.corners();
        let range = |of: fn(Direction, Position) -> i64| {
            let (least, most) = extent(corners.iter().map(|&at| of(direction, at)));
            least..most + 1
        };
        Self { direction, lines: range(Direction::line), across: range(Direction::across) }
    }

    /// Covers this upright area with tiles of `length` lines and `width` places across, cut at a random phase.
    pub fn tiles(
        &self,
        direction: Direction,
        length: i64,
        width: i64,
        rng: &mut Rng,
    ) -> VecDeque<Self> {
        let whole = self.turned(direction);
        let mut origin = |whole: &Range<i64>, size: i64| {
            whole.start - if size >= whole.end - whole.start { 0 } else { rng.i64(0..size) }
        };
        let (top, left) = (origin(&whole.lines, length), origin(&whole.across, width));
        // A diagonal band of lines meets only a part of a long area. These limit that part.
        let [sums, differences] = [1, -1].map(|sign| {
            let corners = self.corners().into_iter();
            extent(corners.map(|at| direction.across(at) + sign * direction.line(at)))
        });
        let tiles = (top..whole.lines.end).step_by(length as usize).flat_map(|line| {
            let first = whole.across.start.max(sums.0 - line - length).max(differences.0 + line);
            let end = whole.across.end.min(sums.1 - line + 1).min(differences.1 + line + length);
            let starts = (first - (first - left) % width..end).step_by(width as usize);
            starts.map(move |start| Area {
                direction,
                lines: line..line + length,
                across: start..start + width,
            })
        });
        tiles.filter(|tile| self.rows_of(tile).next().is_some()).collect()
    }

    /// The rows in which an area overlaps this upright one, each with the area's columns.
    fn rows_of(&self, area: &Area) -> impl Iterator<Item = (i32, Range<i64>)> {
        let (own, whole) = (area.turned(Direction::DOWN), self);
        let is_beside = overlap(&own.across, &whole.across).is_empty();
        let rows = if is_beside { 0..0 } else { overlap(&own.lines, &whole.lines) };
        rows.map(move |row| (row as i32, overlap(&area.cols(row as i32), &whole.across)))
            .filter(|(_, cols)| !cols.is_empty())
    }

    /// The columns that it has in a row.
    fn cols(&self, row: i32) -> Range<i64> {
        let mut cols = i64::MIN..i64::MAX;
        let measures: [fn(Direction, Position) -> i64; 2] = [Direction::line, Direction::across];
        for (of, range) in measures.into_iter().zip([&self.lines, &self.across]) {
            let [first, second] = [0, 1].map(|col| of(self.direction, Position { row, col }));
            let own = match second - first {
                1 => range.start - first..range.end - first,
                -1 => first - range.end + 1..first - range.start + 1,
                _ if range.contains(&first) => continue,
                _ => 0..0,
            };
            cols = cols.start.max(own.start)..cols.end.min(own.end);
        }
        cols
    }
}

fn overlap(a: &Range<i64>, b: &Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// Finds choices by position.
pub(super) struct SpatialIndex {
    /// By row of the extent: its choices, each with its column, from left to right.
    rows: Lists<(i32, Choice)>,
    /// Upright, around all positions.
    pub extent: Area,
}

impl SpatialIndex {
    pub fn new(model: &Model) -> Self {
        let range = |of: fn(&Position) -> i32| {
            let (least, most) = extent(model.positions.iter().map(|at| i64::from(of(at))));
            least..most + 1
        };
        let (lines, across) = (range(|at| at.row), range(|at| at.col));
        let order = Direction::DOWN.order(model);
        let keyed = order.iter().map(|&choice| {
            let at = model.positions[choice.index()];
            ((i64::from(at.row) - lines.start) as usize, (at.col, choice))
        });
        let rows = Lists::group((lines.end - lines.start) as usize, keyed);
        Self { rows, extent: Area::upright(lines, across) }
    }

    /// How many positions hold a choice.
    pub fn positions(&self) -> usize {
        self.rows.iter().map(|row| row.chunk_by(|a, b| a.0 == b.0).count()).sum()
    }

    /// The choices in an area, row by row.
    pub fn within(&self, area: &Area) -> Vec<Choice> {
        let mut found = Vec::new();
        for (row, cols) in self.extent.rows_of(area) {
            let row = &self.rows[(i64::from(row) - self.extent.lines.start) as usize];
            let rest = &row[row.partition_point(|entry| i64::from(entry.0) < cols.start)..];
            let inside = rest.iter().take_while(|entry| i64::from(entry.0) < cols.end);
            found.extend(inside.map(|entry| entry.1));
        }
        found
    }

    /// For each choice, the wanted ones at its own position and the eight around it.
    pub fn neighbors(&self, model: &Model, wanted: impl Fn(Choice) -> bool) -> Lists<Choice> {
        let around = |middle: i32| i64::from(middle) - 1..i64::from(middle) + 2;
        let mut neighbors = Lists::default();
        for at in &model.positions {
            let area = Area::upright(around(at.row), around(at.col));
            neighbors.push(self.within(&area).into_iter().filter(|&choice| wanted(choice)));
        }
        neighbors
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_in_any_direction_hold_every_choice_once() {
        for seed in 0..300 {
            let (mut rng, mut model) = (Rng::with_seed(seed), Model::new());
            let (rows, cols) = (rng.i32(-9..0)..rng.i32(0..20), rng.i32(-30..5)..rng.i32(5..9));
            let all: Vec<Choice> = (0..rng.u8(1..200))
                .map(|_| Position { row: rng.i32(rows.clone()), col: rng.i32(cols.clone()) })
                .map(|at| model.add_choice(at, 1))
                .collect();
            let index = SpatialIndex::new(&model);
            for direction in Direction::AXES.into_iter().flat_map(|axis| [axis, axis.reversed()]) {
                let tiles = index.extent.tiles(direction, rng.i64(1..50), rng.i64(1..12), &mut rng);
                let mut found: Vec<_> = tiles.iter().flat_map(|tile| index.within(tile)).collect();
                found.sort();
                assert_eq!(found, all, "seed {seed}, {direction:?}");
            }
        }
    }
}

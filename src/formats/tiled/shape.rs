//! The cells that an object covers, where Tiled draws it.

use super::map::{Map, Object};
use super::{damaged, number};
use crate::formats::xml::Element;
use crate::{Cell, Error};
use std::f64::consts::TAU;

/// An x to the right and a y downwards.
pub(super) type Point = [f64; 2];

/// An ellipse is taken as a polygon of this many corners.
const ELLIPSE_CORNERS: u8 = 64;
/// The corners of a square of side 1 around the origin.
const SQUARE: [Point; 4] = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

impl Map<'_> {
    /// From pixels on the screen to columns and rows.
    pub fn in_cells(&self, [x, y]: Point) -> Point {
        let [x, y] = [x / self.tile_size[0], y / self.tile_size[1]];
        if self.is_isometric { [y + x, y - x] } else { [x, y] }
    }

    /// From an object's coordinates to pixels on the screen. On an isometric map they run along
    /// the grid, and both count in the tile's height.
    fn on_screen(&self, [x, y]: Point) -> Point {
        let [wide, high] = self.tile_size;
        if self.is_isometric { [(x - y) * wide / high / 2.0, (x + y) / 2.0] } else { [x, y] }
    }

    /// The cells whose centers an object holds, or that its line passes through, in a layer that
    /// is moved by `offset` pixels. Even the smallest object covers the cell that it lies in.
    pub fn cells(&self, object: &Object, offset: Point) -> Result<Vec<Cell>, Error> {
        let [x, y] = self.on_screen([object.number("x", 0.0)?, object.number("y", 0.0)?]);
        let (sin, cos) = object.number("rotation", 0.0)?.to_radians().sin_cos();
        let place = |[right, down]: Point| {
            let [right, down] = [right * cos - down * sin, right * sin + down * cos];
            self.in_cells([x + offset[0] + right, y + offset[1] + down])
        };
        let corners: Vec<Point> = self.outline(object)?.into_iter().map(place).collect();
        self.cover(corners.len())?;
        if object.child("polyline").is_some() {
            return self.along(&corners);
        }
        let inside = self.inside(&corners)?;
        if inside.is_empty() && object.child("polygon").is_some() {
            return self.along(&corners);
        }
        Ok(inside)
    }

    /// An object's corners before it is rotated, in pixels on the screen from its position.
    fn outline(&self, object: &Object) -> Result<Vec<Point>, Error> {
        if let Some(line) = object.child("polygon").or(object.child("polyline")) {
            return Ok(points(line)?.into_iter().map(|point| self.on_screen(point)).collect());
        }
        let least = if self.is_isometric { [self.tile_size[1]; 2] } else { self.tile_size };
        let around = |[x, y]: Point, [wide, high]: Point, [right, down]: Point| {
            let [right, down] =
                self.on_screen([right * wide.max(least[0]), down * high.max(least[1])]);
            [x + right, y + down]
        };
        if let Some(tileset) = object.tileset {
            let (middle, size) = self.footprint(object, tileset)?;
            return Ok(SQUARE.map(|corner| around(middle, size, corner)).into());
        }
        let size = [object.number("width", 0.0)?, object.number("height", 0.0)?];
        let middle = self.on_screen(size.map(|side| side / 2.0));
        if object.child("ellipse").is_none() {
            return Ok(SQUARE.map(|corner| around(middle, size, corner)).into());
        }
        let angles =
            (0..ELLIPSE_CORNERS).map(|at| TAU * f64::from(at) / f64::from(ELLIPSE_CORNERS));
        Ok(angles.map(|at| around(middle, size, [at.cos() / 2.0, at.sin() / 2.0])).collect())
    }

    /// The middle and the size of the ground under an object that shows a tile.
    fn footprint(&self, object: &Object, tileset: &Element) -> Result<(Point, Point), Error> {
        let wide = object.number("width", number(tileset, "tilewidth", Some(0.0))?)?;
        let high = object.number("height", number(tileset, "tileheight", Some(0.0))?)?;
        let usual = if self.is_isometric { "bottom" } else { "bottomleft" };
        let alignment = tileset.attribute("objectalignment").filter(|&it| it != "unspecified");
        // The middle lies half the picture away from each edge that the alignment names.
        let half = |edge| if alignment.unwrap_or(usual).contains(edge) { 0.5 } else { 0.0 };
        let [x, y] = [wide * (half("left") - half("right")), high * (half("top") - half("bottom"))];
        if !self.is_isometric {
            return Ok(([x, y], [wide, high]));
        }
        // The picture stands upright, on a diamond as wide as itself.
        let side = wide * self.tile_size[1] / self.tile_size[0];
        Ok(([x, y + (high - side) / 2.0], [side; 2]))
    }

    /// The cells whose centers a polygon holds, by the even-odd rule.
    fn inside(&self, corners: &[Point]) -> Result<Vec<Cell>, Error> {
        let span = |from: f64, to: f64, side: usize| {
            (from + 0.5).floor() as usize..((to + 0.5).floor() as usize).min(side)
        };
        let ys = || corners.iter().map(|corner| corner[1]);
        let mut cells = Vec::new();
        for row in span(ys().fold(f64::MAX, f64::min), ys().fold(0.0, f64::max), self.rows) {
            self.cover(corners.len())?;
            let y = row as f64 + 0.5;
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossed = edges.filter(|(a, b)| (a[1] < y) != (b[1] < y));
            let mut xs: Vec<f64> =
                crossed.map(|(a, b)| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])).collect();
            xs.sort_by(f64::total_cmp);
            for &[from, to] in xs.as_chunks().0 {
                cells.extend(span(from, to, self.cols).map(|col| Cell { row, col }));
            }
        }
        self.cover(cells.len())?;
        Ok(cells)
    }

    /// The cells along a line, which is sampled four times in each.
    fn along(&self, corners: &[Point]) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::new();
        for (a, b) in corners.iter().zip(corners.iter().skip(1)) {
            let steps = (4.0 * (b[0] - a[0]).hypot(b[1] - a[1])).ceil().max(1.0);
            self.cover(steps as usize)?;
            for share in (0..steps as usize).map(|step| (step as f64 + 0.5) / steps) {
                let [x, y] = [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share);
                if (0.0..self.cols as f64).contains(&x) && (0.0..self.rows as f64).contains(&y) {
                    cells.push(Cell { row: y as usize, col: x as usize });
                }
            }
        }
        Ok(cells)
    }
}

/// The corners of a polygon or a polyline, which are written like `0,0 16,0 16,8`.
fn points(line: &Element) -> Result<Vec<Point>, Error> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
    };
    let points = line.attribute("points").unwrap_or_default().split_whitespace().map(point);
    points.collect::<Option<_>>().ok_or_else(|| damaged(line, "these `points` are not valid"))
}

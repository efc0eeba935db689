//! A map's grid, and the cells that its layers and objects cover.

use super::{children, data, number};
use crate::formats::xml::Element;
use crate::{Cell, Error, Grid, limits};
use std::collections::HashMap;
use std::num::NonZeroU32;

/// The top four bits of a global tile id only say how the tile is flipped.
const ID_BITS: u32 = u32::MAX >> 4;

pub(super) struct Map<'a> {
    pub root: &'a Element<'a>,
    pub rows: usize,
    pub cols: usize,
    /// The tiles that have a class, properties or collision shapes, by their global id.
    pub tiles: HashMap<u32, &'a Element<'a>>,
    /// The width and height of a cell, in the units of objects.
    cell: [f64; 2],
    /// How many cells the layers and objects have covered so far.
    covered: std::cell::Cell<usize>,
}

impl<'a> Map<'a> {
    pub fn new(root: &'a Element, max_cells: usize) -> Result<Self, Error> {
        if root.attribute("infinite") == Some("1") {
            let remedy = "in Tiled's Map Properties, switch Infinite off, and save it again";
            return Err(Error::new("the map is infinite", remedy));
        }
        let orientation = root.attribute("orientation");
        if let Some(kind @ ("hexagonal" | "staggered")) = orientation {
            let fault = format!("the map is {kind}, so its tiles are not a square grid");
            return Err(Error::new(fault, "use an orthogonal or isometric map"));
        }
        let (rows, cols) = (number(root, "height", None)?, number(root, "width", None)?);
        limits::cells(rows, cols, max_cells)?;
        let pixels = |name| number(root, name, None).map(|size: NonZeroU32| size.get().into());
        // On an isometric map, both axes count in the tile's height.
        let across = if orientation == Some("isometric") { "tileheight" } else { "tilewidth" };
        let cell = [pixels(across)?, pixels("tileheight")?];
        let mut tiles = HashMap::new();
        for tileset in children(root, "tileset") {
            let first: u32 = number(tileset, "firstgid", None)?;
            for tile in children(tileset, "tile") {
                tiles.insert(first.saturating_add(number(tile, "id", None)?), tile);
            }
        }
        Ok(Self { root, rows, cols, tiles, cell, covered: 0.into() })
    }

    /// The global id of each cell's tile in a tile layer, or 0 where it has none.
    pub fn ids(&self, layer: &Element) -> Result<Grid<u32>, Error> {
        self.cover(self.rows * self.cols)?;
        let ids = data::ids(layer, self.rows * self.cols)?;
        Grid::from_values(self.rows, self.cols, ids.into_iter().map(|id| id & ID_BITS).collect())
    }

    /// The cells whose centers an upright rectangle holds, or the cell of a point. None for other
    /// shapes.
    pub fn cells(&self, object: &Element) -> Result<Option<Vec<Cell>>, Error> {
        let value = |name| number(object, name, Some(0.0_f64));
        let has_shape = object.children.iter().any(|child| child.name != "properties");
        if has_shape || value("rotation")? != 0.0 {
            return Ok(None);
        }
        let (wide, high) = (value("width")?, value("height")?);
        // An object that shows a tile is placed by its bottom left corner.
        let top = value("y")? - if object.attribute("gid").is_some() { high } else { 0.0 };
        let span = |start: f64, length: f64, cell: f64, side: usize| {
            let (start, end) = (start / cell, (start + length) / cell);
            let (mut first, mut last) = ((start - 0.5).ceil(), (end - 0.5).ceil());
            if first >= last {
                first = start.midpoint(end).floor();
                last = first + 1.0;
            }
            first as usize..(last as usize).min(side)
        };
        let cols = span(value("x")?, wide, self.cell[0], self.cols);
        let rows = span(top, high, self.cell[1], self.rows);
        self.cover(rows.len() * cols.len().max(1))?;
        Ok(Some(rows.flat_map(|row| cols.clone().map(move |col| Cell { row, col })).collect()))
    }

    /// Counts cells toward the limit, which bounds the time that a map can take.
    fn cover(&self, cells: usize) -> Result<(), Error> {
        self.covered.set(self.covered.get().saturating_add(cells));
        let limit = limits::TILED_CELLS;
        if self.covered.get() > limit {
            let fault = format!("the map is over the limit of {limit} cells in layers and objects");
            return Err(Error::limit(fault, "save a copy without those that are only art"));
        }
        Ok(())
    }
}

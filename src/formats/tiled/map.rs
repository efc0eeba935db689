//! A map's grid, its tiles, and its objects with all that they inherit.

use super::linked::{self, Files};
use super::{children, data, number};
use crate::formats::xml::Element;
use crate::{Error, Grid, limits};
use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroU32;

/// The top four bits of a global tile id only say how the tile is flipped.
const ID_BITS: u32 = u32::MAX >> 4;

pub(super) struct Map<'a> {
    pub root: &'a Element<'a>,
    pub rows: usize,
    pub cols: usize,
    pub is_isometric: bool,
    /// The width and height of a cell, in pixels.
    pub tile_size: [f64; 2],
    pub tiles: Tiles<'a>,
    /// Each template's object and tiles, by its path.
    templates: HashMap<&'a str, (&'a Element<'a>, Tiles<'a>)>,
    /// How many cells the layers and objects have covered so far.
    covered: std::cell::Cell<usize>,
}

/// The tiles that a map or a template can show.
#[derive(Default)]
pub(super) struct Tiles<'a> {
    /// Those that have a class, properties or collision shapes, by their global id.
    pub described: HashMap<u32, &'a Element<'a>>,
    /// Each tileset, by the global id of its first tile.
    sets: BTreeMap<u32, &'a Element<'a>>,
}

pub(super) struct Object<'a> {
    /// The object, then its template and its tile if it has them. Earlier ones override later ones.
    pub sources: Vec<&'a Element<'a>>,
    /// The tileset of the tile that it shows.
    pub tileset: Option<&'a Element<'a>>,
}

impl<'a> Object<'a> {
    pub fn number(&self, name: &str, default: f64) -> Result<f64, Error> {
        let mut objects = self.sources.iter().filter(|source| source.name == "object");
        let source = objects.find(|source| source.attribute(name).is_some());
        source.map_or(Ok(default), |source| number(source, name, None))
    }

    pub fn child(&self, name: &str) -> Option<&'a Element<'a>> {
        self.sources.iter().find_map(|source| source.get(name))
    }
}

impl<'a> Map<'a> {
    pub fn new(
        root: &'a Element,
        templates: &'a Files<Element>,
        tilesets: &'a Files<Element>,
        max_cells: usize,
    ) -> Result<Self, Error> {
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
        let mut map = Self {
            root,
            rows,
            cols,
            is_isometric: orientation == Some("isometric"),
            tile_size: [pixels("tilewidth")?, pixels("tileheight")?],
            tiles: Tiles::default(),
            templates: HashMap::new(),
            covered: 0.into(),
        };
        map.tiles = map.tiles_of(root, "", tilesets)?;
        for (path, template) in templates {
            let tiles = map.tiles_of(template, path, tilesets)?;
            map.templates.extend(template.get("object").map(|object| (&**path, (object, tiles))));
        }
        Ok(map)
    }

    /// The tiles of the map or template `owner`, which is at `path`.
    fn tiles_of(
        &self,
        owner: &'a Element,
        path: &str,
        tilesets: &'a Files<Element>,
    ) -> Result<Tiles<'a>, Error> {
        let mut tiles = Tiles::default();
        for entry in children(owner, "tileset") {
            let first: u32 = number(entry, "firstgid", None)?;
            let tileset = linked::path(entry, path).map_or(entry, |path| &tilesets[&path]);
            tiles.sets.insert(first, tileset);
            for tile in children(tileset, "tile") {
                self.cover(1 + tile.list("properties").len())?;
                tiles.described.insert(first.saturating_add(number(tile, "id", None)?), tile);
            }
        }
        Ok(tiles)
    }

    /// The global id of each cell's tile in a tile layer, or 0 where it has none.
    pub fn ids(&self, layer: &Element) -> Result<Grid<u32>, Error> {
        self.cover(self.rows * self.cols)?;
        let ids = data::ids(layer, self.rows * self.cols)?;
        Grid::from_values(self.rows, self.cols, ids.into_iter().map(|id| id & ID_BITS).collect())
    }

    pub fn object(&self, element: &'a Element) -> Result<Object<'a>, Error> {
        let template = element.attribute("template").and_then(|path| self.templates.get(path));
        let mut object = Object { sources: vec![element], tileset: None };
        object.sources.extend(template.map(|&(inherited, _)| inherited));
        // A template numbers its tiles by its own list of tilesets.
        let (owner, tiles) = match template {
            Some((inherited, tiles)) if element.attribute("gid").is_none() => (*inherited, tiles),
            _ => (element, &self.tiles),
        };
        let id = number(owner, "gid", Some(0_u32))? & ID_BITS;
        object.sources.extend(tiles.described.get(&id));
        object.tileset = tiles.sets.range(..=id).next_back().map(|(_, &tileset)| tileset);
        let parts = |it: &&Element| it.children.len() + it.list("properties").len();
        self.cover(object.sources.iter().map(parts).sum())?;
        Ok(object)
    }

    /// Counts cells toward the limit, which bounds the time that a map can take.
    pub fn cover(&self, cells: usize) -> Result<(), Error> {
        self.covered.set(self.covered.get().saturating_add(cells));
        let limit = limits::TILED_CELLS;
        if self.covered.get() > limit {
            let fault = format!("the map is over the limit of {limit} cells in layers and objects");
            return Err(Error::limit(fault, "save a copy without those that are only art"));
        }
        Ok(())
    }
}

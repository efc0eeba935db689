//! The plot in a box of terrain: one layer of it, or its surface at every height.

use super::crop::Crop;
use super::light;
use super::terrain::{Layers, Terrain};
use super::view::View;
use crate::formats::{Input, ReadOptions};
use crate::words::counted;
use crate::{Cell, Error, Grid, farm, limits};

/// Terrain as one crop sees it.
struct Ground<'a> {
    view: &'a View<'a>,
    crop: Crop,
    /// The light in each block's place, if the crop needs any.
    light: Vec<u8>,
}

pub(super) fn plot(
    mut terrain: Terrain,
    items: &[farm::Item],
    options: &ReadOptions,
) -> Result<Input, Error> {
    let [cols, _, rows] = terrain.size;
    limits::cells(rows, cols, options.max_cells)?;
    let (view, crop) = (&View::of(&terrain), Crop::beside(items));
    let light = if crop == Crop::Wheat { light::levels(&terrain, &view.forms) } else { Vec::new() };
    let ground = Ground { view, crop, light };
    let other = Ground { view, crop: crop.other(), light: Vec::new() };
    let count =
        |ground: &Ground| (0..terrain.blocks.len()).filter(|&at| ground.is_soil(at)).count();
    let (total, others) = (count(&ground), count(&other));
    let (crop, item) = (other.crop.name(), other.crop.item());
    if total == 0 {
        let kinds = if ground.crop == Crop::Wheat { "farmland" } else { "sand" };
        let fault =
            format!("there is no soil in it: no dirt, grass or {kinds} with air or plants above");
        return Err(match others {
            0 => Error::new(fault, "save a selection that includes the ground"),
            _ => Error::new(fault, format!("its ground is for {crop}, so set ‹item = {item}›")),
        });
    }

    let mut soil = terrain.per_layer(|at| ground.is_soil(at) && ground.grows(at));
    let fertile: usize = soil.iter().sum();
    if fertile == 0 || options.layer.is_some() {
        soil = terrain.per_layer(|at| ground.is_soil(at));
    }
    let mut notes = Vec::new();
    let layers = if options.all_layers {
        ground.surface()
    } else {
        Layers::One(layer(&soil, "soil", options, &mut notes)?)
    };
    let offset = |cell: Cell| terrain.offset([cell.col, layers.of(cell), cell.row]);
    let grid = Grid::from_fn(rows, cols, |cell| ground.symbol(offset(cell)));
    let shown = || grid.cells().filter(|&cell| b".+_=".contains(&grid[cell]));
    let count = |symbol| grid.values().iter().filter(|&&other| other == symbol).count();
    let left_out = fertile - count(b'.') - count(b'+');
    if options.all_layers {
        let used = || shown().map(|cell| layers.of(cell) + 1);
        let (low, high) = (used().min().unwrap_or(0), used().max().unwrap_or(0));
        notes.push(format!("ground = the top soil, on layers {low} to {high} of {}", soil.len()));
    }
    let barren = count(b'_') + count(b'=');
    if barren > 0 {
        let why = match ground.crop {
            Crop::Cane => "no room for cane to grow: it needs two blocks of air",
            Crop::Wheat => "too little light for wheat, from the sky or from lamps in the file",
        };
        notes.push(format!("left out {} of soil with {why}", counted(barren, "block")));
    }
    if count(b'+') > 0 {
        let why = "in this version of the game it would flow out; select one block more all around";
        notes.push(format!("water is kept off the edges of the ground (`+`), since {why}"));
    }
    if left_out > 0 {
        let left_out = counted(left_out, "block");
        notes.push(match options.all_layers {
            true => format!("left out {left_out} of soil under other soil; ‹layer› picks a floor"),
            false => {
                format!("left out {left_out} of soil on other layers; ‹layer = all› takes them too")
            }
        });
    }
    if others > 2 * total {
        notes.push(format!("most of the ground is only for {crop}, which ‹item = {item}› grows"));
    }
    // The game's rule for water says nothing about a user's own items.
    let is_games = items.is_empty() || Crop::of(items).is_ok();
    let served = is_games.then(|| ground.served(&grid, &layers)).flatten();
    if let Some(served) = &served {
        let wet = counted(served.values().iter().filter(|&&is_wet| is_wet).count(), "cell");
        notes.push(format!("water above or under the plot reaches {wet} of soil"));
    }
    (terrain.layers, terrain.served) = (layers, served);
    Ok(Input { terrain: Some(terrain), ..Input::new(grid, notes) })
}

/// The layer that was asked for, or else the one with the most of `what`, which `soil` counts.
pub(super) fn layer(
    soil: &[usize],
    what: &str,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<usize, Error> {
    let height = soil.len();
    let best = (0..height).max_by_key(|&layer| soil[layer]).unwrap_or(0);
    let layer = options.layer.map_or(best, |layer| layer.get() - 1);
    let fault = match soil.get(layer) {
        None => format!("there is no layer {}, only 1 (the bottom) to {height}", layer + 1),
        Some(0) => format!("layer {} has no {what}", layer + 1),
        Some(_) => {
            let why =
                if options.layer.is_none() { &format!(", which has the most {what}") } else { "" };
            notes.push(format!("ground = layer {} of {height} from the bottom{why}", layer + 1));
            return Ok(layer);
        }
    };
    Err(Error::new(fault, format!("‹layer = {}› has the most {what}", best + 1)))
}

impl Ground<'_> {
    fn is_soil(&self, at: usize) -> bool {
        self.crop.grows_on(self.view.role(at, 0)) && self.view.role(at, 1).is_open()
    }

    /// Whether a crop on this soil grows. Cane needs air above it, and wheat needs light.
    fn grows(&self, at: usize) -> bool {
        let light = self.light.get(at + self.view.terrain.area());
        match self.crop {
            Crop::Cane => self.view.role(at, 2).is_open(),
            Crop::Wheat => light.is_none_or(|&level| level >= light::FOR_WHEAT),
        }
    }

    fn symbol(&self, at: usize) -> u8 {
        if !self.is_soil(at) {
            return if self.crop.drinks(self.view.role(at, 0)) { b'~' } else { b'#' };
        }
        let leaks = !self.view.has_tight_leaves() && !self.view.is_enclosed(at);
        match (self.grows(at), leaks) {
            (true, false) => b'.',
            (true, true) => b'+',
            (false, false) => b'_',
            (false, true) => b'=',
        }
    }

    /// Per column, the highest soil, even under a tree or a roof. Where there is none, the top block.
    fn surface(&self) -> Layers {
        let [cols, height, rows] = self.view.terrain.size;
        let area = self.view.terrain.area();
        let layer = |column: usize| {
            let down = || (0..height).rev().map(|layer| (layer, layer * area + column));
            let soil = down().find(|&(_, at)| self.is_soil(at));
            let top = || down().find(|&(_, at)| !self.view.role(at, 0).is_open());
            soil.or_else(top).map_or(0, |(layer, _)| layer as i32)
        };
        Layers::Each(Grid::from_fn(rows, cols, |cell| layer(cell.row * cols + cell.col)))
    }

    /// The soil that is wet from water above or under the plot's cells, if there is any.
    fn served(&self, plot: &Grid, layers: &Layers) -> Option<Grid<bool>> {
        let area = self.view.terrain.area();
        let is_hidden_water = |cell: Cell, layer: usize| {
            let offset = self.view.terrain.offset([cell.col, layer, cell.row]);
            self.crop.drinks(self.view.role(offset, 0)) && layers.of(cell) != layer
        };
        // Most layers have no such water, and their soil needs no search.
        let has_water: Vec<bool> = (0..=self.view.terrain.blocks.len() / area)
            .map(|layer| plot.cells().any(|cell| is_hidden_water(cell, layer)))
            .collect();
        let water_at = self.crop.water_at();
        let mut served = plot.map(|_| false);
        for cell in plot.cells().filter(|&cell| matches!(plot[cell], b'.' | b'+')) {
            let layer = layers.of(cell);
            served[cell] = (has_water[layer] || has_water[layer + 1])
                && water_at.iter().any(|&[east, up, south]| {
                    let near = plot.step(cell, south, east);
                    near.is_some_and(|near| is_hidden_water(near, layer + up as usize))
                });
        }
        served.values().contains(&true).then_some(served)
    }
}

//! The plot in a box of terrain: one layer of it, or its surface at every height.

use super::crop::Crop;
use super::role::Role;
use super::terrain::{Layers, Terrain};
use crate::formats::{Input, ReadOptions};
use crate::words::counted;
use crate::{Cell, Error, Grid, farm, limits};

/// Terrain as one crop sees it.
struct Ground<'a> {
    terrain: &'a Terrain,
    roles: &'a [Role],
    crop: Crop,
}

pub(super) fn plot(
    mut terrain: Terrain,
    items: &[farm::Item],
    options: &ReadOptions,
) -> Result<Input, Error> {
    let [cols, _, rows] = terrain.size;
    limits::cells(rows, cols, options.max_cells)?;
    let roles = terrain.palette.roles();
    let ground = Ground { terrain: &terrain, roles: &roles, crop: Crop::beside(items) };
    let soil = ground.soil_per_layer();
    let total: usize = soil.iter().sum();
    let other = Ground { crop: ground.crop.other(), ..ground };
    let others: usize = other.soil_per_layer().iter().sum();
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

    let mut notes = Vec::new();
    let layers = if options.all_layers {
        ground.surface()
    } else {
        Layers::One(layer(&soil, "soil", options, &mut notes)?)
    };
    let mut grid = Grid::filled(rows, cols, b'#');
    for cell in grid.cells() {
        grid[cell] = ground.symbol(terrain.offset([cell.col, layers.of(cell), cell.row]));
    }
    let shown = || grid.cells().filter(|&cell| grid[cell] == b'.');
    let left_out = total - shown().count();
    if options.all_layers {
        let used = || shown().map(|cell| layers.of(cell) + 1);
        let (low, high) = (used().min().unwrap_or(0), used().max().unwrap_or(0));
        notes.push(format!("ground = the top soil, on layers {low} to {high} of {}", soil.len()));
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

/// The layer that was asked for, or else the one with the most of `what`.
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
    /// Above the box there is only air.
    fn role(&self, offset: usize) -> Role {
        self.terrain.blocks.get(offset).map_or(Role::Empty, |&block| self.roles[usize::from(block)])
    }

    fn symbol(&self, offset: usize) -> u8 {
        let role = self.role(offset);
        if self.crop.grows_on(role) && self.role(offset + self.terrain.area()).is_open() {
            b'.'
        } else if self.crop.drinks(role) {
            b'~'
        } else {
            b'#'
        }
    }

    fn soil_per_layer(&self) -> Vec<usize> {
        let area = self.terrain.area();
        let soil = |start| (start..start + area).filter(|&at| self.symbol(at) == b'.').count();
        (0..self.terrain.blocks.len()).step_by(area).map(soil).collect()
    }

    /// Per column, the highest soil, even under a tree or a roof. Where there is none, the top block.
    fn surface(&self) -> Layers {
        let [cols, height, rows] = self.terrain.size;
        let area = self.terrain.area();
        let layer = |column: usize| {
            let down = || (0..height).rev().map(|layer| (layer, layer * area + column));
            let soil = down().find(|&(_, at)| self.symbol(at) == b'.');
            let top = || down().find(|&(_, at)| !self.role(at).is_open());
            soil.or_else(top).map_or(0, |(layer, _)| layer as i32)
        };
        let layers = Grid::from_values(rows, cols, (0..area).map(layer).collect());
        Layers::Each(layers.expect("a layer per column"))
    }

    /// The soil that is wet from water above or under the plot's cells, if there is any.
    fn served(&self, plot: &Grid, layers: &Layers) -> Option<Grid<bool>> {
        let area = self.terrain.area();
        let is_hidden_water = |cell: Cell, layer: usize| {
            let offset = self.terrain.offset([cell.col, layer, cell.row]);
            self.crop.drinks(self.role(offset)) && layers.of(cell) != layer
        };
        // Most layers have no such water, and their soil needs no search.
        let has_water: Vec<bool> = (0..=self.terrain.blocks.len() / area)
            .map(|layer| plot.cells().any(|cell| is_hidden_water(cell, layer)))
            .collect();
        let water_at = self.crop.water_at();
        let mut served = plot.map(|_| false);
        for cell in plot.cells().filter(|&cell| plot[cell] == b'.') {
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

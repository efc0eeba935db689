//! The plot in a layer of terrain.

use super::block::Role;
use super::crop::Crop;
use super::terrain::Terrain;
use crate::formats::{Input, ReadOptions};
use crate::{Error, Grid, limits};

pub(super) fn plot(
    mut terrain: Terrain,
    crop: Crop,
    options: &ReadOptions,
) -> Result<Input, Error> {
    let [cols, height, rows] = terrain.size;
    let area = limits::cells(rows, cols, options.max_cells)?;
    let roles = terrain.roles();
    let role = |at: usize| terrain.blocks.get(at).map_or(Role::Empty, |&b| roles[usize::from(b)]);
    let symbol = |at: usize| match role(at) {
        Role::Water => b'~',
        Role::Ground { cane, farmland }
            if (if crop == Crop::Wheat { farmland } else { cane })
                && matches!(role(at + area), Role::Empty | Role::Plant) =>
        {
            b'.'
        }
        _ => b'#',
    };
    let symbols = |layer: usize| (layer * area..(layer + 1) * area).map(symbol);
    let soil = |layer: usize| symbols(layer).filter(|&symbol| symbol == b'.').count();

    let best = (0..height).max_by_key(|&layer| soil(layer)).unwrap_or(0);
    if soil(best) == 0 {
        let ground =
            if crop == Crop::Wheat { "dirt, grass or farmland" } else { "dirt, grass or sand" };
        let fault = format!("there is no soil in it: no {ground} with air or plants above");
        return Err(Error::new(fault, "save a selection that includes the ground"));
    }
    let layer = options.layer.map_or(best, |layer| layer.get() - 1);
    if layer >= height || soil(layer) == 0 {
        let fault = if layer < height {
            format!("layer {} has no soil", layer + 1)
        } else {
            format!("there is no layer {}, only 1 (the bottom) to {height}", layer + 1)
        };
        return Err(Error::new(fault, format!("`--layer {}` has the most soil", best + 1)));
    }
    let why = if options.layer.is_none() { ", which has the most soil" } else { "" };
    let note = format!("ground = layer {} of {height} from the bottom{why}", layer + 1);
    let grid = Grid::from_values(rows, cols, symbols(layer).collect()).expect("a whole layer");
    terrain.layer = layer;
    Ok(Input { grid, notes: vec![note], terrain: Some(terrain) })
}

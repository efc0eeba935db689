//! Builds a layout into terrain, so that it pastes as a working farm.

use super::block::{AIR, Role};
use super::crop::Crop;
use super::terrain::Terrain;
use crate::{Cell, Error, farm};

const DIRT: &str = "minecraft:dirt";
const CANE: &str = "minecraft:sugar_cane[age=0]";
const FARMLAND: &str = "minecraft:farmland[moisture=7]";
const WHEAT: &str = "minecraft:wheat[age=0]";
/// Holds its water from below, and can be walked on. The ground must close its sides.
const SLAB: &str = "minecraft:oak_slab[type=bottom,waterlogged=true]";
/// Holds its water on every side.
const LEAVES: &str = "minecraft:oak_leaves[distance=7,persistent=true,waterlogged=true]";
/// Minecraft 1.19, the first in which leaves hold water.
const WATERLOGGED_LEAVES: i32 = 3105;

const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// The farm on the terrain that its plot was read from, or else on ground of its own.
pub(in crate::formats) fn build(
    answer: &farm::Answer,
    terrain: Option<&Terrain>,
) -> Result<Terrain, Error> {
    let crop = Crop::of(&answer.kinds)?;
    let (grid, is_new) = (&answer.grid, terrain.is_none());
    let mut terrain = match terrain {
        Some(terrain) => terrain.clone(),
        None => Terrain::void([grid.cols() as i64, 2, grid.rows() as i64])?,
    };
    if (terrain.size[2], terrain.size[0]) != (grid.rows(), grid.cols()) {
        let remedy = "pass the terrain that the plot was read from, or none";
        return Err(Error::new("the terrain and the layout differ in size", remedy));
    }
    let [air, dirt, cane, farmland, wheat, slab] =
        [AIR, DIRT, CANE, FARMLAND, WHEAT, SLAB].map(|state| terrain.palette.index(state));
    let (air, dirt, cane, farmland, wheat, slab) = (air?, dirt?, cane?, farmland?, wheat?, slab?);
    let has_leaves = terrain.data_version >= WATERLOGGED_LEAVES;
    let leaves = if has_leaves { terrain.palette.index(LEAVES)? } else { slab };
    let (area, layer, roles) = (terrain.area(), terrain.layer, terrain.roles());
    if layer + 1 == terrain.size[1] {
        terrain.size[1] += 1;
        terrain.blocks.resize(terrain.blocks.len() + area, air);
    }

    let blocks = &mut terrain.blocks;
    let offset = |cell: Cell| layer * area + cell.row * grid.cols() + cell.col;
    let is_item = |cell: Cell| answer.kinds.iter().any(|kind| kind.symbol() == grid[cell]);
    for cell in grid.cells() {
        let is_closed = |&(down, right): &(isize, isize)| {
            grid.step(cell, down, right).is_some_and(|near| !b"#_".contains(&grid[near]))
        };
        let at = offset(cell);
        let (ground, above) = match grid[cell] {
            _ if answer.crops[cell] && crop == Crop::Wheat => (farmland, wheat),
            _ if answer.crops[cell] => (if is_new { dirt } else { blocks[at] }, cane),
            b'.' | b'+' if is_new => (dirt, air),
            symbol if is_item(cell) || is_new && symbol == b'~' => {
                (if SIDES.iter().all(is_closed) { slab } else { leaves }, air)
            }
            _ => continue,
        };
        // A tall plant goes whole, or its top would hang in the air.
        for block in blocks[at + area..].iter_mut().step_by(area) {
            if roles[usize::from(*block)] != Role::Plant {
                break;
            }
            *block = air;
        }
        (blocks[at], blocks[at + area]) = (ground, above);
    }
    Ok(terrain)
}

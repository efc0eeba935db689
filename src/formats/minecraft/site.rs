//! A copy of terrain that is being built on, cell by cell, each at its own height.

use super::block::Block;
use super::nbt::Edition;
use super::part::Part;
use super::role::Role;
use super::terrain::Terrain;
use crate::{Cell, Error, Grid};

pub(super) struct Site<'a> {
    before: Option<&'a Terrain>,
    terrain: Terrain,
    /// The roles of the blocks that were there before.
    roles: Vec<Role>,
    air: u16,
}

/// Checks that `terrain` is what the plot of this layout was read from.
pub(super) fn check_size(terrain: &Terrain, layout: &Grid) -> Result<(), Error> {
    if (terrain.size[2], terrain.size[0]) != (layout.rows(), layout.cols()) {
        let remedy = "pass the terrain that the plot was read from, or none";
        return Err(Error::new("the terrain and the layout differ in size", remedy));
    }
    Ok(())
}

impl<'a> Site<'a> {
    /// The terrain that the layout's plot was read from, or else two layers of void.
    pub fn new(
        before: Option<&'a Terrain>,
        layout: &Grid,
        edition: Edition,
    ) -> Result<Self, Error> {
        let mut terrain = match before {
            Some(terrain) => terrain.clone(),
            None => Terrain::void(edition, [layout.cols() as i64, 2, layout.rows() as i64])?,
        };
        let roles = terrain.palette.roles();
        let air = terrain.palette.index(Part::Air.block(edition))?;
        let top = terrain.size[1] - 1;
        if layout.cells().any(|cell| layout[cell] != b'#' && terrain.layers.of(cell) == top) {
            terrain.size[1] += 1;
            terrain.blocks.resize(terrain.blocks.len() + terrain.area(), air);
        }
        Ok(Self { before, terrain, roles, air })
    }

    /// A block's index in the palette, for [`put`](Self::put).
    pub fn index(&mut self, block: Block) -> Result<u16, Error> {
        self.terrain.palette.index(block)
    }

    /// Clears a cell of plants, replaces its ground if one is given, and puts a block on that.
    pub fn put(&mut self, cell: Cell, ground: Option<u16>, above: u16) {
        let area = self.terrain.area();
        let at = self.terrain.offset([cell.col, self.terrain.layers.of(cell), cell.row]);
        let blocks = &mut self.terrain.blocks;
        // All of a tall plant is removed, or its top would hang in the air.
        for block in blocks[at + area..].iter_mut().step_by(area) {
            if self.roles.get(usize::from(*block)) != Some(&Role::Plant) {
                break;
            }
            *block = self.air;
        }
        (blocks[at], blocks[at + area]) = (ground.unwrap_or(blocks[at]), above);
    }

    /// The terrain, without the contents of blocks that were replaced.
    pub fn finish(mut self) -> Terrain {
        if let Some(before) = self.before {
            let blocks = &self.terrain.blocks;
            let is_kept =
                |at| before.offset_within(at).is_some_and(|at| before.blocks[at] == blocks[at]);
            self.terrain.block_entities.retain(|entity| is_kept(entity.at));
        }
        self.terrain
    }
}

//! Terrain with the role and the form of each of its blocks at hand.

use super::form::Form;
use super::nbt::Edition;
use super::role::Role;
use super::terrain::Terrain;

/// Minecraft 1.19, the first in which leaves hold water.
const WATERLOGGED_LEAVES: i32 = 3105;

pub(super) struct View<'a> {
    pub terrain: &'a Terrain,
    roles: Vec<Role>,
    pub forms: Vec<Form>,
}

impl<'a> View<'a> {
    pub fn of(terrain: &'a Terrain) -> Self {
        let forms = terrain.palette.blocks.iter().map(Form::of).collect();
        Self { terrain, roles: terrain.palette.roles(), forms }
    }

    /// The role of the block `up` layers above an offset. Above the box there is only air.
    pub fn role(&self, offset: usize, up: usize) -> Role {
        let block = self.terrain.blocks.get(offset + up * self.terrain.area());
        block.map_or(Role::Empty, |&block| self.roles[usize::from(block)])
    }

    pub fn form(&self, offset: usize) -> Form {
        self.forms[usize::from(self.terrain.blocks[offset])]
    }

    /// Whether waterlogged leaves keep their water in this game. In Bedrock Edition it flows out.
    pub fn has_tight_leaves(&self) -> bool {
        self.terrain.edition == Edition::Java && self.terrain.data_version >= WATERLOGGED_LEAVES
    }

    /// Whether water in this place is held back on all four sides, by blocks that the file has.
    pub fn is_enclosed(&self, at: usize) -> bool {
        let (width, area) = (self.terrain.size[0], self.terrain.area());
        let is_inside =
            (1..width - 1).contains(&(at % width)) && (width..area - width).contains(&(at % area));
        let holds = |side| self.form(side).is_cube || self.role(side, 0) == Role::Water;
        is_inside && [at - 1, at + 1, at - width, at + width].into_iter().all(holds)
    }
}

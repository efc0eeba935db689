//! A box of blocks, with everything that the file formats can say about it.

use super::block::{AIR, Block, Palette, VOID};
use super::entity::{BlockEntity, Entity};
use super::nbt::{Edition, Tags, damaged};
use crate::farm::{Origin, Survey};
use crate::{Cell, Error, Grid, limits};

/// Minecraft 1.20.1, for a farm that is built from nothing. Later games convert it.
const DATA_VERSION: i32 = 3465;
/// Minecraft 1.13.2, which a file that names no version implies.
const FIRST_DATA_VERSION: i32 = 1631;
/// The snapshot of Minecraft 1.13 that gave blocks the names that they have now.
pub(super) const FLATTENING: i32 = 1451;

/// Minecraft terrain that a plot was read from, kept so that the farm can be written into it.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub(super) edition: Edition,
    /// Along x (columns), y (up) and z (rows).
    pub(super) size: [usize; 3],
    pub(super) palette: Palette,
    /// Indices into the palette: x runs fastest, then z, then y.
    pub(super) blocks: Vec<u16>,
    /// The layer, from 0, of the block that each cell of the plot stands for.
    pub(super) layers: Layers,
    /// The soil that is wet from water which the plot does not show, if there is any.
    pub(super) served: Option<Grid<bool>>,
    /// Where the lowest corner lay in the world, if the file says so.
    pub(super) in_world: Option<[i32; 3]>,
    /// Where the lowest corner is pasted, seen from the player, if the file says so.
    pub(super) from_player: Option<[i32; 3]>,
    /// The version of Java Edition.
    pub(super) data_version: i32,
    pub(super) block_entities: Vec<BlockEntity>,
    pub(super) entities: Vec<Entity>,
    /// Bedrock's entities go to no other format, so they are kept whole.
    pub(super) bedrock_entities: Vec<Tags>,
}

#[derive(Clone, Debug)]
pub(super) enum Layers {
    One(usize),
    Each(Grid<i32>),
}

impl Layers {
    pub fn of(&self, cell: Cell) -> usize {
        match self {
            Self::One(layer) => *layer,
            Self::Each(layers) => layers[cell] as usize,
        }
    }
}

/// The number of blocks in a box, if it has some and no more than the limit.
pub(super) fn volume(size: [i64; 3]) -> Result<usize, Error> {
    let [x, y, z] = size;
    if size.iter().any(|&side| side <= 0) {
        return Err(damaged(format_args!("its size is {x}×{y}×{z}")));
    }
    let volume = x.saturating_mul(y).saturating_mul(z);
    if volume > limits::BLOCKS as i64 {
        let fault = format!("{x}×{y}×{z} blocks are over the limit of {}", limits::BLOCKS);
        return Err(Error::limit(fault, "select only the ground that you want to farm"));
    }
    // A `.schem` must be able to state the height, with a layer of crops on top.
    if y >= limits::TERRAIN_SIDE as i64 {
        return Err(damaged(format_args!("it is {y} blocks high")));
    }
    Ok(volume as usize)
}

pub(super) fn wrong_volume() -> Error {
    damaged("its size disagrees with its blocks")
}

/// The game version of a file with today's block names. Some programs name none, or that of 1.12.
pub(super) fn data_version(named: Option<i32>) -> i32 {
    named.filter(|&version| version >= FLATTENING).unwrap_or(FIRST_DATA_VERSION)
}

pub(super) fn too_old(version: &str) -> Error {
    let fault = format!("this is from Minecraft 1.12 or older ({version}), with other block names");
    Error::new(fault, "load it in Minecraft 1.13 or later, and save it again")
}

impl Terrain {
    /// A box that leaves the world as it is.
    pub(super) fn void(edition: Edition, size: [i64; 3]) -> Result<Self, Error> {
        let volume = volume(size)?;
        let mut palette = Palette::default();
        let void = match edition {
            Edition::Java => {
                // Litematica takes the first state to be air.
                palette.index(Block::java(AIR))?;
                Block::java(VOID)
            }
            Edition::Bedrock => Block::Bedrock([None, None]),
        };
        Ok(Self {
            edition,
            size: size.map(|side| side as usize),
            blocks: vec![palette.index(void)?; volume],
            palette,
            layers: Layers::One(0),
            served: None,
            in_world: None,
            from_player: None,
            data_version: DATA_VERSION,
            block_entities: Vec::new(),
            entities: Vec::new(),
            bedrock_entities: Vec::new(),
        })
    }

    /// The level of each cell, the soil that hidden water wets, and where the plot lies.
    pub(in crate::formats) fn survey(&self) -> Survey {
        let [x, _, y] = self.origin().unwrap_or_default();
        Survey {
            heights: match &self.layers {
                Layers::One(_) => Vec::new(),
                Layers::Each(layers) => layers.values().to_vec(),
            },
            served: self.served.as_ref().map_or(Vec::new(), |served| served.values().to_vec()),
            origin: Some(Origin { x, y, north: true }),
            ..Survey::default()
        }
    }

    /// The layer that was read, from 1 at the bottom, unless all of them were.
    pub fn layer(&self) -> Option<usize> {
        match self.layers {
            Layers::One(layer) => Some(layer + 1),
            Layers::Each(_) => None,
        }
    }

    /// The world's x, y and z of the lowest corner in the north-west, if the file gives them.
    pub(super) fn origin(&self) -> Option<[i32; 3]> {
        // A program that does not know the place writes zeros, or the offset from the player.
        self.in_world.filter(|&corner| corner != [0; 3] && Some(corner) != self.from_player)
    }

    /// The x, y and z of the ground block of a cell: in the world if the origin
    /// is known, or else from the lowest corner in the north-west.
    pub(super) fn position(&self, cell: Cell) -> [i64; 3] {
        let inside = [cell.col, self.layers.of(cell), cell.row];
        zip(self.origin().unwrap_or_default(), inside, |corner, by| i64::from(corner) + by as i64)
    }

    /// The number of blocks in a layer.
    pub(super) fn area(&self) -> usize {
        self.size[0] * self.size[2]
    }

    /// How many offsets in each layer pass a test.
    pub(super) fn per_layer(&self, test: impl Fn(usize) -> bool) -> Vec<usize> {
        let count = |start| (start..start + self.area()).filter(|&at| test(at)).count();
        (0..self.blocks.len()).step_by(self.area()).map(count).collect()
    }

    pub(super) fn offset(&self, [x, y, z]: [usize; 3]) -> usize {
        y * self.area() + z * self.size[0] + x
    }

    /// The offset of a position that a file gave, if it lies in the box.
    pub(super) fn offset_within(&self, at: [i32; 3]) -> Option<usize> {
        let [x, y, z] =
            zip(at, self.size, |at, side| usize::try_from(at).ok().filter(|&at| at < side));
        Some(self.offset([x?, y?, z?]))
    }

    pub(super) fn block(&self, offset: usize) -> &Block {
        &self.palette.blocks[usize::from(self.blocks[offset])]
    }

    /// Each block entity that lies in the box, with the offset of its block.
    pub(super) fn placed_block_entities(&self) -> impl Iterator<Item = (usize, &BlockEntity)> {
        let entities = self.block_entities.iter();
        entities.filter_map(|entity| Some((self.offset_within(entity.at)?, entity)))
    }
}

/// Each axis of `a` and `b`, combined.
pub(super) fn zip<A: Copy, B: Copy, C>(
    a: [A; 3],
    b: [B; 3],
    combine: impl Fn(A, B) -> C,
) -> [C; 3] {
    [0, 1, 2].map(|axis| combine(a[axis], b[axis]))
}

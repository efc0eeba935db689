//! A box of blocks, with everything that both file formats can say about it.

use super::block::{self, AIR, Role, VOID};
use super::nbt::{Compound, damaged};
use crate::{Error, limits};
use std::collections::HashMap;

/// Minecraft 1.20.1, for a farm that is built from nothing. Later games convert it.
const DATA_VERSION: i32 = 3465;

/// Minecraft terrain that a plot was read from, kept so that the farm can be written into it.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// Along x (columns), y (up) and z (rows).
    pub(super) size: [usize; 3],
    pub(super) palette: Palette,
    /// Indices into the palette: x runs fastest, then z, then y.
    pub(super) blocks: Vec<u16>,
    /// The ground layer, from 0.
    pub(super) layer: usize,
    /// Where the lowest corner lay in the world, if that is known.
    pub(super) in_world: Option<[i32; 3]>,
    /// Where the lowest corner is pasted, seen from the player, if the file says so.
    pub(super) from_player: Option<[i32; 3]>,
    pub(super) data_version: i32,
    /// The contents of chests, signs and the like, each with its `id`. Seen from the lowest corner.
    pub(super) block_entities: Vec<([i32; 3], Compound)>,
    /// Animals, item frames and the like, in the same way.
    pub(super) entities: Vec<([f64; 3], Compound)>,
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
        return Err(Error::new(fault, "select only the ground that you want to farm"));
    }
    // A `.schem` must be able to state the height, with a layer of crops on top.
    if y >= limits::TERRAIN_SIDE as i64 {
        return Err(damaged(format_args!("it is {y} blocks high")));
    }
    Ok(volume as usize)
}

impl Terrain {
    /// A box that leaves the world as it is.
    pub(super) fn void(size: [i64; 3]) -> Result<Self, Error> {
        let volume = volume(size)?;
        let mut palette = Palette::default();
        // Litematica takes the first state to be air.
        palette.index(AIR)?;
        Ok(Self {
            size: size.map(|side| side as usize),
            blocks: vec![palette.index(VOID)?; volume],
            palette,
            layer: 0,
            in_world: None,
            from_player: None,
            data_version: DATA_VERSION,
            block_entities: Vec::new(),
            entities: Vec::new(),
        })
    }

    /// The number of blocks in a layer.
    pub(super) fn area(&self) -> usize {
        self.size[0] * self.size[2]
    }

    pub(super) fn offset(&self, [x, y, z]: [usize; 3]) -> usize {
        y * self.area() + z * self.size[0] + x
    }

    /// The block at a position that a file gave, if it lies in the box.
    pub(super) fn state_at(&self, at: [i32; 3]) -> Option<&str> {
        let [x, y, z] =
            zip(at, self.size, |at, side| usize::try_from(at).ok().filter(|&at| at < side));
        Some(&self.palette.states[usize::from(self.blocks[self.offset([x?, y?, z?])])])
    }

    /// The role of each state in the palette.
    pub(super) fn roles(&self) -> Vec<Role> {
        self.palette.states.iter().map(|state| block::role(state)).collect()
    }
}

/// Distinct block states, numbered in the order of their first use.
#[derive(Clone, Debug, Default)]
pub(super) struct Palette {
    pub(super) states: Vec<String>,
    indices: HashMap<String, u16>,
}

impl Palette {
    pub(super) fn index(&mut self, state: &str) -> Result<u16, Error> {
        if let Some(&index) = self.indices.get(state) {
            return Ok(index);
        }
        // NBT could not hold it when it is written again.
        if state.len() > usize::from(u16::MAX) / 2 {
            return Err(damaged("a block's name is too long"));
        }
        let index =
            u16::try_from(self.states.len()).map_err(|_| damaged("too many kinds of block"))?;
        self.states.push(state.to_owned());
        self.indices.insert(state.to_owned(), index);
        Ok(index)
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

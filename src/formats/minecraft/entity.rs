//! What a build holds besides its blocks: the contents of chests and signs, animals, item frames.
//!
//! Their ids and positions are taken out, as each format has its own way to give them. All other
//! tags are kept as they came.

use super::nbt::{Array, Compound, Tags};
use super::role::short;
use super::terrain::zip;
use crate::Error;

/// Where a hanging entity names its block, before Minecraft 1.21.5 and since.
const TILE: [&str; 3] = ["TileX", "TileY", "TileZ"];
const BLOCK_POS: &str = "block_pos";

/// The ends of block names whose block entity has another id, and that id. The first that fits holds.
const IDS: [(&str, &str); 17] = [
    ("_hanging_sign", "hanging_sign"),
    ("_sign", "sign"),
    ("_banner", "banner"),
    ("_bed", "bed"),
    ("_shulker_box", "shulker_box"),
    ("_skull", "skull"),
    ("_head", "skull"),
    ("_campfire", "campfire"),
    ("_command_block", "command_block"),
    ("_shelf", "shelf"),
    ("copper_chest", "chest"),
    ("copper_golem_statue", "copper_golem_statue"),
    ("bee_nest", "beehive"),
    ("moving_piston", "piston"),
    ("suspicious_sand", "brushable_block"),
    ("suspicious_gravel", "brushable_block"),
    (":spawner", "mob_spawner"),
];

/// The contents of a block.
#[derive(Clone, Debug)]
pub(super) struct BlockEntity {
    /// Seen from the terrain's lowest corner.
    pub at: [i32; 3],
    /// Some versions of Litematica leave it out.
    pub id: Option<String>,
    pub tags: Tags,
}

impl BlockEntity {
    /// `id` is the one that the format stores outside of `tags`.
    pub fn read(at: [i32; 3], id: Option<&str>, tags: Compound) -> Result<Self, Error> {
        let id = id.or(tags.optional("id")?).map(str::to_owned);
        Ok(Self { at, id, tags: tags.without(&["id", "Id", "Pos", "x", "y", "z"]) })
    }

    /// Its id. If the file gave none, the id that the game uses for the block named `block`.
    pub fn id_in(&self, block: &str) -> String {
        self.id.clone().unwrap_or_else(|| {
            let known = IDS.iter().find(|(end, _)| block.ends_with(end));
            let known = known.filter(|_| block.starts_with("minecraft:"));
            known.map_or_else(|| block.to_owned(), |(_, id)| format!("minecraft:{id}"))
        })
    }
}

/// Anything that is not a block.
#[derive(Clone, Debug)]
pub(super) struct Entity {
    /// Seen from the terrain's lowest corner.
    pub at: [f64; 3],
    /// The block that it stands or hangs in, also from that corner.
    pub block: [i32; 3],
    pub id: String,
    /// How it names that block, if it hangs.
    hook: Option<Hook>,
    tags: Tags,
}

#[derive(Clone, Copy, Debug)]
enum Hook {
    Tile,
    BlockPos,
}

impl Entity {
    /// `id` is the one that the format stores outside of `tags`. No game loads an entity without one.
    pub fn read(at: [f64; 3], id: Option<&str>, tags: Compound) -> Result<Option<Self>, Error> {
        let Some(id) = id.or(tags.optional("id")?) else { return Ok(None) };
        let hook = [(TILE[0], Hook::Tile), (BLOCK_POS, Hook::BlockPos)];
        let hook = hook.into_iter().find(|(key, _)| tags.has(key)).map(|(_, hook)| hook);
        // The block that a file names may be in any world's coordinates, so it is worked out anew.
        let inside = if short(id) == "painting" { inside_painting(at, tags)? } else { at };
        Ok(Some(Self {
            at,
            block: inside.map(|at| at.floor() as i32),
            id: id.to_owned(),
            hook,
            tags: tags.without(&["id", "Id", "Pos", BLOCK_POS, TILE[0], TILE[1], TILE[2]]),
        }))
    }

    /// Its tags without the id, with positions as if the terrain's lowest corner were at `corner`.
    pub fn tags(&self, corner: [i32; 3]) -> Tags {
        let at = zip(self.at, corner, |at, by| at + f64::from(by));
        let tags = self.tags.clone().with("Pos", at.to_vec());
        let block = zip(self.block, corner, i32::wrapping_add);
        match self.hook {
            Some(Hook::Tile) => tags.with_each(TILE.into_iter().zip(block)),
            Some(Hook::BlockPos) => tags.with(BLOCK_POS, Array(block.to_vec())),
            None => tags,
        }
    }
}

/// A point in the block that a painting hangs in. The game gives its middle, which for an even
/// size lies on that block's upper edge, or on the edge to the viewer's right. WorldEdit gives the
/// block's own corner.
fn inside_painting(at: [f64; 3], tags: Compound) -> Result<[f64; 3], Error> {
    if at.iter().all(|at| at.fract() == 0.0) {
        return Ok(at);
    }
    // It faces south, west, north or east.
    let [east, south] = match tags.optional::<i32>("facing")?.or(tags.optional("Facing")?) {
        Some(1) => [0.0, 1.0],
        Some(2) => [-1.0, 0.0],
        Some(3) => [0.0, -1.0],
        _ => [1.0, 0.0],
    };
    Ok(zip(at, [east, 1.0, south], |at, edge| at - edge / 4.0))
}

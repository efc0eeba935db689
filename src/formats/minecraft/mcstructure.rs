//! The `.mcstructure` files of Bedrock Edition's structure block.
//!
//! Two lists hold a palette index for each place, with z running fastest, then y, then x. The second
//! list has the water of waterlogged blocks. Entities are in world coordinates.

use super::block::{Bedrock, Block, not_in_palette, too_many_kinds};
use super::entity::BlockEntity;
use super::nbt::{Compound, Edition, List, Tags, damaged};
use super::terrain::{self, Terrain};
use crate::Error;
use std::collections::HashMap;

/// The index of no block, which leaves the world as it is.
const NONE: i32 = -1;
/// The longest palette entry, since entries are copied. The game's own have under 400 bytes.
const ENTRY_BYTES: usize = 1 << 11;

/// The position of the block with this place in the file's lists.
fn position(place: usize, [_, height, length]: [usize; 3]) -> [usize; 3] {
    [place / length / height, place / length % height, place % length]
}

pub(super) fn read(root: Compound) -> Result<Terrain, Error> {
    let size = root.get::<[i32; 3]>("size")?.map(i64::from);
    let volume = terrain::volume(size)?;
    let structure: Compound = root.get("structure")?;
    let lists = structure.get::<List>("block_indices")?.each::<List>("block_indices");
    let [first, second] = lists.take(3).collect::<Result<Vec<_>, _>>()?[..] else {
        return Err(damaged("it does not have two lists of blocks"));
    };
    if first.len != volume || second.len != volume {
        return Err(terrain::wrong_volume());
    }
    let palette: Compound = structure.get::<Compound>("palette")?.get("default")?;
    let entries = entries(palette.get("block_palette")?)?;
    let entry = |index: i32| match index {
        NONE => Ok(None),
        _ => entries.get(index as usize).cloned().map(Some).ok_or_else(not_in_palette),
    };

    let mut terrain = Terrain::void(Edition::Bedrock, size)?;
    let mut known = HashMap::new();
    let pairs = first.each("block_indices").zip(second.each("block_indices"));
    for (place, (first, second)) in pairs.enumerate() {
        let pair: (i32, i32) = (first?, second?);
        let index = match known.get(&pair) {
            Some(&index) => index,
            None => {
                let block = Block::Bedrock([entry(pair.0)?, entry(pair.1)?]);
                *known.entry(pair).or_insert(terrain.palette.index(block)?)
            }
        };
        let offset = terrain.offset(position(place, terrain.size));
        terrain.blocks[offset] = index;
    }
    let contents = palette.optional("block_position_data")?;
    for (place, tags) in contents.into_iter().flat_map(Compound::members) {
        let place = String::from_utf8_lossy(place).parse().ok().filter(|&place| place < volume);
        let at = position(place.ok_or_else(terrain::wrong_volume)?, terrain.size);
        let tags = tags.read::<Compound>("block_position_data")?.without(&[]);
        terrain.block_entities.push(BlockEntity { at: at.map(|at| at as i32), id: None, tags });
    }
    for entity in structure.each("entities")? {
        // No game loads an entity without its kind.
        let entity = Some(entity?).filter(|entity| entity.has("identifier"));
        terrain.bedrock_entities.extend(entity.map(|entity| entity.without(&[])));
    }
    terrain.in_world = root.optional("structure_world_origin")?;
    Ok(terrain)
}

fn entries(palette: List) -> Result<Vec<Bedrock>, Error> {
    if palette.len > usize::from(u16::MAX) {
        return Err(too_many_kinds());
    }
    let entry = |tags: Compound| {
        let entry = Bedrock { name: tags.get::<&str>("name")?.to_owned(), tags: tags.without(&[]) };
        if entry.tags.size() > ENTRY_BYTES {
            Err(damaged("a block is too long"))
        } else {
            Ok(entry)
        }
    };
    palette.each("block_palette").map(|tags| entry(tags?)).collect()
}

pub(super) fn tags(terrain: &Terrain) -> Tags {
    let (mut entries, mut known) = (Vec::new(), HashMap::new());
    let mut pairs = Vec::new();
    for block in &terrain.palette.blocks {
        let Block::Bedrock(pair) = block else { unreachable!("the edition was checked") };
        pairs.push(pair.each_ref().map(|entry| {
            entry.as_ref().map_or(NONE, |entry| {
                *known.entry(entry).or_insert_with(|| {
                    entries.push(entry.tags.clone());
                    entries.len() as i32 - 1
                })
            })
        }));
    }
    let list = |which: usize| {
        let offsets =
            (0..terrain.blocks.len()).map(|at| terrain.offset(position(at, terrain.size)));
        Vec::from_iter(offsets.map(|offset| pairs[usize::from(terrain.blocks[offset])][which]))
    };
    let [_, height, length] = terrain.size.map(|side| side as i32);
    let contents =
        terrain.block_entities.iter().map(|BlockEntity { at: [x, y, z], tags, .. }| {
            (((x * height + y) * length + z).to_string(), tags.clone())
        });
    let palette = Tags::bedrock()
        .with("block_palette", entries)
        .with("block_position_data", Tags::bedrock().with_each(contents));
    let structure = Tags::bedrock()
        .with("block_indices", vec![list(0), list(1)])
        .with("entities", terrain.bedrock_entities.clone())
        .with("palette", Tags::bedrock().with("default", palette));
    Tags::bedrock()
        .with("format_version", 1)
        .with("size", terrain.size.map(|side| side as i32).to_vec())
        .with("structure", structure)
        .with("structure_world_origin", terrain.in_world.unwrap_or_default().to_vec())
}

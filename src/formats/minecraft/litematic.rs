//! Litematica schematics: several regions are read into one box, and one region is written.
//!
//! A region's size is negative along an axis where it was selected backwards. Its blocks and block
//! entities count from its lowest corner all the same, and its entities from its `Position`.

use super::block::{self, Role};
use super::nbt::{self, Compound, damaged};
use super::terrain::{self, Terrain, zip};
use crate::Error;
use crate::formats::SOFTWARE;
use fastnbt::{LongArray, Value};
use std::collections::BTreeMap;
use std::io;

/// Minecraft 1.20.5, from which on Litematica writes version 7 of its format, and not 6.
const ITEM_COMPONENTS: i32 = 3837;

struct Region {
    position: [i64; 3],
    lowest: [i64; 3],
    size: [i64; 3],
    states: Vec<String>,
    packed: LongArray,
    tags: Compound,
}

/// The width of a packed palette index.
fn bits(states: usize) -> usize {
    (states.next_power_of_two().trailing_zeros() as usize).max(2)
}

pub(super) fn read(mut root: Compound) -> Result<Terrain, Error> {
    let regions = root.take::<Compound>("Regions")?.members("a region")?;
    let regions: Vec<Region> =
        regions.into_iter().map(|(_, tags)| Region::read(tags)).collect::<Result<_, _>>()?;
    let lowest = regions.iter().map(|region| region.lowest).reduce(|a, b| zip(a, b, i64::min));
    let lowest = lowest.ok_or_else(|| damaged("it has no region"))?;
    let ends = regions.iter().map(|region| zip(region.lowest, region.size, |a, b| a + b));
    let end = ends.fold(lowest, |a, b| zip(a, b, i64::max));

    let mut terrain = Terrain::void(zip(end, lowest, |a, b| a - b))?;
    terrain.from_player = Some(lowest.map(|at| at as i32));
    terrain.data_version = root.optional("MinecraftDataVersion")?.unwrap_or(terrain.data_version);
    for region in regions {
        region.paste(&mut terrain, lowest)?;
    }
    Ok(terrain)
}

impl Region {
    fn read(mut tags: Compound) -> Result<Self, Error> {
        let position = tags.take::<Compound>("Position")?.take_xyz("")?.map(i64::from);
        let signed = tags.take::<Compound>("Size")?.take_xyz("")?.map(i64::from);
        let lowest = zip(position, signed, |at, side| at + (side + 1).min(0));
        let size = signed.map(i64::abs);
        let palette: Vec<Compound> = tags.take("BlockStatePalette")?;
        let states: Vec<String> = palette.into_iter().map(state).collect::<Result<_, _>>()?;
        let volume = terrain::volume(size)?;
        let packed: LongArray = tags.take("BlockStates")?;
        if packed.len() < (volume * bits(states.len())).div_ceil(64) {
            return Err(damaged("a region's size disagrees with its blocks"));
        }
        Ok(Self { position, lowest, size, states, packed, tags })
    }

    /// Copies the region into `terrain`, whose lowest corner lies at `corner`.
    fn paste(mut self, terrain: &mut Terrain, corner: [i64; 3]) -> Result<(), Error> {
        let indices = self.states.iter().map(|state| terrain.palette.index(state));
        let indices: Vec<u16> = indices.collect::<Result<_, _>>()?;
        let shift = zip(self.lowest, corner, |a, b| (a - b) as usize);
        let [width, height, length] = self.size.map(|side| side as usize);
        let bits = bits(indices.len());
        let word = |index: usize| u128::from(self.packed.get(index).map_or(0, |&w| w as u64));
        let mut bit = 0;
        for (y, z) in (0..height).flat_map(|y| (0..length).map(move |z| (y, z))) {
            let start = terrain.offset([shift[0], shift[1] + y, shift[2] + z]);
            for block in &mut terrain.blocks[start..][..width] {
                let pair = word(bit / 64) | word(bit / 64 + 1) << 64;
                let index = indices.get((pair >> (bit % 64)) as usize & ((1 << bits) - 1));
                *block = *index.ok_or_else(|| damaged("a block is not in the palette"))?;
                bit += bits;
            }
        }
        for mut entity in self.tags.or_default::<Vec<Compound>>("TileEntities")? {
            let at = zip(entity.take_xyz("")?, shift, |at, by| at.saturating_add(by as i32));
            let Some(state) = terrain.state_at(at) else { continue };
            // Some versions leave the id out. Most blocks share their name with their entity.
            let name = || Value::String(block::parts(state).0.to_owned());
            entity.0.entry("id".to_owned()).or_insert_with(name);
            terrain.block_entities.push((at, entity));
        }
        let origin = zip(self.position, corner, |a, b| (a - b) as f64);
        for mut entity in self.tags.or_default::<Vec<Compound>>("Entities")? {
            terrain.entities.push((zip(entity.take("Pos")?, origin, |a: f64, b| a + b), entity));
        }
        Ok(())
    }
}

/// A palette entry, spelled as a block state.
fn state(mut entry: Compound) -> Result<String, Error> {
    let name: String = entry.take("Name")?;
    let properties = entry.or_default::<Compound>("Properties")?.members::<String>("a block")?;
    let pairs: Vec<_> = properties.iter().map(|(key, value)| format!("{key}={value}")).collect();
    Ok(if pairs.is_empty() { name } else { format!("{name}[{}]", pairs.join(",")) })
}

type Xyz = BTreeMap<&'static str, i32>;

fn xyz(values: [i32; 3]) -> Xyz {
    ["x", "y", "z"].into_iter().zip(values).collect()
}

#[derive(serde::Serialize)]
#[serde(rename_all = "PascalCase")]
struct File<'a> {
    version: i32,
    sub_version: i32,
    minecraft_data_version: i32,
    metadata: Metadata,
    regions: BTreeMap<&'a str, RegionTags<'a>>,
}

#[derive(serde::Serialize)]
#[serde(rename_all = "PascalCase")]
struct Metadata {
    name: &'static str,
    author: &'static str,
    description: &'static str,
    region_count: i32,
    enclosing_size: Xyz,
    total_volume: i32,
    total_blocks: i32,
    time_created: i64,
    time_modified: i64,
}

#[derive(serde::Serialize)]
#[serde(rename_all = "PascalCase")]
struct RegionTags<'a> {
    position: Xyz,
    size: Xyz,
    block_state_palette: Vec<Entry<'a>>,
    block_states: LongArray,
    tile_entities: Vec<Compound>,
    entities: Vec<Compound>,
    pending_block_ticks: Vec<Compound>,
    pending_fluid_ticks: Vec<Compound>,
}

#[derive(serde::Serialize)]
#[serde(rename_all = "PascalCase")]
struct Entry<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    properties: BTreeMap<&'a str, &'a str>,
}

pub(in crate::formats) fn write(terrain: &Terrain, out: &mut dyn io::Write) -> io::Result<()> {
    let states = &terrain.palette.states;
    let bits = bits(states.len());
    let mut packed = vec![0; (terrain.blocks.len() * bits).div_ceil(64)];
    for (index, &block) in terrain.blocks.iter().enumerate() {
        let pair = u128::from(block) << (index * bits % 64);
        for (word, half) in packed[index * bits / 64..].iter_mut().zip([pair, pair >> 64]) {
            *word |= half as i64;
        }
    }
    let entries = states.iter().map(|state| block::parts(state));
    let block_entities = terrain.block_entities.iter().map(|(at, contents)| {
        xyz(*at)
            .into_iter()
            .fold(contents.clone(), |tags, (axis, n)| tags.with(axis, Value::Int(n)))
    });
    let entities = terrain.entities.iter().map(|(at, contents)| {
        contents.clone().with("Pos", Value::List(at.map(Value::Double).into()))
    });
    let size = xyz(terrain.size.map(|side| side as i32));
    let region = RegionTags {
        position: xyz(terrain.from_player.unwrap_or_default()),
        size: size.clone(),
        block_state_palette: entries
            .map(|(name, properties)| Entry { name, properties: properties.collect() })
            .collect(),
        block_states: LongArray::new(packed),
        tile_entities: block_entities.collect(),
        entities: entities.collect(),
        pending_block_ticks: Vec::new(),
        pending_fluid_ticks: Vec::new(),
    };
    let roles = terrain.roles();
    let solid = terrain.blocks.iter().filter(|&&block| roles[usize::from(block)] != Role::Empty);
    let metadata = Metadata {
        name: "Farm",
        author: SOFTWARE,
        description: "",
        region_count: 1,
        enclosing_size: size,
        total_volume: terrain.blocks.len() as i32,
        total_blocks: solid.count() as i32,
        time_created: 0,
        time_modified: 0,
    };
    let file = File {
        version: if terrain.data_version < ITEM_COMPONENTS { 6 } else { 7 },
        sub_version: 1,
        minecraft_data_version: terrain.data_version,
        metadata,
        regions: BTreeMap::from([("Farm", region)]),
    };
    nbt::write(out, "", &file)
}

//! Sponge schematics: versions 1 to 3 are read, and 2 is written, as some servers refuse 3.
//!
//! In version 3 `Offset` is seen from the player. In version 2 WorldEdit keeps that in `WEOffsetX`
//! and so on, and gives `Offset` and the entities in world coordinates.

use super::nbt::{self, Compound, damaged};
use super::terrain::{self, Terrain, zip};
use crate::Error;
use fastnbt::{ByteArray, IntArray, Value};
use std::collections::{BTreeMap, HashMap};
use std::io;

/// Minecraft 1.13.2, which version 1 implies.
const FIRST_DATA_VERSION: i32 = 1631;

pub(super) fn read(mut root: Compound) -> Result<Terrain, Error> {
    let mut root = root.optional("Schematic")?.unwrap_or(root);
    if root.has("Materials") {
        let remedy = "load it in WorldEdit and save it as `.schem`";
        return Err(Error::new("this is the old MCEdit `.schematic` format", remedy));
    }
    let version: i32 = root.take("Version")?;
    if !(1..=3).contains(&version) {
        let fault = format!("version {version} of the `.schem` format is unknown");
        return Err(Error::new(fault, "save it as version 2 or 3"));
    }
    let [width, height, length] = ["Width", "Height", "Length"].map(|side| root.take::<i32>(side));
    let size = [width?, height?, length?].map(i64::from);
    let volume = terrain::volume(size)?;
    let mut container = if version == 3 { Some(root.take::<Compound>("Blocks")?) } else { None };
    let blocks = container.as_mut().unwrap_or(&mut root);
    let data: ByteArray = blocks.take(if version == 3 { "Data" } else { "BlockData" })?;
    if data.iter().filter(|&&byte| byte >= 0).count() != volume {
        return Err(damaged("its size disagrees with its blocks"));
    }

    let mut terrain = Terrain::void(size)?;
    let mut indices = HashMap::new();
    for (state, id) in blocks.take::<Compound>("Palette")?.members::<i32>("the palette")? {
        indices.insert(id as u64, terrain.palette.index(&state)?);
    }
    let mut last = None;
    for (block, varint) in terrain.blocks.iter_mut().zip(data.split_inclusive(|&byte| byte >= 0)) {
        let id = varint.iter().rev().fold(0, |id: u64, &byte| id << 7 | (byte & 0x7f) as u64);
        last = last.filter(|&(known, _)| known == id).or_else(|| Some((id, *indices.get(&id)?)));
        *block = last.ok_or_else(|| damaged("a block is not in the palette"))?.1;
    }
    let name = if version == 1 { "TileEntities" } else { "BlockEntities" };
    for mut entity in blocks.or_default::<Vec<Compound>>(name)? {
        terrain.block_entities.push((entity.take("Pos")?, contents(entity, version)?));
    }

    let offset: [i32; 3] = root.or_default("Offset")?;
    let mut metadata: Compound = root.or_default("Metadata")?;
    let mut entity_origin = [0; 3];
    if version == 3 {
        let player = metadata.or_default::<Compound>("WorldEdit")?.optional("Origin")?;
        terrain.in_world = player.map(|player| zip(player, offset, i32::wrapping_add));
        terrain.from_player = Some(offset);
    } else {
        terrain.in_world = Some(offset);
        if metadata.has("WEOffsetX") {
            terrain.from_player = Some(metadata.take_xyz("WEOffset")?);
            entity_origin = offset;
        }
    }
    for mut entity in root.or_default::<Vec<Compound>>("Entities")? {
        let position = zip(entity.take("Pos")?, entity_origin, |at: f64, by| at - f64::from(by));
        terrain.entities.push((position, contents(entity, version)?));
    }
    terrain.data_version = root.optional("DataVersion")?.unwrap_or(FIRST_DATA_VERSION);
    Ok(terrain)
}

/// An entity's tags as the game has them.
fn contents(mut entity: Compound, version: i32) -> Result<Compound, Error> {
    let id = entity.optional("Id")?;
    let contents = if version == 3 { entity.or_default("Data")? } else { entity };
    Ok(match id {
        Some(id) => contents.with("id", Value::String(id)),
        None => contents,
    })
}

#[derive(serde::Serialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic<'a> {
    version: i32,
    data_version: i32,
    metadata: BTreeMap<&'a str, i32>,
    width: i16,
    height: i16,
    length: i16,
    offset: IntArray,
    palette_max: i32,
    palette: BTreeMap<&'a str, i32>,
    block_data: ByteArray,
    block_entities: Vec<Compound>,
    entities: Vec<Compound>,
}

pub(in crate::formats) fn write(terrain: &Terrain, out: &mut dyn io::Write) -> io::Result<()> {
    let mut data = Vec::with_capacity(terrain.blocks.len());
    for &(mut block) in &terrain.blocks {
        while block >= 0x80 {
            data.push((block | 0x80) as i8);
            block >>= 7;
        }
        data.push(block as i8);
    }
    let offset = terrain.in_world.or(terrain.from_player).unwrap_or_default();
    let entity_origin = terrain.from_player.map_or([0; 3], |_| offset);
    let entity = |contents: &Compound, position: Value| {
        let mut entity = contents.clone();
        let id = entity.0.remove("id")?;
        Some(entity.with("Id", id).with("Pos", position))
    };
    let block_entities = terrain
        .block_entities
        .iter()
        .filter_map(|(at, contents)| entity(contents, Value::IntArray(IntArray::new(at.to_vec()))));
    let entities = terrain.entities.iter().filter_map(|(at, contents)| {
        let at = zip(*at, entity_origin, |at, by| Value::Double(at + f64::from(by)));
        entity(contents, Value::List(at.into()))
    });
    let names = ["WEOffsetX", "WEOffsetY", "WEOffsetZ"];
    let [width, height, length] = terrain.size.map(|side| side as u16 as i16);
    let schematic = Schematic {
        version: 2,
        data_version: terrain.data_version,
        metadata: names.into_iter().zip(terrain.from_player.into_iter().flatten()).collect(),
        width,
        height,
        length,
        offset: IntArray::new(offset.to_vec()),
        palette_max: terrain.palette.states.len() as i32,
        palette: terrain.palette.states.iter().map(String::as_str).zip(0..).collect(),
        block_data: ByteArray::new(data),
        block_entities: block_entities.collect(),
        entities: entities.collect(),
    };
    nbt::write(out, "Schematic", &schematic)
}

//! A block as each edition spells it, and the palettes that number blocks.

use super::nbt::{Compound, List, Tag, Tags, damaged};
use super::role::Role;
use crate::Error;
use std::collections::HashMap;

pub(super) const AIR: &str = "minecraft:air";
/// Stands where the world is to be left as it is.
pub(super) const VOID: &str = "minecraft:structure_void";
/// The data version, from Minecraft 26.3, at which a palette's entries got other keys.
const NEW_KEYS: i32 = 5006;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Block {
    /// A state, such as `minecraft:wheat[age=3]`.
    Java(String),
    /// The block, and the one that shares its place, which is mostly water. Void has neither.
    Bedrock([Option<Bedrock>; 2]),
}

/// An entry of a Bedrock palette.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bedrock {
    pub name: String,
    /// All of the entry, its name included.
    pub tags: Tags,
}

impl Block {
    pub fn java(state: &str) -> Self {
        Self::Java(state.to_owned())
    }

    /// Reads an entry of a Java palette. Since 26.3 a default state may be a bare name, which a
    /// list of compounds holds under an empty key.
    fn of_entry(entry: Tag) -> Result<Self, Error> {
        let Ok(entry) = entry.read::<Compound>("") else {
            return entry.read("palette").map(Self::java);
        };
        let key = ["id", ""].into_iter().find(|key| entry.has(key)).unwrap_or("Name");
        let name: &str = entry.get(key)?;
        let key = if key == "Name" { "Properties" } else { "properties" };
        let mut pairs = Vec::new();
        for (key, value) in entry.optional(key)?.into_iter().flat_map(Compound::members) {
            let key = String::from_utf8_lossy(key);
            pairs.push(format!("{key}={}", value.read::<&str>("properties")?));
        }
        pairs.sort_unstable();
        Ok(Self::Java(match pairs[..] {
            [] => name.to_owned(),
            _ => format!("{name}[{}]", pairs.join(",")),
        }))
    }

    /// The entry for a Java palette of this version of the game.
    pub fn entry(&self, data_version: i32) -> Tags {
        let keys =
            if data_version < NEW_KEYS { ["Name", "Properties"] } else { ["id", "properties"] };
        let entry = Tags::java().with(keys[0], self.name());
        match self.properties().next() {
            Some(_) => entry.with(keys[1], Tags::java().with_each(self.properties())),
            None => entry,
        }
    }

    /// A Java block's state, or a Bedrock block's name.
    pub fn state(&self) -> &str {
        match self {
            Self::Java(state) => state,
            Self::Bedrock([block, _]) => block.as_ref().map_or(VOID, |block| &block.name),
        }
    }

    pub fn name(&self) -> &str {
        self.state().split('[').next().unwrap_or_default()
    }

    fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        let (_, properties) = self.state().split_once('[').unwrap_or_default();
        properties.trim_end_matches(']').split(',').filter_map(|pair| pair.split_once('='))
    }

    /// The value of a Java block's property.
    pub fn property(&self, key: &str) -> Option<&str> {
        self.properties().find(|pair| pair.0 == key).map(|pair| pair.1)
    }

    pub fn role(&self) -> Role {
        let is_waterlogged = match self {
            Self::Bedrock([_, Some(second)]) => Role::in_bedrock(&second.name) == Role::Water,
            _ => self.property("waterlogged") == Some("true"),
        };
        if is_waterlogged { Role::Water } else { self.dry_role() }
    }

    /// The role that it would have if it were not waterlogged.
    pub fn dry_role(&self) -> Role {
        match self {
            Self::Java(_) => Role::in_java(self.name()),
            Self::Bedrock(_) => Role::in_bedrock(self.name()),
        }
    }
}

/// Distinct blocks, numbered in the order of their first use.
#[derive(Clone, Debug, Default)]
pub(super) struct Palette {
    pub blocks: Vec<Block>,
    indices: HashMap<Block, u16>,
}

impl Palette {
    pub fn index(&mut self, block: Block) -> Result<u16, Error> {
        if let Some(&index) = self.indices.get(&block) {
            return Ok(index);
        }
        // NBT could not hold it when it is written again.
        if block.state().len() > i16::MAX as usize {
            return Err(damaged("a block's name is too long"));
        }
        let index = u16::try_from(self.blocks.len()).map_err(|_| too_many_kinds())?;
        self.blocks.push(block.clone());
        self.indices.insert(block, index);
        Ok(index)
    }

    /// Takes in the entries of a Java palette, and gives the index of each.
    pub fn indices(&mut self, entries: List) -> Result<Vec<u16>, Error> {
        entries.each("palette").map(|entry| self.index(Block::of_entry(entry?)?)).collect()
    }

    /// The entries of a Java palette for this version of the game.
    pub fn entries(&self, data_version: i32) -> Vec<Tags> {
        self.blocks.iter().map(|block| block.entry(data_version)).collect()
    }

    pub fn roles(&self) -> Vec<Role> {
        self.blocks.iter().map(Block::role).collect()
    }
}

pub(super) fn too_many_kinds() -> Error {
    damaged("too many kinds of block")
}

pub(super) fn not_in_palette() -> Error {
    damaged("a block is not in the palette")
}

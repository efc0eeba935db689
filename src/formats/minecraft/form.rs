//! A block's shape and light, by its name: whether it is a floor, and whether it shades or shines.
//!
//! The names follow the block lists of PrismarineJS/minecraft-data. An unknown block is a cube.

use super::block::Block;
use super::role::{Role, short};

/// The last words of the names of blocks that are no cube, and that light passes through.
const SMALL: &str = "anvil banner bars bed bell blossom bud button cake campfire candle carpet \
    cauldron chain chest clump cluster cobweb cocoa comparator composter conduit coral core \
    detector door dripstone egg fan fence fire frame frogspawn gate gateway grindstone head hook \
    hopper ladder lantern lava lectern lever pad pane pickle plant plate portal pot rail repeater rod \
    scaffolding sensor shelf shrieker sign skull stand statue stonecutter torch trapdoor tripwire \
    wall wart waterlily web wire";
/// The same for cubes that light passes through.
const CLEAR: &str = "barrier beacon box glass grate spawner vault";
/// The same for blocks that give light of 15, the most there is.
const LAMPS: &str = "beacon campfire conduit fire froglight glowstone lantern lava shroomlight";

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Form {
    /// Whether its top is whole and level with the next layer, so that a torch can stand on it.
    pub is_floor: bool,
    /// Whether it fills its place, and so holds back water beside it.
    pub is_cube: bool,
    pub is_opaque: bool,
    /// Whether the sky's light falls through it without growing weaker.
    pub shows_sky: bool,
    /// The level of light that it gives.
    pub light: u8,
}

impl Form {
    pub fn of(block: &Block) -> Self {
        // Bedrock numbers some names, as in `leaves2`.
        let name = short(block.name()).trim_end_matches(|c: char| c.is_ascii_digit());
        let word = name.rsplit('_').next().unwrap_or(name);
        let among = |words: &str| words.split(' ').any(|other| other == word);
        let is = |key, value| block.property(key) == Some(value);
        let role = block.dry_role();
        let (is_floor, is_cube, is_opaque) = match name {
            _ if role.is_open() || role == Role::Water => (false, false, false),
            "sea_lantern" | "jack_o_lantern" | "tinted_glass" => (true, true, true),
            "ice" | "frosted_ice" | "slime_block" | "mangrove_roots" => (true, true, false),
            "farmland" | "dirt_path" | "grass_path" | "powder_snow" => (false, true, true),
            _ if name.contains("double") || is("type", "double") => (true, true, true),
            _ if among("slab stairs") => (is("type", "top") || is("half", "top"), false, true),
            _ if word == "leaves" || name == "honey_block" => (false, true, false),
            _ if among(CLEAR) => (true, true, false),
            _ if among(SMALL) || name.starts_with("potted_") || name == "enchanting_table" => {
                (false, false, false)
            }
            _ => (true, true, true),
        };
        let dims = block.role() == Role::Water || is_cube && !among("glass barrier grate");
        let light = match name {
            _ if is("lit", "false") || name.contains("redstone_") && word == "torch" => 0,
            _ if name.starts_with("soul_") && (among(LAMPS) || word == "torch") => 10,
            "crying_obsidian" => 10,
            "light" => block.property("level").and_then(|level| level.parse().ok()).unwrap_or(15),
            "redstone_lamp" | "copper_bulb" | "waxed_copper_bulb" if is("lit", "true") => 15,
            "lit_pumpkin" | "lit_redstone_lamp" => 15,
            _ if among(LAMPS) => 15,
            _ if word == "torch" || name == "end_rod" => 14,
            _ => 0,
        };
        Self { is_floor, is_cube, is_opaque, shows_sky: !is_opaque && !dims, light }
    }
}

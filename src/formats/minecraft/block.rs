//! What a block means to a farm. A block is its state, such as `minecraft:wheat[age=3]`.

pub(super) const AIR: &str = "minecraft:air";
/// Stands where the world is to be left as it is.
pub(super) const VOID: &str = "minecraft:structure_void";

/// Ground that both crops take: a hoe turns it into farmland, at most after a shovel.
const DIRT: &str = "coarse_dirt dirt grass_block mycelium podzol rooted_dirt";
const ONLY_FOR_CANE: &str = "moss_block mud muddy_mangrove_roots pale_moss_block red_sand sand \
    suspicious_sand";
const ONLY_FOR_FARMLAND: &str = "dirt_path farmland grass_path";
/// Blocks that are always full of water, with no property to say so.
const WATER: &str = "bubble_column kelp kelp_plant seagrass tall_seagrass water";
const EMPTY: &str = "air cave_air light structure_void void_air";
/// What a player clears by hand before planting. A thin cover of snow or moss counts.
const PLANTS: &str = "allium attached_melon_stem attached_pumpkin_stem azalea azure_bluet bamboo \
    beetroots blue_orchid brown_mushroom bush cactus cactus_flower carrots closed_eyeblossom \
    cornflower dandelion dead_bush fern firefly_bush flowering_azalea glow_lichen grass large_fern \
    leaf_litter lilac lily_of_the_valley mangrove_propagule melon_stem moss_carpet open_eyeblossom \
    oxeye_daisy pale_moss_carpet peony pink_petals pitcher_crop pitcher_plant poppy potatoes \
    pumpkin_stem red_mushroom rose_bush short_dry_grass short_grass snow sugar_cane sunflower \
    sweet_berry_bush tall_dry_grass tall_grass torchflower torchflower_crop vine wheat wildflowers \
    wither_rose";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Empty,
    Plant,
    Water,
    Ground { cane: bool, farmland: bool },
    Other,
}

/// A state's name, and its properties as keys and values.
pub(super) fn parts(state: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let (name, properties) = state.split_once('[').unwrap_or((state, ""));
    (name, properties.trim_end_matches(']').split(',').filter_map(|pair| pair.split_once('=')))
}

pub(super) fn role(state: &str) -> Role {
    let (name, mut properties) = parts(state);
    let name = name.strip_prefix("minecraft:").unwrap_or(name);
    let among = |names: &str| names.split(' ').any(|other| other == name);
    let is_plant = name.ends_with("_sapling") || name.ends_with("_tulip");
    if among(WATER) || properties.any(|property| property == ("waterlogged", "true")) {
        Role::Water
    } else if among(EMPTY) {
        Role::Empty
    } else if among(PLANTS) || is_plant && !name.starts_with("potted_") {
        Role::Plant
    } else if among(DIRT) || among(ONLY_FOR_CANE) || among(ONLY_FOR_FARMLAND) {
        Role::Ground { cane: !among(ONLY_FOR_FARMLAND), farmland: !among(ONLY_FOR_CANE) }
    } else {
        Role::Other
    }
}

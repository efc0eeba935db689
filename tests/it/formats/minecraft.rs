//! Minecraft terrain. `tests/interop` checks the same files with independent readers.

use super::*;
use fastnbt::{ByteArray, Value, nbt};
use gridwright::Cell;
use gridwright::task::{Settings, Task};
use std::collections::HashMap;
use std::io::Write;

pub(super) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut stream = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    stream.write_all(bytes).unwrap();
    stream.finish().unwrap()
}

/// A version 2 schematic that claims this size, whatever its blocks.
pub(super) fn schem(size: [i16; 3], blocks: &[&str]) -> Vec<u8> {
    schem_of(3700, size, blocks)
}

fn schem_of(version: i32, [width, height, length]: [i16; 3], blocks: &[&str]) -> Vec<u8> {
    let mut palette = HashMap::new();
    let data = blocks.iter().map(|block| {
        let next = palette.len() as i32;
        *palette.entry(format!("minecraft:{block}")).or_insert(next) as i8
    });
    let data = Value::ByteArray(ByteArray::new(data.collect()));
    let root = nbt!({
        "Version": 2, "DataVersion": version, "Width": width, "Height": height, "Length": length,
        "Palette": palette, "BlockData": data,
    });
    gzip(&fastnbt::to_bytes(&root).unwrap())
}

/// Three layers of one row.
fn terrain() -> Vec<u8> {
    let blocks = [
        ["dirt", "stone", "stone", "stone", "stone", "stone", "stone", "stone"],
        [
            "air",
            "sand",
            "grass_block",
            "farmland",
            "dirt",
            "water[level=0]",
            "oak_slab[waterlogged=true]",
            "dirt",
        ],
        ["air", "air", "tall_grass[half=lower]", "wheat", "stone", "air", "air", "water"],
    ];
    schem([8, 3, 1], blocks.as_flattened())
}

#[test]
fn soil_is_the_crops_ground_under_air_or_plants() {
    assert_reads(read(terrain(), &plot()), "#..##~~#", "layer 2 of 3");
    let farmland = Expected::Plot(offer(&["farmland-water"]));
    assert_reads(read(terrain(), &farmland), "##..#~~#", "layer 2 of 3");
}

#[test]
fn a_layer_counts_from_the_bottom() {
    let layer = |layer: usize| read_with(terrain(), &plot(), |o| o.layer = layer.try_into().ok());
    assert_reads(layer(1), ".#######", "layer 1 of 3");
    assert_refused(layer(3), "layer 3 has no soil; ‹layer = 2›");
    assert_refused(layer(4), "no layer 4");
}

#[test]
fn frosted_ice_waters_only_cane_and_new_plants_give_way() {
    let layers =
        [["frosted_ice", "dirt", "dirt", "ice"], ["air", "golden_dandelion", "red_shrub", "air"]];
    let terrain = schem([4, 2, 1], layers.as_flattened());
    assert_reads(read(&terrain, &plot()), "~..#", "layer 1");
    assert_reads(read(&terrain, &Expected::Plot(offer(&["farmland-water"]))), "#..#", "layer 1");
}

#[test]
fn soil_that_is_left_out_is_pointed_to() {
    assert_reads(
        read(terrain(), &plot()),
        "#..##~~#",
        "1 block of soil on other layers; ‹layer = all›",
    );
    let field = schem([2, 2, 1], &["farmland", "farmland", "wheat", "wheat"]);
    assert_refused(read(field, &plot()), "‹item = farmland-water›");
    let field = schem([4, 1, 1], &["farmland", "farmland", "farmland", "dirt"]);
    assert_reads(read(field, &plot()), "###.", "‹item = farmland-water›");
}

#[test]
fn cane_needs_room_to_grow() {
    let layers = [["sand"; 4], ["air"; 4], ["stone", "oak_leaves", "vine", "air"]];
    let terrain = schem([4, 3, 1], layers.as_flattened());
    assert_reads(read(terrain, &plot()), "__..", "2 blocks of soil with no room");
}

#[test]
fn wheat_needs_light_from_the_sky_or_a_lamp() {
    let under = |(at, block): (usize, &str), roof: &str| {
        let layers = [["dirt"; 9], ["air"; 9], [roof; 9]];
        let mut blocks = layers.as_flattened().to_vec();
        blocks[at] = block;
        read(schem([9, 3, 1], &blocks), &Expected::Plot(offer(&["farmland-water"])))
    };
    assert_reads(
        under((18, "stone"), "stone"),
        "_________",
        "9 blocks of soil with too little light",
    );
    assert_reads(under((18, "air"), "oak_slab[type=top]"), ".......__", "light");
    assert_reads(under((18, "glowstone"), "stone"), "......___", "light");
    assert_reads(under((9, "torch"), "tinted_glass"), "#.....___", "light");
    assert_reads(under((18, "redstone_lamp[lit=false]"), "stone"), "_________", "light");
    assert_reads(under((18, "stone"), "glass"), ".........", "layer 1");
    assert_reads(under((18, "stone"), "oak_leaves"), ".........", "layer 1");
}

fn floor_of(preset: &str, terrain: &[u8], layer: usize) -> Result<Input, Error> {
    let expected = Expected::Ground(crate::arrange::rules(preset));
    read_with(terrain, &expected, |options| options.layer = layer.try_into().ok())
}

#[test]
fn a_floor_is_what_a_torch_can_stand_on() {
    let firm =
        ["stone", "glass", "oak_slab[type=top]", "oak_slab[type=double]", "oak_stairs[half=top]"];
    let other =
        ["lava", "oak_slab[type=bottom]", "oak_stairs[half=bottom]", "oak_leaves", "farmland"];
    let terrain = schem([5, 2, 2], [firm, other, ["air"; 5], ["air"; 5]].as_flattened());
    assert_reads(floor_of("torches", &terrain, 0), "...../-----", "layer 1");
}

#[test]
fn a_roof_is_the_floor_only_if_it_is_asked_for() {
    let room = ["stone", "air", "air"];
    let layers = [["stone"; 3], room, room, ["oak_planks"; 3], ["air"; 3]];
    let terrain = schem([3, 5, 1], layers.as_flattened());
    assert_reads(floor_of("torches", &terrain, 0), "#..", "layer 1 of 5");
    assert_reads(floor_of("torches", &terrain, 4), "...", "layer 4 of 5");
}

#[test]
fn cactus_needs_room_above_and_a_block_under_its_sand() {
    let layers = [
        ["air", "stone", "stone", "stone"],
        ["stone"; 4],
        ["air", "air", "air", "oak_fence[waterlogged=true]"],
        ["air", "stone", "air", "air"],
    ];
    let terrain = schem([4, 4, 1], layers.as_flattened());
    assert_reads(floor_of("cactus", &terrain, 2), "++.#", "left out 2 blocks of floor");
    assert_reads(floor_of("torches", &terrain, 2), "...#", "layer 2");
}

#[test]
fn in_bedrock_edition_water_has_a_block_on_every_side() {
    let answer = solve(grid(&["#.#", "...", "O.."]), "water");
    let bytes = written(Output::Farm(&answer, None), Format::Mcstructure);
    assert!(!bytes.windows(6).any(|word| word == b"leaves"));
    // As a floor, a wall shows as `.`, and void as `-`.
    let floor = floor_of("torches", &bytes, 1).unwrap().grid;
    let water: Vec<_> = floor.cells().filter(|&cell| floor[cell] == b'~').collect();
    assert_eq!(water.len(), answer.items.len());
    for Cell { row, col } in water {
        let sides = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
        assert!(sides.iter().all(|&(row, col)| floor[Cell { row, col }] != b'-'), "{floor}");
    }
}

#[test]
fn a_game_whose_leaves_hold_no_water_gets_none_beside_a_drop() {
    let rows = [["stone"; 4], ["dirt", "dirt", "dirt", "air"], ["stone"; 4]];
    let ledge = |version| schem_of(version, [4, 1, 3], rows.as_flattened());
    assert_reads(read(ledge(3105), &plot()), "####/...#/####", "layer 1");
    assert_reads(read(ledge(2975), &plot()), "####/+.+#/####", "would flow out");
}

fn farmed(terrain: &[u8], item: &str) -> serde_json::Value {
    let settings = serde_json::json!({"job": "farm", "item": [item]});
    let mut settings: Settings = serde_json::from_value(settings).unwrap();
    let mut how = ReadOptions::default();
    how.all_layers = true;
    let grid = settings.read(terrain, None, how).unwrap().grid;
    let answer = Task { grid, settings }.problem().unwrap().solve(&to_proof(), &mut |_| {});
    serde_json::from_str(&crate::support::written(&*answer, Format::Json)).unwrap()
}

#[test]
fn water_keeps_to_its_level_or_wets_farmland_one_below() {
    let steps = [["dirt", "dirt", "stone", "stone"], ["air", "air", "water", "dirt"], ["air"; 4]];
    let terrain = schem([4, 3, 1], steps.as_flattened());
    let cane = farmed(&terrain, "water");
    assert_eq!((&cane["objective"], cane["items"].as_array().unwrap().len()), (&2.into(), 1));
    assert_eq!(
        (&cane["items"][0]["z"], &cane["items"][0]["x"]),
        (&0.into(), &cane["items"][0]["col"])
    );
    assert_eq!(farmed(&terrain, "farmland-water")["grid"][0], "XX~X");
}

#[test]
fn damaged_files_are_refused() {
    assert_refused(read(schem([1, 1, 1], &["stone"]), &plot()), "no soil");
    assert_refused(read(schem([2, 1, 1], &["dirt"]), &plot()), "size disagrees");
    assert_refused(read(schem([0, 1, 1], &[]), &plot()), "size is 0×1×1");
    assert_refused(read(schem([-1, -1, -1], &["dirt"]), &plot()), "over the limit");
    assert_refused(read(schem([1, -1, 1], &["dirt"; 65_535]), &plot()), "65535 blocks high");
    assert_refused(read(&terrain()[..40], &plot()), "not a valid");
    assert_refused(read(gzip(b"...\n"), &plot()), "no NBT");
    assert_refused(read(gzip(&b"\x0a\0\0".repeat(100_000)), &plot()), "nest");
    assert_refused(read(gzip(b"\x0a\0\0\x0c\0\0\x7f\xff\xff\xff"), &plot()), "cut short");
    assert_refused(read(terrain(), &Expected::Picture), "`farm`");
}

#[test]
fn a_farm_reads_back_as_its_soil_and_water_from_every_format() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..100 {
        let item = random.choice(["water", "farmland-water", "water:1"]).unwrap();
        let answer = solve(random_grid(&mut random, b".....#~+_"), item);
        let symbols = answer.grid.values().iter().map(|symbol| match symbol {
            b'.' | b'X' | b'+' => b'.',
            b'#' | b'_' => b'#',
            _ => b'~',
        });
        let wanted: Vec<u8> = symbols.collect();
        for format in [Format::Schem, Format::Litematic, Format::Structure, Format::Mcstructure] {
            let bytes = written(Output::Farm(&answer, None), format);
            let result = read(bytes, &Expected::Plot(offer(&[item])));
            if wanted.contains(&b'.') {
                // Bedrock's walls may add a margin.
                let grid = result.unwrap().grid;
                let margin = (grid.rows() - answer.grid.rows()) / 2;
                assert!(margin == 0 || format == Format::Mcstructure);
                let inside = answer.grid.cells().map(|Cell { row, col }| {
                    match grid[Cell { row: row + margin, col: col + margin }] {
                        b'+' if format == Format::Mcstructure => b'.',
                        symbol => symbol,
                    }
                });
                assert_eq!(Vec::from_iter(inside), wanted);
            } else {
                assert_refused(result, "no soil");
            }
        }
    }
}

#[test]
fn only_a_minecraft_farm_on_its_own_terrain_is_written() {
    let stardew = solve(Grid::filled(1, 8, b'.'), "sprinkler");
    let problem = gridwright::farm::Problem::new(
        stardew.plot.clone(),
        gridwright::farm::Rules::new(stardew.kinds.clone()).unwrap(),
    );
    assert!(gridwright::task::Problem::admits(&problem.unwrap(), Format::Schem).is_err());
    assert!(Output::Farm(&stardew, None).write(Format::Schem, Vec::new()).is_err());
    let (other, terrain) =
        (solve(Grid::filled(2, 2, b'.'), "water"), read(terrain(), &plot()).unwrap().terrain);
    let error = Output::Farm(&other, terrain.as_ref()).write(Format::Litematic, Vec::new());
    assert!(error.unwrap_err().to_string().contains("differ in size"));
}

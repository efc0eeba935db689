//! Tiled maps: any game's by their labels, and Stardew Valley's by the game's rules.

use super::{assert_reads, assert_refused, plot, read, read_with, rows};
use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use gridwright::formats::{Expected, Siblings};
use std::io::Read;

fn map((wide, high): (u32, u32), inside: &[&str]) -> String {
    let size = format!(r#"width="{wide}" height="{high}""#);
    let inside = inside.concat().replace("SIZE", &size);
    format!(
        r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">{inside}</map>"#
    )
}

/// A tileset whose tiles, from number 1, have these attributes and contents.
fn tileset(tiles: &[(&str, String)]) -> String {
    let tile = |(id, (attributes, inside)): (usize, &(&str, String))| {
        format!(r#"<tile id="{id}" {attributes}>{inside}</tile>"#)
    };
    let tiles: String = tiles.iter().enumerate().map(tile).collect();
    format!(
        r#"<tileset firstgid="1" tilecount="9" columns="3" tilewidth="16" tileheight="16">{tiles}</tileset>"#
    )
}

fn layer(name: &str, tiles: &str) -> String {
    format!(r#"<layer name="{name}" SIZE><data encoding="csv">{tiles}</data></layer>"#)
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{kind}" value="{value}"/></properties>"#)
}

/// A layer named `soil`, in base64.
fn packed(tiles: &[u32], compression: &str) -> String {
    let plain: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let mut source: Box<dyn Read> = match compression {
        "zlib" => Box::new(ZlibEncoder::new(&plain[..], Compression::fast())),
        "gzip" => Box::new(GzEncoder::new(&plain[..], Compression::fast())),
        _ => Box::new(&plain[..]),
    };
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).unwrap();
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    let data = format!(r#"<data encoding="base64" compression="{compression}"> {text} </data>"#);
    format!(r#"<layer name="soil" SIZE>{}</layer>"#, data.replace(r#"compression="""#, ""))
}

#[test]
fn labels_on_layers_tiles_and_objects_give_the_plot() {
    let example = include_str!("../../../examples/orchard.tmx");
    assert_reads(
        read(example, &plot()),
        "##..=..~~/##..=...~/....=..../....=..../....@....",
        "soil, water, path",
    );
    let tiles = tileset(&[
        ("", property("collides", "bool", "false")),
        ("", property("collides", "bool", "true")),
        (r#"class="Water""#, String::new()),
        ("", r#"<objectgroup><object width="8" height="8"/></objectgroup>"#.to_owned()),
    ]);
    let ground = layer("Ground", "1,2,3,4,0,2147483649,1");
    let walls =
        format!(r#"<group name="Walls" visible="0">{}</group>"#, layer("North", "0,0,0,0,0,0,1"));
    assert_reads(
        read(map((7, 1), &[&tiles, &ground, &walls]), &plot()),
        ".#~##.#",
        "other tiles are soil",
    );
    let soil = layer("Farmland", "0,1,0,0,1,1,0");
    assert_reads(read(map((7, 1), &[&tiles, &ground, &soil]), &plot()), "_#~#.._", "items only");
}

/// The rows of a 4×3 map of soil with this in it.
fn soil_with(tileset: &str, layers: &str) -> String {
    let text = map((4, 3), &[tileset, &packed(&[1; 12], ""), layers]);
    rows(&read(text, &plot()).unwrap().grid)
}

#[test]
fn objects_cover_the_cells_whose_centers_they_hold() {
    for (object, wanted) in [
        (r#"x="9" y="-50" width="32" height="60">"#, ".##./..../...."),
        (r#"x="18" y="18" width="3" height="3">"#, "..../.#../...."),
        (r#"x="18" y="0" width="3" height="32">"#, ".#../.#../...."),
        (r#"gid="1" x="48" y="16" width="1e6" height="16">"#, "...#/..../...."),
        (r#"x="-20" y="0"><point/>"#, "..../..../...."),
        (r#"x="16" y="32"><point/>"#, "..../..../.#.."),
        (r#"x="0" y="0" width="64" height="48"><ellipse/>"#, ".##./####/.##."),
        (r#"x="32" y="0" width="48" height="16" rotation="90">"#, ".#../.#../.#.."),
        (r#"x="16" y="0"><polygon points="0,0 50,0 0,50"/>"#, ".###/.##./.#.."),
        (r#"x="17" y="1"><polygon points="0,0 2,0 0,2"/>"#, ".#../..../...."),
        (r#"x="4" y="4"><polyline points="0,0 32,0 32,32"/>"#, "###./..#./..#."),
    ] {
        let objects =
            format!(r#"<objectgroup name="Collision"><object {object}</object></objectgroup>"#);
        assert_eq!(soil_with(&tileset(&[]), &objects), wanted, "{object}");
    }
}

#[test]
fn a_tile_object_has_its_tiles_labels_and_its_tilesets_alignment() {
    let tiles = tileset(&[
        ("", property("tint", "color", "")),
        (r#"type="water""#, String::new()),
        ("", property("solid", "bool", "true")),
    ]);
    let open = format!(r#"gid="3">{}"#, property("solid", "bool", "false"));
    for (alignment, object, wanted) in [
        ("unspecified", r#"gid="2">"#, "..../..~./...."),
        ("unspecified", r#"gid="2147483650" type="path">"#, "..../..=./...."),
        ("unspecified", &open, "..../..../...."),
        ("topleft", r#"gid="3">"#, "..../..../..#."),
        ("bottomright", r#"gid="3">"#, "..../.#../...."),
        ("center", r#"gid="3" width="32" height="32">"#, "..../.##./.##."),
    ] {
        let tiles = tiles.replace("columns", &format!(r#"objectalignment="{alignment}" columns"#));
        let objects =
            format!(r#"<objectgroup><object x="32" y="32" {object}</object></objectgroup>"#);
        assert_eq!(soil_with(&tiles, &objects), wanted, "{alignment} {object}");
    }
}

#[test]
fn on_an_isometric_map_a_tile_object_covers_the_ground_that_it_stands_on() {
    let objects = r#"<objectgroup name="Walls"><object gid="1" x="32" y="32" width="32" height="64"/>
        <object x="48" y="0" width="16" height="32"/></objectgroup>"#;
    let text = map((4, 3), &[&tileset(&[]), &packed(&[1; 12], ""), objects]);
    let text =
        text.replace("orthogonal", "isometric").replace(r#"tilewidth="16""#, r#"tilewidth="32""#);
    assert_reads(read(text, &plot()), "...#/.#.#/....", "blocked");
}

#[test]
fn offsets_of_layers_and_groups_add_up() {
    let pond = layer("Water", "1,0,0,1,0,0,0,0,0,0,0,0").replace("name", r#"offsetx="14" name"#);
    let wall =
        r#"<objectgroup name="Wall" offsety="16"><object width="16" height="16"/></objectgroup>"#;
    let group = format!(r#"<group offsety="16">{pond}{wall}</group>"#);
    assert_eq!(soil_with(&tileset(&[]), &group), "..../.~../#...");
}

#[test]
fn tilesets_and_templates_come_from_the_maps_folder() {
    let tiles = tileset(&[(r#"type="soil""#, String::new()), (r#"type="water""#, String::new())]);
    let template = r#"<template><tileset firstgid="5" source="ground.tsx"/>
        <object gid="6" width="16" height="16"/></template>"#;
    let objects = r#"<objectgroup><object template="art/pond.tx" x="16" y="16"/></objectgroup>"#;
    let outside = r#"<tileset firstgid="1" source="art/ground.tsx"/>"#;
    let text = map((3, 1), &[outside, &layer("Ground", "1,1,2"), objects]);
    let siblings = Siblings::new(move |path, most| match path {
        "art/ground.tsx" => Ok(tiles.clone().into()),
        "art/pond.tx" | "pond.tsx" => Ok(template.into()),
        "huge.tsx" => Ok(vec![b' '; most]),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    });
    let naming = |path| {
        let text = text.replace("art/ground.tsx", path);
        read_with(text, &plot(), |options| options.siblings = Some(siblings.clone()))
    };
    assert_reads(naming("art/ground.tsx"), ".~~", "soil, water");
    assert_refused(naming("lost.tsx"), "`lost.tsx`, which cannot be read");
    assert_refused(naming("pond.tsx"), "pond.tsx: this is no Tiled tileset");
    assert_refused(naming("huge.tsx"), "over the limit");
    assert_refused(naming("ground.tsj"), "format is not read");
    assert_refused(naming("/art/ground.tsx"), "not relative");
    assert_refused(read(&text, &plot()), "came without its folder");
    assert_refused(read("tBIN10\x04\0\0\0Farm", &plot()), "`.tbin` map");
}

#[test]
fn each_encoding_is_read_and_must_hold_the_layers_tiles() {
    for compression in ["", "zlib", "gzip"] {
        let with = |tiles: &[u32]| {
            read(map((3, 1), &[&tileset(&[]), &packed(tiles, compression)]), &plot())
        };
        assert_reads(with(&[1, 0, 7]), ".#.", "soil");
        assert_refused(with(&[1, 0]), "does not hold its 3 tiles");
        assert_refused(with(&[0; 100_000]), "does not hold its 3 tiles");
    }
}

#[test]
fn what_cannot_be_read_names_its_remedy() {
    let good = map((2, 1), &[&tileset(&[]), &layer("soil", "1,1")]);
    let old = format!(r#"<!DOCTYPE map SYSTEM "http://mapeditor.org/dtd/1.0/map.dtd">{good}"#);
    assert_reads(read(old, &plot()), "..", "Tiled");
    for (from, to, wanted) in [
        ("soil", "Tile Layer 1", "(its layers: Tile Layer 1); say what"),
        ("1,1", "1", "does not hold"),
        ("1,1", "1<!-- -->,1", "does not hold"),
        ("1,1", "1,x", "cannot be read"),
        ("orthogonal", "hexagonal", "not a square grid"),
        ("<map ", r#"<map infinite="1" "#, "switch Infinite off"),
        (r#""csv""#, r#""base64" compression="zstd""#, "Tile Layer Format"),
        (r#"tilewidth="16""#, r#"tilewidth="0""#, "no valid `tilewidth`"),
        (r#"width="2" height="1""#, r#"width="99999" height="99999""#, "over the limit"),
        ("</map>", "", "cut off"),
    ] {
        assert_refused(read(good.replace(from, to), &plot()), wanted);
    }
}

#[test]
fn stardew_valleys_maps_follow_the_games_rules() {
    let with = |name| ("", property(name, "string", "T"));
    let tiles = tileset(&[
        ("", String::new()),
        with("Diggable"),
        with("Water"),
        with("Passable"),
        with("NoFurniture"),
    ]);
    let data = |x: u32, name| {
        format!(
            r#"<object name="TileData" x="{}" y="0" width="16" height="16">{}</object>"#,
            x * 16,
            property(name, "bool", "True")
        )
    };
    let objects = format!(
        r#"<objectgroup name="Back" visible="false">{}{}</objectgroup>"#,
        data(0, "Diggable"),
        data(8, "NoFurniture")
    );
    let parts = [
        &property("Warp", "string", "0 2 Farm 1 1"),
        &tiles,
        &layer("Back", "1,2,2,3,3,4,5,0,2,1,2, 1,1,1,1,1,1,1,1,1,1,1"),
        &layer("Buildings", "0,0,1,0,4,0,0,0,0,1,0, 0,0,0,0,0,0,0,0,0,1,0"),
        &objects,
    ];
    let text = map((11, 2), &parts.map(String::as_str));
    assert_reads(read(&text, &plot()), "..#~=#=#+##/@________##", "blocked (1 tile)");
    assert_reads(
        read(text.replace("Warp", "Music"), &plot()),
        "..#~=#=#+#./_________#_",
        "no home",
    );
    let two_exits = text.replace("0 2 Farm 1 1", "0 2 Farm 1 1 11 1 Town 1 1");
    assert_reads(read(&two_exits, &plot()), "..#~=#=#+#./@________#=", "Stardew");
    let floor = Expected::Ground(crate::arrange::rules("machines"));
    assert_reads(read(&two_exits, &floor), "..#~=#=#+##/@________##", "blocked (1 tile)");
    let outside = text.replace(&tiles, r#"<tileset firstgid="1" source="spring.tsx"/>"#);
    assert_refused(read(outside, &plot()), "Embed Tileset");
}

#[test]
fn only_the_value_t_bars_sprinklers() {
    let sand = |value| {
        let both = property("Diggable", "string", "T") + &property("NoSprinklers", "string", value);
        ("", both.replace("</properties><properties>", ""))
    };
    let lifted = format!(
        r#"<objectgroup name="Back"><object name="TileData" x="48" width="16" height="16">{}</object></objectgroup>"#,
        property("NoSprinklers", "string", "F")
    );
    let tiles = tileset(&[sand("T"), sand("F"), sand("")]);
    let text =
        map((4, 1), &[&tiles, &layer("Back", "1,2,3,1"), &layer("Buildings", "0,0,0,0"), &lifted]);
    assert_reads(
        read(text, &Expected::Ground(crate::arrange::rules("machines"))),
        ":...",
        "Stardew",
    );
}

#[test]
fn a_modded_farm_gets_its_farmhouse_and_scarecrows() {
    let tiles = tileset(&[("", property("Diggable", "string", "T"))]);
    let [back, buildings] =
        [("Back", "1"), ("Buildings", "0")].map(|(name, tile)| layer(name, &[tile; 60].join(",")));
    let door = property("FarmHouseEntry", "string", "5 3");
    let text = map((10, 6), &[&door, &tiles, &back, &buildings]);
    let mut settings = gridwright::task::Settings::Farm(Default::default());
    let input = settings.read(text.as_bytes(), None, Default::default()).unwrap();
    assert!(rows(&input.grid).ends_with("#####@####/####===###/.....=...."), "{}", input.grid);
    assert_eq!(serde_json::to_value(settings).unwrap()["item"][1], "scarecrow");
}

#[test]
fn the_user_says_what_a_maps_own_names_stand_for() {
    let tiles = tileset(&[("", String::new()), (r#"class="Pond""#, String::new())]);
    let layers =
        [layer("Back", "1,2,1,1,1"), layer("Buildings", "0,0,1,1,0"), layer("Walls", "0,0,0,1,1")];
    let text = map((5, 1), &[&tiles, &layers.concat()]);
    let under =
        |pairs: &str| read_with(&text, &plot(), |options| options.symbols = Some(pairs.into()));
    assert_reads(under("back=.,Pond=~,Buildings=+"), ".~+##", "soil, `+`, water, blocked");
    assert_reads(under("Buildings=#,Walls=_"), "..##_", "other tiles are soil");
    assert_reads(under("Buildings=#,Wals=_"), "..###", "nothing is labeled `Wals`");
    assert_refused(read(map((1, 1), &[&tiles, &layer("Lawn", "1")]), &plot()), "‹symbols›");
}

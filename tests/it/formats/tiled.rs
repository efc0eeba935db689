//! Tiled maps: any game's by their labels, and Stardew Valley's by the game's rules.

use super::{assert_reads, assert_refused, plot, read, read_with, rows};
use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use gridwright::formats::Expected;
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

#[test]
fn objects_cover_the_cells_whose_centers_they_hold() {
    for (object, wanted, note) in [
        (r#"x="9" y="-50" width="32" height="60">"#, ".##./....", "blocked"),
        (r#"x="18" y="18" width="3" height="3">"#, "..../.#..", "blocked"),
        (r#"gid="1" x="48" y="16" width="1e30" height="16">"#, "...#/....", "blocked"),
        (r#"x="-20" y="0"><point/>"#, "..../....", "soil"),
        (r#"x="0" y="0" width="32" height="32"><ellipse/>"#, "..../....", "left out (1)"),
        (r#"x="0" y="-99" template="rock.tx">"#, "..../....", "templates"),
    ] {
        let objects =
            format!(r#"<objectgroup name="Collision"><object {object}</object></objectgroup>"#);
        let text = map((4, 2), &[&tileset(&[]), &packed(&[1; 8], ""), &objects]);
        assert_reads(read(text, &plot()), wanted, note);
    }
}

#[test]
fn each_encoding_is_read_and_must_hold_the_layers_tiles() {
    let outside = r#"<tileset firstgid="1" source="../sets/ground.tsx"/>"#;
    for compression in ["", "zlib", "gzip"] {
        let with =
            |tiles: &[u32]| read(map((3, 1), &[outside, &packed(tiles, compression)]), &plot());
        assert_reads(with(&[1, 0, 7]), ".#.", "ground.tsx");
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

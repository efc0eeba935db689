//! What stands on a farm, and what it becomes in the plot.

use super::*;
use gridwright::farm::Rules;
use gridwright::formats::Expected;

fn objects() -> String {
    let nozzle = fields(&[("heldObject", &thing("Pressure Nozzle", "915"))]);
    let enricher = fields(&[("heldObject", &thing("Enricher", "913"))]);
    let plain = [
        thing("Sprinkler", "599"),
        thing("Quality Sprinkler", "621"),
        thing("Iridium Sprinkler", "645") + &enricher,
        thing("Iridium Sprinkler", "645") + &nozzle,
        thing("Sprinkler", "599") + &nozzle,
        thing("Quality Sprinkler", "621") + &nozzle,
        thing("Scarecrow", "B8"),
        thing("Rarecrow", "B138"),
        thing("Deluxe Scarecrow", "B167"),
        thing("Keg", "B12"),
        thing("Joja Cola", "167"),
        thing("A mod's", "645") + "<itemId>Mod.Lamp</itemId>",
        thing("Weeds", "784"),
        thing("GreenRainWeeds3", "3"),
        thing("Stone", "450"),
        thing("Twig", "294"),
        thing("Leek", "20") + "<isSpawnedObject>true</isSpawnedObject>",
    ];
    let mut all: Vec<_> = plain.iter().zip(10..).map(|(inside, x)| object(x, 30, inside)).collect();
    all.push(typed(27, 30, "Fence", &(thing("Stone", "0") + "<isGate>false</isGate>")));
    all.push(typed(28, 30, "Fence", "<isGate>true</isGate>"));
    all.push(typed(29, 30, "Torch", &thing("Torch", "93")));
    all.push(typed(30, 30, "Torch", &thing("Campfire", "B146")));
    list("objects", &all)
}

#[test]
fn objects_are_items_obstacles_or_litter() {
    let input = farm(&[objects()]);
    assert_eq!(tiles(&input.grid, (9, 30), (23, 1)), ".SQINQICCD###.....#==#.");
    let notes = input.notes.join("\n");
    assert!(notes.contains("cleared (5 tiles)") && notes.contains("2 small sprinklers"), "{notes}");
}

#[test]
fn every_way_of_writing_a_save_gives_the_same_plot() {
    let features = list("terrainFeatures", &[feature(10, 31, "Flooring", 0)]);
    let plain = save(&[location("Farm", &(objects() + &features))], "");
    let wanted = read(&plain, &plot()).unwrap();
    let utf16 = plain.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        plain
            .replace("xsi:type", r#"xmlns:p3="http://www.w3.org/2001/XMLSchema-instance" p3:type"#),
        plain
            .replace("<parentSheetIndex>", "<itemId>")
            .replace("</parentSheetIndex>", "</itemId>")
            .replace("<itemId>645</itemId><bigCraftable>false</bigCraftable><itemId>", "<itemId>"),
        plain.replace('>', ">\r\n\t"),
        plain.replace(
            "</SaveGame>",
            "<whichFarm>0</whichFarm><gameVersion>1.6.15</gameVersion></SaveGame>",
        ),
        plain.replace("<name>Keg", "<name>K&amp;g&#x4E2D;").replace('\u{feff}', ""),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let input = read(bytes, &plot()).unwrap();
        assert_eq!((&input.grid, &input.notes), (&wanted.grid, &wanted.notes));
    }
}

#[test]
fn plants_paths_and_large_things_keep_their_tiles() {
    let classes = [
        ("Flooring", 0),
        ("Grass", 0),
        ("HoeDirt", 0),
        ("Tree", 0),
        ("Tree", 1),
        ("Bush", 0),
        ("FruitTree", 4),
    ];
    let mut features: Vec<_> =
        classes.iter().zip(10..).map(|(&(class, stage), x)| feature(x, 30, class, stage)).collect();
    features.push(feature(19, 31, "FruitTree", 1));
    let clump = |x, class| {
        let inside = fields(&[("width", &2), ("height", &2), ("tile", &point(x, 32))]);
        format!("<ResourceClump{class}>{inside}</ResourceClump>")
    };
    let bush = fields(&[("tilePosition", &point(10, 35)), ("size", &2)]);
    let piece = |x: i32, kind: u8| {
        let bounds = point(x * 64, 35 * 64) + &fields(&[("Width", &128), ("Height", &64)]);
        fields(&[("Furniture", &fields(&[("boundingBox", &bounds), ("furniture_type", &kind)]))])
    };
    let input = farm(&[
        list("terrainFeatures", &features),
        list("resourceClumps", &[clump(10, ""), clump(13, r#" xsi:type="GiantCrop""#)]),
        list("largeTerrainFeatures", &[fields(&[("LargeTerrainFeature", &bush)])]),
        list("furniture", &[piece(14, 1), piece(17, 12)]),
    ]);
    let wanted =
        ["_...###.===", "........=#=", "##......===", "##.........", "...........", "###.##.==.."];
    assert_eq!(tiles(&input.grid, (10, 30), (11, 6)), wanted.join("/"));
}

#[test]
fn buildings_stand_where_the_save_says_and_their_doors_stay_clear() {
    let old = farm(&[]).grid;
    assert_eq!(tiles(&old, (58, 15), (12, 3)), "_#####@###__/_####===###_/______=_____");
    let barn = building("Big Barn", (10, 30), (7, 4), [(1, 3), (4, 3)]);
    let house = building("Farmhouse", (20, 29), (9, 5), [(5, 2), (-1, -1)]);
    let greenhouse = building("Greenhouse", (50, 40), (7, 6), [(3, 5), (-1, -1)]);
    let hut = building("Junimo Hut", (10, 40), (3, 2), [(-1, -1); 2]);
    let new = farm(&[list("buildings", &[barn, house, greenhouse, hut])]).grid;
    assert_eq!(tiles(&new, (10, 41), (3, 2)), "JJJ/.+.");
    let wanted = ["#######...#####@###..", "#######...####===###.", ".=..==.........=....."];
    assert_eq!(tiles(&new, (10, 32), (21, 3)), wanted.join("/"));
    assert_eq!((count(&new, b"@"), tiles(&new, (64, 14), (1, 2))), (1, "_/_".to_owned()));
    assert_eq!([&old, &new].map(|grid| tiles(grid, (25, 11), (4, 1))), ["####", "..__"]);
}

#[test]
fn hoed_ground_is_soil_and_what_is_walled_in_is_not() {
    let pen = |left: i32, gate: bool| {
        let ring =
            (0..4).flat_map(|x| (0..3).map(move |y| (x, y))).filter(|&(x, y)| y != 1 || x % 3 == 0);
        let fence = move |(x, y)| {
            typed(left + x, 30 + y, "Fence", &fields(&[("isGate", &(gate && (x, y) == (0, 1)))]))
        };
        ring.map(fence)
    };
    let fences: Vec<_> = pen(10, false).chain(pen(15, true)).collect();
    let hoed = [(11, 31), (76, 31), (28, 16)].map(|(x, y)| feature(x, y, "HoeDirt", 0));
    let lists = [list("objects", &fences), list("terrainFeatures", &hoed)];
    let floor = Expected::Ground(crate::arrange::rules("machines"));
    let floor = read(save(&[location("Farm", &lists.concat())], ""), &floor).unwrap().grid;
    assert_eq!(tiles(&floor, (10, 31), (9, 1)), "####.=..#");
    let input = farm(&lists);
    assert_eq!(tiles(&input.grid, (10, 31), (9, 1)), "#.##.=..#");
    assert_eq!(
        [(76, 31), (76, 32), (28, 16)].map(|tile| tiles(&input.grid, tile, (1, 1))),
        [".", "_", "+"]
    );
    assert!(
        input.notes.concat().contains("walked to counts as blocked (1 tile)"),
        "{:?}",
        input.notes
    );
}

#[test]
fn other_locations_have_no_crows_and_the_ground_under_items_is_kept() {
    let things = [
        object(3, 10, &thing("Sprinkler", "599")),
        object(4, 10, &thing("Sprinkler", "599")),
        object(5, 10, &thing("Scarecrow", "B8")),
    ];
    let island = list("objects", &[object(80, 50, &thing("Iridium Sprinkler", "645"))]);
    let locations =
        [location("Greenhouse", &list("objects", &things)), location("IslandWest", &island)];
    let save = save(&locations, "<whichFarm>SomeMod.Farm</whichFarm>");
    let input = read_at(&save, "Greenhouse").unwrap();
    assert_eq!(tiles(&input.grid, (2, 10), (5, 1)), "_SS#.");
    assert_eq!(tiles(&input.survey().beneath.unwrap(), (2, 10), (5, 1)), "__.#.");
    let grid = read_at(&save, "ginger-island").unwrap().grid;
    assert_eq!([(80, 50), (77, 40)].map(|tile| tiles(&grid, tile, (1, 1))), ["I", "@"]);
}

#[test]
fn under_a_users_own_rules_built_items_go_by_name() {
    let item = |name, symbol| {
        format!("[[item]]\nname='{name}'\nsymbol='{symbol}'\nneed='a'\nreach='plus'\n")
    };
    let rules = Rules::from_toml(&(item("sprinkler", 'Z') + &item("lamp", 'Q'))).unwrap();
    let input = read(save(&[location("Farm", &objects())], ""), &Expected::Plot(rules)).unwrap();
    assert_eq!(tiles(&input.grid, (10, 30), (3, 1)), "Z##");
    assert!(input.notes.concat().contains("count as blocked (8 tiles)"), "{:?}", input.notes);
}

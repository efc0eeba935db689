//! The built-in places.

use super::{count, location, plot, read, save, tiles};
use gridwright::formats::stardew::Location;

fn place(name: &str) -> Location {
    name.parse().unwrap()
}

#[test]
fn each_farm_has_the_games_size_and_its_door_at_the_games_tile() {
    let usual = ((80, 65), (64, 15));
    let farms = [
        ("0", "standard", usual),
        ("1", "riverland", usual),
        ("2", "forest", usual),
        ("3", "hill-top", usual),
        ("4", "wilderness", usual),
        ("5", "four-corners", ((80, 80), (64, 15))),
        ("6", "beach", ((110, 110), (64, 15))),
        ("MeadowlandsFarm", "meadowlands", ((100, 75), (81, 19))),
    ];
    for (which, name, (size, (x, y))) in farms {
        let grid = place(name).plot().unwrap().grid;
        assert_eq!((grid.cols(), grid.rows()), size, "{name}");
        assert_eq!(tiles(&grid, (x - 1, y - 1), (3, 3)), "###/#@#/===", "{name}");
        assert_eq!(count(&grid, b"@"), 1, "{name}");
        let empty = save(&[location("Farm", "")], &format!("<whichFarm>{which}</whichFarm>"));
        let saved = read(empty, &plot()).unwrap();
        assert_eq!(
            saved.notes,
            [format!("read as a Stardew Valley save: {}", place(name).title())]
        );
        assert_eq!(tiles(&saved.grid, (0, 20), (size.0, 40)), tiles(&grid, (0, 20), (size.0, 40)));
    }
}

#[test]
fn exits_are_paths() {
    let grid = place("standard").plot().unwrap().grid;
    for (corner, size, wanted) in [
        ((40, 0), (2, 1), "=="),
        ((40, 64), (2, 1), "=="),
        ((79, 15), (1, 4), "=/=/=/="),
        ((34, 5), (1, 1), "="),
        ((23, 16), (10, 2), ".____=___./..._____.."),
    ] {
        assert_eq!(tiles(&grid, corner, size), wanted, "{corner:?}");
    }
}

#[test]
fn the_beach_farm_has_one_patch_of_soil_in_its_sand() {
    let grid = place("beach").plot().unwrap().grid;
    assert_eq!(tiles(&grid, (25, 50), (20, 10)), vec![".".repeat(20); 10].join("/"));
    assert!(count(&grid, b":") > 2000);
}

#[test]
fn rooms_have_their_floors_and_only_the_greenhouse_has_soil() {
    for (name, floor, corner, size) in [
        ("shed", 11 * 9, (1, 4), (11, 9)),
        ("big-shed", 17 * 12, (1, 4), (17, 12)),
        ("cellar", 189, (1, 8), (18, 7)),
    ] {
        let grid = place(name).floor().grid;
        assert_eq!(count(&grid, b"."), floor, "{name}");
        assert_eq!(count(&grid, b".#@"), grid.values().len(), "{name}");
        assert!(!tiles(&grid, corner, size).contains('#'), "{name}");
        assert!(place(name).plot().unwrap_err().to_string().contains("no soil"));
    }
    assert_eq!(tiles(&place("shed").floor().grid, (1, 13), (11, 1)), "#####@#####");
    let greenhouse = place("greenhouse").plot().unwrap().grid;
    assert_eq!(count(&greenhouse, b"."), 120);
    assert_eq!(tiles(&greenhouse, (3, 9), (2, 2)), "__/_.");
}

#[test]
fn names_are_taken_as_players_type_them() {
    for (typed, name) in [
        ("Four Corners", "four-corners"),
        ("hilltop", "hill-top"),
        ("Standard Farm", "standard"),
        ("IslandWest", "ginger-island"),
        ("BIG_SHED", "big-shed"),
    ] {
        assert_eq!(place(typed).name(), name);
    }
    assert!(Location::all().iter().all(|location| place(location.name()) == *location));
    let error = "quarry".parse::<Location>().unwrap_err().to_string();
    assert!(error.contains("meadowlands") && error.contains(".tmx"), "{error}");
}

//! What a save says that the player owns, and the items that are offered for it.

use super::*;
use gridwright::formats::ReadOptions;
use gridwright::task::Settings;
use serde_json::{Value, json};

/// The offered items as they would be typed, and the notes.
fn offer(mut settings: Value, read: impl Fn(&mut Settings) -> Input) -> (String, String) {
    settings["job"] = "farm".into();
    let mut settings = serde_json::from_value(settings).unwrap();
    let note = read(&mut settings).notes.join("\n");
    let Settings::Farm(farm) = settings else { unreachable!() };
    (farm.item.join(" "), note)
}

fn offer_at(save: &str, location: &str, settings: Value) -> (String, String) {
    let mut how = ReadOptions::default();
    how.location = Some(location.into());
    offer(settings, |settings| settings.read(save.as_bytes(), None, how.clone()).unwrap())
}

#[test]
fn the_stock_is_what_is_built_here_plus_what_any_chest_or_the_backpack_holds() {
    // Each place holds another power of two, so the sum tells which were counted.
    let quality = |name, count| slots(name, &[("Object", "621", count)]);
    let chest =
        |count| typed(10, 10, "Chest", &(thing("Chest", "B130") + &quality("items", count)));
    let built = || object(11, 11, &thing("", "621"));
    let farmhand = list("farmhand", &[quality("items", 256)]);
    let cabin = list("indoors", &[list("objects", &[chest(4)]), farmhand]);
    let size = fields(&[("tileX", &30), ("tileY", &30), ("tilesWide", &5), ("tilesHigh", &3)]);
    let locations = [
        location(
            "Farm",
            &(list("objects", &[built(), chest(2)])
                + &list("buildings", &[list("Building", &[size, cabin])])),
        ),
        location("FarmHouse", &list("fridge", &[quality("items", 8)])),
        location("Greenhouse", &list("objects", &[built(), object(12, 11, &thing("", "599"))])),
    ];
    let shared = list("item", &[list("value", &[quality("ArrayOfItem", 64)])]);
    let rest = [
        backpack(&[
            ("Object", "621", 16),
            ("Furniture", "621", 512),
            ("Object", "B8", 3),
            ("Wallpaper", "8", 1),
        ]),
        quality("junimoChest", 32),
        list("farmhands", &[list("Farmer", &[quality("items", 128)])]),
        list("globalInventories", &[shared]),
    ];
    let save = save(&locations, &rest.concat());
    let (items, note) = offer_at(&save, "farm", json!({}));
    assert_eq!(items, "quality-sprinkler:511 scarecrow:3");
    assert!(note.contains("511 quality-sprinkler (1 built, 510 spare)"), "{note}");
    assert_eq!(offer_at(&save, "greenhouse", json!({})).0, "sprinkler:1 quality-sprinkler:511");
    let replan = offer_at(&save, "farm", json!({"replan": true}));
    assert_eq!(replan.0, "quality-sprinkler:510 scarecrow:3", "a replan adds what is built");
    let crafting = offer_at(&save, "farm", json!({"have": ["iron-bar:5", "copper-bar:5"]}));
    assert_eq!(crafting.0, "quality-sprinkler:511 scarecrow:3 sprinkler:0");
}

#[test]
fn whatever_the_player_lacks_there_is_a_plan_with_the_games_items() {
    let (sprinkler, scarecrow) = (("Object", "645", 3), ("Object", "B167", 2));
    let nozzles = |count| ("Object", "915", count);
    for (owned, place, items, note) in [
        (vec![], "farm", "sprinkler:0", "water by hand"),
        (vec![scarecrow], "farm", "sprinkler:0 deluxe-scarecrow:2", "water by hand"),
        (vec![sprinkler], "farm", "iridium-sprinkler:3", "not guarded"),
        (vec![scarecrow], "greenhouse", "sprinkler:0", "water by hand"),
        (
            vec![sprinkler, nozzles(1)],
            "greenhouse",
            "iridium-sprinkler:2 iridium-nozzle:1",
            "1 spare",
        ),
        (vec![sprinkler, nozzles(5)], "greenhouse", "iridium-nozzle:3", "left out (2)"),
    ] {
        let save = save(&[location("Farm", ""), location("Greenhouse", "")], &backpack(&owned));
        let found = offer_at(&save, place, json!({}));
        assert!(found.0 == items && found.1.contains(note), "{owned:?}: {found:?}");
    }
    let [scarce, plenty] = ["wood:49", "wood:50"]
        .map(|wood| json!({"have": [wood, "coal:1", "fiber:20", "iron-bar:1", "copper-bar:1"]}));
    for (name, settings, items) in [
        ("forest", json!({}), "iridium-sprinkler scarecrow"),
        ("ginger-island", json!({}), "iridium-sprinkler"),
        ("forest", json!({"have": ["iron-bar:5", "copper-bar:5"]}), "sprinkler:0"),
        ("greenhouse", json!({"trellis": true}), ""),
        ("forest", scarce.clone(), "sprinkler:0"),
        ("greenhouse", plenty.clone(), "sprinkler:0"),
        ("forest", plenty, "sprinkler:0 scarecrow:0"),
    ] {
        assert_eq!(offer(settings, |settings| settings.place(name).unwrap()).0, items);
    }
}

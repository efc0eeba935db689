//! From a save or a place to an answer, through the command.

use crate::support::{run, run_in};
use serde_json::Value;

const SAVE: &str = "examples/Sample_123456789";

/// The answer after a fixed amount of work.
fn answer(command: &str) -> Value {
    let words = command.split(' ').chain(["--json", "--threads", "1", "--time-limit", "0"]);
    let ran = run(&words.collect::<Vec<_>>(), "");
    assert_eq!(ran.code, 0, "{ran:?}");
    serde_json::from_str(&ran.stdout).unwrap()
}

/// The symbols of a row of an answer, from one column on.
fn row(answer: &Value, y: usize, x: usize) -> &str {
    &answer["grid"][y].as_str().unwrap()[x..]
}

#[test]
fn pieces_are_arranged_in_places_and_among_what_a_save_holds() {
    let keg = "arrange --preset machines --place shed --work-limit 1";
    assert_eq!(row(&answer(keg), 13, 0), "######@######");
    let trellis =
        answer(&format!("arrange --preset trellis {SAVE} --location greenhouse --work-limit 1"));
    assert_eq!(row(&trellis, 9, 0), "##____#____________#");
}

#[test]
fn a_save_gives_a_farm_near_home_in_the_games_coordinates() {
    let farm = answer(&format!("farm {SAVE} --work-limit 1"));
    let items = farm["items"].as_array().unwrap();
    assert!(items.iter().all(|item| item["x"] == item["col"] && item["y"] == item["row"]));
    assert!(items.iter().any(|item| item["built"] == true) && farm["objective"] != 0);
    assert_eq!(farm["goals"][4]["name"], "distance");
    let replan = answer(&format!("farm {SAVE} --replan --work-limit 1"));
    assert_eq!(replan["goals"][3]["name"], "moved");
    assert!(replan["items"].as_array().unwrap().len() <= items.len(), "no item is counted twice");
}

#[test]
fn the_greenhouse_holds_93_trellis_crops() {
    let farm = answer("farm --place greenhouse --trellis --work-limit 150000000");
    assert_eq!(farm["objective"], 93);
}

#[test]
fn the_advice_ends_in_a_command_that_makes_its_plan() {
    let bars = super::backpack(&[("Object", "334", 2), ("Object", "335", 3)]);
    let (folder, name) = (tempfile::tempdir().unwrap(), "my $save");
    std::fs::write(
        folder.path().join(name),
        super::save(&[super::location("Greenhouse", "")], &bars),
    )
    .unwrap();
    let args = ["farm", name, "--location", "greenhouse", "--work-limit", "1e7"];
    let said = run_in(folder.path(), &args, "").stderr;
    assert!(said.contains("would craft 2 sprinkler, for 8 more crops"), "{said}");
    let command = said.lines().find_map(|line| line.strip_prefix("plan that with: gridwright "));
    let words = shlex::split(command.unwrap()).unwrap();
    let said =
        run_in(folder.path(), &words.iter().map(String::as_str).collect::<Vec<_>>(), "").stderr;
    assert!(said.lines().last().unwrap().starts_with("8 crops"), "{said}");
}

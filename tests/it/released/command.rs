//! The released flags, exit codes and JSON keys keep their meaning.

use super::{answer, run, saved};
use serde_json::{Value, json};

/// A mask of 4×6 pixels, whose upper left 2×2 are dark.
fn scaled_mask() -> Vec<u8> {
    let pixels: Vec<u8> = (0..24).map(|at| if at < 12 && at % 6 < 2 { 0 } else { 255 }).collect();
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, 6, 4).write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

#[test]
fn flags_give_the_same_optimum() {
    let limits = "--time-limit 0 --memory-limit 500MB --threads 2 --seed 7 --quiet";
    for (line, stdin, optimum) in [
        ("farm --size 3x4", "", Some(8)),
        ("farm --size 5x5 --reach king", "", Some(21)),
        ("farm --size 3x4 --reach reach.txt", "", Some(8)),
        ("farm plot.txt --item water:2", "", Some(12)),
        ("farm plot.txt --item sprinkler:1 --item iridium-nozzle:1", "", Some(32)),
        ("farm plot.txt --item quality-sprinkler --item deluxe-scarecrow", "", Some(30)),
        ("farm farm.schem --layer 1 --item water:0", "", Some(27)),
        ("farm - --invert", "###.\n", Some(2)),
        ("unmatch -", "AAB\nAAB\nBBA\n", Some(0)),
        ("unmatch - --squares", "AAB\nAAB\nBBA\n", Some(1)),
        ("unmatch -", "A..\n.A.\n..A\nB..\n", Some(0)),
        ("unmatch - --diagonals", "A..\n.A.\n..A\nB..\n", Some(1)),
        ("unmatch - --run 2", "AAB\nAAB\nBBA\n", Some(4)),
        ("unmatch - --tokens ABC", "AA?BB\n", Some(0)),
        ("unmatch - --keep-counts", "AAAB\n", Some(2)),
        ("unmatch - --playable", "ABAB\n", Some(1)),
        ("unmatch board.txt --locked locked.txt", "", None),
        ("paint picture.txt", "", Some(8)),
        ("paint - --brush plus --centers anywhere", "*.\n..\n", Some(1)),
        ("paint - --brush plus --centers inside", "*.\n..\n", None),
        ("paint - --invert --brush square:1", "*.\n..\n", Some(3)),
        ("paint - --brush ring --brush knight --brush diamond:3 --brush disc:3", "***\n", Some(1)),
    ] {
        let answer = answer(&format!("{line} {limits}"), stdin);
        let status = if optimum.is_some() { "optimal" } else { "infeasible" };
        assert_eq!(
            json!([answer["status"], answer["objective"]]),
            json!([status, optimum]),
            "{line}"
        );
    }
}

#[test]
fn flags_name_the_files_to_read_and_write() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mask.png"), scaled_mask()).unwrap();
    let line = "farm mask.png --cell-size 2 --item water:0 -q -o short.txt --output long.csv";
    let ran = crate::support::run_in(folder.path(), &line.split(' ').collect::<Vec<_>>(), "");
    assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (0, "#..\n...\n", ""));
    let written = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!([written("short.txt"), written("long.csv")], ["#..\n...\n", "#,.,.\n.,.,.\n"]);
}

#[test]
fn each_command_still_has_each_flag() {
    let limits = "--time-limit --memory-limit --threads --seed";
    let job =
        format!("{limits} --check --json -q --quiet -o --output --invert --cell-size --layer");
    for (command, flags) in [
        ("", "-h --help -V --version".into()),
        ("farm", format!("{job} --size --item --reach --rules")),
        ("unmatch", format!("{job} --run --diagonals --squares --tokens --locked")),
        ("unmatch", "--keep-counts --playable".into()),
        ("paint", format!("{job} --brush --centers --decide")),
        ("contest solve", format!("{limits} --brush --centers -q --quiet")),
        ("contest check", format!("{limits} --brush --centers --icpc")),
        ("contest validate", "--icpc".into()),
        ("contest generate", "--brush --centers --seed --kind".into()),
    ] {
        let help = run(&format!("{command} --help"), "").stdout;
        let options = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
        let listed: Vec<&str> = options.flat_map(|line| line.split([' ', ',']).take(3)).collect();
        for flag in flags.split(' ') {
            assert!(listed.contains(&flag), "`{command}` has lost {flag}");
        }
    }
}

#[test]
fn exit_codes() {
    let large = ("*".repeat(1024) + "\n").repeat(1024);
    for (line, stdin, code) in [
        ("farm plot.txt", "", 0),
        ("paint picture.txt --decide", "", 0),
        ("completions bash", "", 0),
        ("unmatch - --keep-counts", "AAAAAAB\n", 1),
        ("paint picture.txt --decide --brush king", "", 1),
        ("farm plot.txt --item water:1 --check farm.txt", "", 1),
        ("unmatch board.txt --check board.txt", "", 1),
        ("paint picture.txt --check -", "plus 1 1\n", 1),
        ("farm -", "..\n...\n..\n", 2),
        ("farm missing.txt", "", 2),
        ("farm plot.txt --no-such-flag", "", 2),
        ("paint - --decide --time-limit 0.000001", &large, 3),
        ("contest solve ocherk --centers inside", "2 2\n*.\n..\n", 0),
        ("contest generate mite --seed 1 --kind greedy-trap", "", 0),
        ("contest check ocherk ocherk.in ocherk.out ocherk.out", "", 0),
        ("contest check ocherk ocherk.in ocherk.out --brush king", "", 1),
        ("contest check ocherk ocherk.in mite.out", "", 2),
        ("contest check ocherk mite.in ocherk.out", "", 3),
        ("contest validate mite", &saved("mite.in"), 0),
        ("contest validate mite", "1 1\n", 3),
        ("contest validate mite --icpc", &saved("mite.in"), 42),
        ("contest validate mite --icpc", "1 1\n", 43),
    ] {
        let ran = run(line, stdin);
        assert_eq!(ran.code, code, "{line}: {}", ran.stderr);
    }
}

/// Whether `new` has each key of `old`, with a value of the same type. A list's first entry stands
/// for all, as layouts that tie differ in the rest.
fn has_shape(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| has_shape(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => match (new.first(), old.first()) {
            (Some(new), Some(old)) => has_shape(new, old),
            (new, old) => new == old,
        },
        _ => std::mem::discriminant(new) == std::mem::discriminant(old),
    }
}

#[test]
fn json_has_the_same_keys_and_results() {
    for (file, line) in [
        ("farm.json", "farm plot.txt"),
        ("own.json", "farm plot.txt --rules rules.toml"),
        ("unmatch.json", "unmatch board.txt --playable"),
        ("paint.json", "paint picture.txt --brush plus --brush square:2"),
        ("unreachable.json", "paint picture.txt --brush king"),
    ] {
        let old: Value = serde_json::from_str(&saved(file)).unwrap();
        let new = answer(&format!("{line} --time-limit 0"), "");
        assert!(has_shape(&new, &old), "{file}: {new}");
        // The release said `proved` even where a later goal was open.
        let mut goals = new["goals"].as_array().into_iter().flatten();
        let is_open = goals.any(|goal| goal["bound"] != goal["value"]);
        assert_eq!(new["stop"], if is_open { json!("stalled") } else { old["stop"].clone() });
        for key in ["job", "status", "objective", "bound", "unreachable"] {
            assert!(old.get(key).is_none_or(|old| *old == new[key]), "{file}: {key}: {new}");
        }
    }
}

#[test]
fn json_counts_rows_and_columns_from_0() {
    let item = &answer("farm -", "###\n...\n")["items"][0];
    let item = json!([item["name"], item["row"], item["col"], item["built"]]);
    assert_eq!(item, json!(["water", 1, 1, false]));

    let swap = &answer("unmatch - --playable", "AABA\n")["move"];
    let swap = json!([swap[0]["row"], swap[0]["col"], swap[1]["row"], swap[1]["col"]]);
    assert_eq!(swap, json!([0, 2, 0, 3]));

    let stroke = &answer("paint -", "..*.\n.***\n..*.\n")["strokes"][0];
    assert_eq!(json!([stroke["brush"], stroke["row"], stroke["col"]]), json!(["plus", 1, 2]));
}

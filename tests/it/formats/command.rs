//! What the command does with files: `-o`, and refusals within a cap on memory.

use super::minecraft::{gzip, schem};
use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

const PLOT: &str = "...\n.#.\n...\n";

/// A folder that holds `plot.txt`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("plot.txt"), PLOT).unwrap();
    folder
}

fn farm(folder: &TempDir, args: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwright"));
    command.current_dir(folder).arg("farm").args(args).output().unwrap()
}

fn names(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Asserts exit code 2 and this message, with no answer before it.
#[track_caller]
fn assert_refused(output: &Output, message: &str) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(stderr.contains(message), "{message:?} is not in: {stderr}");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]), "{stderr}");
}

#[test]
fn every_output_is_written_and_nothing_else() {
    let folder = folder();
    fs::write(folder.path().join("a.txt"), "an older and longer answer").unwrap();
    let output = farm(&folder, &["plot.txt", "-o", "a.txt", "-o", "a.PNG", "-o", "a.schem"]);
    assert!(output.status.success());
    assert_eq!(names(&folder), ["a.PNG", "a.schem", "a.txt", "plot.txt"]);
    assert_eq!(fs::read(folder.path().join("a.txt")).unwrap(), output.stdout);
}

#[test]
fn a_bad_target_is_refused_before_the_solve() {
    let folder = folder();
    fs::create_dir(folder.path().join("folder.txt")).unwrap();
    fs::hard_link(folder.path().join("plot.txt"), folder.path().join("link.txt")).unwrap();
    for (target, message) in [
        ("a.jpg", "a.jpg: the name does not say which format"),
        ("missing/a.txt", "its folder does not exist"),
        ("folder.txt", "no ordinary file"),
        ("./plot.txt", "never overwritten"),
        ("link.txt", "never overwritten"),
        ("a.schem", "can be built in Minecraft"),
    ] {
        let args = ["plot.txt", "--item", "sprinkler", "-o", "good.txt", "-o", target];
        assert_refused(&farm(&folder, &args), message);
    }
    assert_refused(&farm(&folder, &["--size", "1x20000", "-o", "a.png"]), "limit");
    assert_refused(
        &farm(&folder, &["--size", "3x3", "--check", "plot.txt", "-o", "link.txt", "--json"]),
        "never",
    );
    assert_eq!(names(&folder), ["folder.txt", "link.txt", "plot.txt"]);
    assert_eq!(fs::read_to_string(folder.path().join("plot.txt")).unwrap(), PLOT);
}

#[test]
fn an_unreadable_input_is_named() {
    assert_refused(&farm(&folder(), &["nothing.txt"]), "nothing.txt: there is no such file");
}

#[test]
fn a_maps_tileset_is_found_beside_it() {
    let folder = folder();
    let map = r#"<map width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="../art.tsx"/><layer><data encoding="csv">1,2</data></layer></map>"#;
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("maps/a.tmx"), map).unwrap();
    assert_refused(&farm(&folder, &["maps/a.tmx"]), "`../art.tsx`, which cannot be read");
    fs::write(folder.path().join("art.tsx"), r#"<tileset><tile id="1" type="water"/></tileset>"#)
        .unwrap();
    assert_eq!(farm(&folder, &["maps/a.tmx"]).stdout, b"X~\n");
}

/// Runs a shell script in which `$0` is the command.
#[cfg(target_os = "linux")]
fn shell(folder: &TempDir, script: &str) -> Output {
    let mut command = Command::new("sh");
    command.current_dir(folder).args(["-c", script, env!("CARGO_BIN_EXE_gridwright")]);
    command.output().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn redirected_input_is_never_overwritten() {
    assert_refused(&shell(&folder(), r#""$0" farm - -o plot.txt < plot.txt"#), "never overwritten");
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let folder = folder();
    fs::write(folder.path().join("a.png"), "old").unwrap();
    let output = shell(&folder, r#"ulimit -f 1; "$0" farm plot.txt -o a.png"#);
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(fs::read(folder.path().join("a.png")).unwrap(), b"old");
    assert_eq!(names(&folder), ["a.png", "plot.txt"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stdout_loses_no_file() {
    for flags in ["", "--json", "--check plot.txt"] {
        let folder = folder();
        let output = shell(&folder, &format!(r#""$0" farm plot.txt {flags} -o a.txt >/dev/full"#));
        assert_refused(&output, "could not be written");
        assert_eq!(fs::read_to_string(folder.path().join("a.txt")).unwrap().len(), PLOT.len());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_stays_one_even_if_it_dangles() {
    let folder = folder();
    let links = "mkdir in; ln -s in/b.txt a.txt; ln -s ../c.txt in/b.txt; ln -s loop.txt loop.txt";
    let output = shell(&folder, &format!(r#"{links}; "$0" farm plot.txt -o a.txt"#));
    assert!(output.status.success() && folder.path().join("a.txt").is_symlink());
    assert_eq!(fs::read(folder.path().join("c.txt")).unwrap(), output.stdout);
    assert_refused(&farm(&folder, &["plot.txt", "-o", "loop.txt"]), "cannot be written");
    let output = shell(&folder, r#"ln -s no/d.txt d.txt; "$0" farm plot.txt -o d.txt"#);
    assert_refused(&output, "its folder does not exist");
}

/// Its pixels alone are 14 MB.
#[cfg(target_os = "linux")]
#[test]
fn a_picture_is_never_held_whole() {
    let script = r#"ulimit -d 12000; "$0" farm --size 130x130 --threads 1 -o a.png"#;
    let output = shell(&folder(), script);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// A PNG that states this size, and holds no pixels.
#[cfg(target_os = "linux")]
fn hollow_png(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, side, side).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[]).unwrap();
    drop(writer);
    bytes
}

#[cfg(target_os = "linux")]
#[test]
fn claims_of_a_huge_size_are_refused_in_little_memory() {
    use fastnbt::{LongArray, Value, nbt};
    let litematic = |side: i32| {
        let region = nbt!({
            "Position": {"x": 0, "y": 0, "z": 0}, "Size": {"x": side, "y": side, "z": side},
            "BlockStatePalette": [{"Name": "minecraft:dirt"}],
            "BlockStates": Value::LongArray(LongArray::new(vec![0])),
        });
        gzip(&fastnbt::to_bytes(&nbt!({"Regions": {"a": region}})).unwrap())
    };
    let many_tags = [&b"\x0a\0\0\x09\0\0\x0a\0\x20\0\0"[..], &[0; 1 << 21], b"\0"].concat();
    let folder = folder();
    for (bytes, message) in [
        (b"100000 100000\n.".to_vec(), "over the limit"),
        (b"type octile\nheight 99999\nwidth 99999\nmap\n.".to_vec(), "over the limit"),
        ([",".repeat(100_000), "\n#,".repeat(100_000)].concat().into(), "over the limit"),
        (hollow_png(100_000), "over the limit"),
        (hollow_png(4096), "too short"),
        (schem([9999, 9999, 9999], &["dirt"]), "over the limit"),
        (schem([400, 400, 400], &["dirt"]), "size disagrees"),
        (litematic(i32::MIN), "over the limit"),
        (litematic(400), "size disagrees"),
        (gzip(&many_tags), "holds no blocks"),
        (gzip(&[0; 1 << 20]).repeat(257), "unpacks to over the limit"),
    ] {
        fs::write(folder.path().join("huge"), bytes).unwrap();
        assert_refused(&shell(&folder, r#"ulimit -v 100000; "$0" farm huge"#), message);
    }
    fs::File::create(folder.path().join("huge")).unwrap().set_len(1 << 31).unwrap();
    assert_refused(&shell(&folder, r#"ulimit -v 100000; "$0" farm huge"#), "over the limit");
}

//! The commands that the README and the manual show say what they are shown to say.

use crate::support::run;
use std::fs;
use std::path::Path;

/// What must match of a last line. Times differ between runs, and so do layouts that tie.
fn gist(line: &str) -> (Vec<&str>, [bool; 2]) {
    let opening = line.split([' ', ',', ':']).take(2).collect();
    (opening, ["optimal", "impossible"].map(|verdict| line.contains(verdict)))
}

#[test]
fn shown_commands_end_as_shown() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root.into(), root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        for shown in text.split("\n$ gridwright ").skip(1) {
            let mut lines = shown.lines().take_while(|line| !line.starts_with(['`', '$']));
            let args: Vec<&str> = lines.next().unwrap().split_whitespace().collect();
            let ran = run(&args, "");
            let place = format!("{}: {args:?}: {ran:?}", page.display());
            assert!(ran.code <= 1, "{place}");
            let (output, shown): (_, Vec<&str>) = (ran.stdout + &ran.stderr, lines.collect());
            assert!(shown.is_empty() || output.lines().count() == shown.len(), "{place}");
            // With no summary, the last line is part of a layout, which may be any that ties.
            if !ran.stderr.is_empty() && !shown.is_empty() {
                assert_eq!(
                    output.lines().last().map(gist),
                    shown.last().copied().map(gist),
                    "{place}"
                );
            }
            commands += 1;
        }
    }
    assert!(commands >= 10, "the manual's commands were not found");
}

//! What release 0.1.0 promised of its command, and of the files that it saved. A change that fails
//! one of these tests breaks users: add to them, and leave what stands.

mod command;
mod examples;
mod files;

use crate::support::{Ran, run_in};
use serde_json::Value;
use std::path::{Path, PathBuf};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/released/saved")
}

fn saved(name: &str) -> String {
    std::fs::read_to_string(folder().join(name)).unwrap()
}

/// Runs a command line beside the saved files.
fn run(line: &str, stdin: &str) -> Ran {
    run_in(&folder(), &line.split_whitespace().collect::<Vec<_>>(), stdin)
}

/// What a command line prints with `--json`.
fn answer(line: &str, stdin: &str) -> Value {
    let ran = run(&format!("{line} --json"), stdin);
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{line}: {ran:?}"))
}

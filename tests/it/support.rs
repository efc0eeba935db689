//! What the tests of several areas need.

use gridwright::{Grid, Options};

/// A grid from its rows.
pub fn grid(rows: &[&str]) -> Grid {
    Grid::from_values(rows.len(), rows[0].len(), rows.concat().into()).expect("equal rows")
}

/// Options that run to a proof, the same way on any machine.
pub fn to_proof() -> Options {
    Options::default().time_limit(None).threads(1)
}

/// What the command did.
#[cfg(feature = "cli")]
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the command from the repository's root.
#[cfg(feature = "cli")]
pub fn run(args: &[&str], stdin: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_gridwright"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("CLICOLOR_FORCE");
    let output = command.args(args).write_stdin(stdin).output().expect("the command starts");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let code = output.status.code().expect("no signal ends the command");
    Ran { code, stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

//! The flags that every job takes, and the steps that they govern.

use crate::files::Files;
use crate::limits::Limits;
use crate::print;
use std::fmt::Display;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Common {
    /// Score your own answer, compare it with the best found, and keep the better
    #[arg(long, value_name = "ANSWER")]
    pub check: Option<PathBuf>,
    /// Print the answer as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Print no summary, notes or progress
    #[arg(long, short)]
    pub quiet: bool,
    /// Print which method found and proved what, and at what cost
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub limits: Limits,
}

impl Common {
    /// Writes a summary or a note to stderr, unless `--quiet` was given.
    pub fn say(&self, line: impl Display) {
        if !self.quiet {
            print::aside(line);
        }
    }
}

//! The flags that every job takes, and the steps that they govern.

use crate::files::Files;
use crate::watch::Watch;
use crate::{print, values};
use gridwright::Options;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// About what the program holds before it has read anything.
const PROGRAM_BYTES: usize = 6 << 20;

#[derive(clap::Args)]
pub struct Common {
    /// Score your own answer, and compare it with the best
    #[arg(long, value_name = "ANSWER")]
    pub check: Option<PathBuf>,
    /// Print the answer as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Print no summary, notes or progress
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    limits: Limits,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Time for the whole run, or 0 for no limit; a proof ends it sooner
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Duration,
    /// Memory for the run, such as 500MB; near it, proof gives way to search
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = values::bytes)]
    memory_limit: usize,
    /// Threads to work on [default: one per core]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    threads: Option<NonZeroUsize>,
    /// Seed of every random decision
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Limits {
    /// The limits, with the clock running. Call it before reading anything.
    pub fn options(&self) -> Options {
        let Limits { time_limit, memory_limit, threads, seed } = *self;
        Options::default()
            .time_limit(Some(time_limit).filter(|limit| !limit.is_zero()))
            .memory_limit(memory_limit.saturating_sub(PROGRAM_BYTES))
            .threads(threads.map_or(0, usize::from))
            .seed(seed)
            .started()
    }
}

impl Common {
    /// See [`Limits::options`].
    pub fn options(&self) -> Options {
        self.limits.options()
    }

    /// Runs `solve` under a progress bar that counts `unit`, and lets Ctrl-C end it.
    pub fn watch<A>(
        &self,
        options: &Options,
        unit: &'static str,
        solve: impl FnOnce(&Options, &Watch) -> A,
    ) -> A {
        let watch = Watch::start(unit, self.limits.time_limit, !self.quiet);
        solve(&options.clone().stop_handle(watch.stop_handle()), &watch)
    }

    /// Writes a summary or a note to stderr, unless `--quiet` was given.
    pub fn say(&self, line: impl Display) {
        if !self.quiet {
            print::aside(line);
        }
    }
}

//! The `gridwright` command: it picks the subcommand, and turns its outcome into an exit code.

mod common;
mod contest;
mod farm;
mod files;
mod guess;
mod job;
mod outputs;
mod paint;
mod print;
mod shape;
mod unmatch;
mod values;
mod watch;

use clap::{CommandFactory, Parser, Subcommand};
use gridwright::{Error, Report, Status};
use std::process::ExitCode;

const AFTER_HELP: &str = "\
Try:
  gridwright farm --size 16x16

Exit codes:
  0  an answer
  1  the answer is no: impossible, or --check found a broken rule
  2  bad input or usage
  3  a limit came before any answer";

/// Finds the best layout on a grid, and proves it
#[derive(Parser)]
#[command(name = "gridwright", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Farm(farm::Args),
    Unmatch(unmatch::Args),
    Paint(paint::Args),
    Contest(contest::Args),
    /// Print a script that makes a shell complete gridwright's arguments
    Completions {
        /// The shell that will load it
        shell: clap_complete::Shell,
    },
}

/// How a subcommand ended, short of bad input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Answer = 0,
    No = 1,
    Limit = 3,
}

impl From<&Report> for Exit {
    fn from(report: &Report) -> Self {
        match report.status {
            Status::Optimal | Status::Feasible => Self::Answer,
            Status::Infeasible => Self::No,
            _ => Self::Limit,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        print::error(&error);
        ExitCode::from(2)
    })
}

fn run() -> Result<ExitCode, Error> {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            let misused = contest::misused_checker(&error);
            return misused.ok_or_else(|| guess::meant().unwrap_or_else(|| error.exit()));
        }
        Err(help) => help.exit(),
    };
    match cli.command {
        Command::Farm(args) => farm::run(&args).map(ExitCode::from),
        Command::Unmatch(args) => unmatch::run(&args).map(ExitCode::from),
        Command::Paint(args) => paint::run(&args).map(ExitCode::from),
        Command::Contest(args) => contest::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridwright", &mut script);
            print::bytes(&script).map(|()| ExitCode::SUCCESS)
        }
    }
}

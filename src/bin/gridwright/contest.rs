//! `gridwright contest`: solutions, checkers, validators and generators, as judges call them.

use crate::common::Limits;
use crate::paint::Brushes;
use crate::{files, guess, print};
use gridwright::Error;
use gridwright::contest::{Judgement, Problem, Verdict};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Cursor};
#[cfg(unix)]
use std::os::fd::AsFd as Descriptor;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Descriptor;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const ICPC_YES: u8 = 42;
const ICPC_NO: u8 = 43;
const TESTLIB_FAIL: u8 = 3;

const CHECK_USAGE: &str = "\
gridwright contest check [OPTIONS] <PROBLEM> <INPUT> <OUTPUT> [ANSWER [REPORT]]
       gridwright contest check [OPTIONS] <PROBLEM> --icpc <INPUT> <ANSWER> <FEEDBACK_DIR> < OUTPUT";

/// Solve, check, validate and generate the contest problems mite, errich and ocherk
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    tool: Tool,
}

#[derive(clap::Subcommand)]
enum Tool {
    /// Print a right output for an input of any size
    Solve {
        #[command(flatten)]
        problem: Named,
        /// The input [default: stdin]
        file: Option<PathBuf>,
        /// Print no notes
        #[arg(long, short)]
        quiet: bool,
        #[command(flatten)]
        limits: Limits,
    },
    /// Judge an output. Exits 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL
    #[command(override_usage = CHECK_USAGE)]
    Check(Checker),
    /// Check an input on stdin against the contest's format and limits. Exits 0 valid, 3 invalid
    Validate {
        #[arg(value_parser = PROBLEMS)]
        problem: String,
        /// Exit 42 for valid and 43 for invalid, as ICPC problem packages do
        #[arg(long)]
        icpc: bool,
    },
    /// Print a valid input
    #[command(after_help = kind_table())]
    Generate {
        #[command(flatten)]
        problem: Named,
        /// The same seed gives the same input
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// The kind of input [default: successive seeds take each in turn]
        #[arg(long)]
        kind: Option<String>,
    },
}

const PROBLEMS: [&str; 3] = ["mite", "errich", "ocherk"];

#[derive(clap::Args)]
struct Named {
    #[arg(value_parser = PROBLEMS)]
    problem: String,
    #[command(flatten)]
    brushes: Brushes,
}

#[derive(clap::Args)]
struct Checker {
    #[command(flatten)]
    problem: Named,
    /// The files, in the order shown above
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,
    /// Be the output validator of an ICPC problem package: exit 42 to accept and 43 to reject
    #[arg(long)]
    icpc: bool,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    match &args.tool {
        Tool::Solve { problem, file, quiet, limits } => {
            let options = limits.options();
            let solver = problem.get(*quiet)?;
            let (path, seekable) = match (file.as_deref(), as_file(io::stdin())) {
                (Some(path), _) if path.is_file() => (path, File::open(path).ok()),
                (None, Some(stdin)) => (Path::new("-"), Some(stdin)),
                (path, _) => {
                    let example = format!("contest generate {}", problem.problem);
                    (guess::input(path, "input", &example)?, None)
                }
            };
            let solution = match seekable {
                Some(file) => solver.solve(file, &options),
                None => solver.solve(Cursor::new(files::bytes(path)?), &options),
            };
            let solution = solution.map_err(|error| error.in_file(files::name(path)))?;
            // Rust's stdout would cut each piece at its last line end, and so misalign the next.
            let direct = as_file(io::stdout());
            print::stdout(|out| match direct {
                Some(file) => solution.write_to(file),
                None => solution.write_to(out),
            })?;
            solution.notes.iter().filter(|_| !quiet).for_each(print::aside);
        }
        Tool::Check(checker) => return Ok(checker.run()),
        Tool::Validate { problem, icpc } => {
            let outcome = problem.parse::<Problem>()?.validate(io::stdin().lock());
            let (valid, invalid) = if *icpc { (ICPC_YES, ICPC_NO) } else { (0, TESTLIB_FAIL) };
            let outcome = outcome.inspect_err(|error| print::aside(format_args!("FAIL {error}")));
            return Ok(ExitCode::from(if outcome.is_ok() { valid } else { invalid }));
        }
        Tool::Generate { problem, seed, kind } => {
            print::bytes(problem.get(false)?.generate(*seed, kind.as_deref())?.as_bytes())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Exit 2 would tell a judge that the contestant's output is malformed, so a checker that is
/// called wrongly must fail in its own way.
pub fn misused_checker(error: &clap::Error) -> Option<ExitCode> {
    std::env::args_os().skip(1).take(2).eq(["contest", "check"]).then(|| {
        print::aside(format_args!("FAIL {}", error.render().to_string().trim_end()));
        ExitCode::from(TESTLIB_FAIL)
    })
}

/// The file that a standard stream is redirected to, if it is. Such an input can be read twice,
/// and so need not be held in memory.
fn as_file(stream: impl Descriptor) -> Option<File> {
    #[cfg(unix)]
    let handle = stream.as_fd().try_clone_to_owned();
    #[cfg(windows)]
    let handle = stream.as_handle().try_clone_to_owned();
    handle.ok().map(File::from).filter(|file| file.metadata().is_ok_and(|about| about.is_file()))
}

fn kind_table() -> String {
    let line = |name: &str| {
        let problem: Problem = name.parse().ok()?;
        Some(format!("\n  {name:<8}{}", problem.kinds().join(", ")))
    };
    format!("Kinds:{}", PROBLEMS.into_iter().filter_map(line).collect::<String>())
}

impl Named {
    fn get(&self, quiet: bool) -> Result<Problem, Error> {
        match self.problem.parse()? {
            Problem::Ocherk(_) => self.brushes.rules(quiet).map(Problem::Ocherk),
            problem if self.brushes.is_default() => Ok(problem),
            _ => Err(Error::new("--brush and --centers are for ocherk", "leave them out")),
        }
    }
}

impl Checker {
    fn run(&self) -> ExitCode {
        let failure = |error: Error| Judgement::new(Verdict::Fail, error.to_string());
        let judgement = self.judge().unwrap_or_else(failure);
        print::aside(&judgement);
        ExitCode::from(match (judgement.verdict, self.icpc) {
            (Verdict::Accepted, true) => ICPC_YES,
            (Verdict::WrongAnswer | Verdict::WrongFormat, true) => ICPC_NO,
            (Verdict::Accepted, false) => 0,
            (Verdict::WrongAnswer, false) => 1,
            (Verdict::WrongFormat, false) => 2,
            _ => TESTLIB_FAIL,
        })
    }

    fn judge(&self) -> Result<Judgement, Error> {
        let options = self.limits.options();
        let paths: Vec<&Path> = self.files.iter().map(Path::new).collect();
        let (input, output, answer, report) = match (self.icpc, &paths[..]) {
            // A package's `validator_flags` follow, and mean nothing here.
            (true, &[input, answer, feedback, ..]) => {
                (input, Path::new("-"), Some(answer), Some(feedback.join("judgemessage.txt")))
            }
            (false, &[input, output, ref more @ ..]) if more.len() <= 2 => {
                (input, output, more.first().copied(), more.get(1).map(PathBuf::from))
            }
            (true, _) => return Err(wrong_count("INPUT ANSWER FEEDBACK_DIR")),
            (false, _) => return Err(wrong_count("INPUT OUTPUT [ANSWER [REPORT]]")),
        };
        // No notes, as a judge takes the first line on stderr for the verdict.
        let (problem, input) = (self.problem.get(true)?, files::bytes(input)?);
        let answer = answer.filter(|path| !path.as_os_str().is_empty()).map(files::bytes);
        let answer = answer.transpose()?;
        let judgement = match files::bytes(output) {
            Ok(output) => problem.check(&input, &output, answer.as_deref(), &options),
            // As in testlib: a program that wrote no file is at fault.
            Err(error) if !self.icpc && !output.exists() => {
                Judgement::new(Verdict::WrongFormat, error.to_string())
            }
            Err(error) => return Err(error),
        };
        if let Some(path) = report {
            fs::write(&path, format!("{judgement}\n")).map_err(|error| {
                Error::new(error.to_string(), "name a writable place").in_file(files::name(&path))
            })?;
        }
        Ok(judgement)
    }
}

fn wrong_count(files: &str) -> Error {
    Error::new("the number of files is wrong", format!("give {files}"))
}

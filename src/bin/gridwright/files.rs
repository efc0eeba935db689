//! The flags for files, reading them or stdin, and writing the files of `-o`.

use crate::print;
use gridwright::formats::{self, Expected, Format, Input, Output, ReadOptions, limits};
use gridwright::{Error, Grid, farm};
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use tempfile::NamedTempFile;

/// Every file that this run has read, none of which may be overwritten.
static INPUTS: Mutex<Vec<Handle>> = Mutex::new(Vec::new());
static IS_STDIN_READ: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
#[command(next_help_heading = "Files")]
pub struct Files {
    /// Also write the answer to a .txt, .csv, .tsv, .json, .png, .svg, .schem or .litematic file
    /// (repeatable)
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// Take light pixels, 0 and empty cells as blocked or ink, and the others as soil or blank
    #[arg(long)]
    invert: bool,
    /// Width of a cell, for a PNG that was scaled up
    #[arg(long, value_name = "PIXELS", value_parser = from_one)]
    cell_size: Option<NonZeroUsize>,
    /// Ground layer of Minecraft terrain, from 1 at the bottom [default: the one with most soil]
    #[arg(long, value_name = "Y", value_parser = from_one, allow_negative_numbers = true)]
    layer: Option<NonZeroUsize>,
}

fn from_one(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number; it counts from 1")
}

impl Files {
    /// How the flags say that the job's grid is to be taken.
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.invert, options.cell_size, options.layer) =
            (self.invert, self.cell_size, self.layer);
        options
    }

    /// Reads the job's grid.
    pub fn read(&self, path: &Path, expected: &Expected) -> Result<Input, Error> {
        read_with(path, expected, &self.options())
    }

    /// Checks that each file of `-o` can be written. Call it after all reading and before solving.
    /// `items` are a farm's kinds of item, and none for another job.
    pub fn outputs(&self, grid: &Grid, items: &[farm::Item]) -> Result<Outputs, Error> {
        let target = |path: &PathBuf| {
            let name = path.display().to_string();
            Target::new(path, &name, grid, items).map_err(|error| error.in_file(name))
        };
        self.output.iter().map(target).collect::<Result<_, _>>().map(Outputs)
    }
}

/// What messages call an input.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".to_owned() } else { path.display().to_string() }
}

/// All of a file, or of stdin for `-`.
pub fn bytes(path: &Path) -> Result<Vec<u8>, Error> {
    if path == Path::new("-") && IS_STDIN_READ.swap(true, Ordering::Relaxed) {
        return Err(Error::new("two inputs are to come from stdin", "put one of them in a file"));
    }
    load(path).map_err(|error| {
        let (fault, remedy) = match error.kind() {
            ErrorKind::NotFound => {
                ("there is no such file".to_owned(), "check the name and the folder")
            }
            ErrorKind::IsADirectory => ("this is a folder".to_owned(), "name a file in it"),
            ErrorKind::FileTooLarge => {
                let fault = format!("it is over the limit of {} MiB", limits::FILE_BYTES >> 20);
                (fault, "split the grid into smaller parts")
            }
            ErrorKind::OutOfMemory => {
                ("it does not fit in memory".to_owned(), "split the grid into smaller parts")
            }
            _ => (format!("it cannot be read: {error}"), "check the file and its permissions"),
        };
        Error::new(fault, remedy).in_file(name(path))
    })
}

fn load(path: &Path) -> io::Result<Vec<u8>> {
    let is_stdin = path == Path::new("-");
    let mut handle =
        if is_stdin { Handle::stdin().ok() } else { Some(Handle::from_file(File::open(path)?)?) };
    let length = handle.as_ref().and_then(|handle| handle.as_file().metadata().ok());
    let length = length.map_or(0, |metadata| metadata.len());
    if length > limits::FILE_BYTES as u64 {
        return Err(ErrorKind::FileTooLarge.into());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize)?;
    let most = limits::FILE_BYTES as u64 + 1;
    match &mut handle {
        Some(handle) if !is_stdin => handle.as_file_mut().take(most).read_to_end(&mut bytes)?,
        _ => io::stdin().lock().take(most).read_to_end(&mut bytes)?,
    };
    if bytes.len() > limits::FILE_BYTES {
        return Err(ErrorKind::FileTooLarge.into());
    }
    INPUTS.lock().expect("no holder panics").extend(handle);
    Ok(bytes)
}

pub fn read_with(path: &Path, expected: &Expected, options: &ReadOptions) -> Result<Input, Error> {
    formats::read(&bytes(path)?, Some(&name(path)), expected, options)
}

/// Reads a further grid, such as a mask or a shape, to which the flags do not apply.
pub fn read_plain(path: &Path, expected: &Expected) -> Result<Input, Error> {
    read_with(path, expected, &ReadOptions::default())
}

/// The files that the answer is to be written to.
pub struct Outputs(Vec<Target>);

impl Outputs {
    /// Writes every file that can be written, and reports the first that cannot.
    pub fn write(&self, output: Output) -> Result<(), Error> {
        let is_empty = matches!(output, Output::Unmatch(answer) if answer.board.is_none());
        let mut result = Ok(());
        for target in &self.0 {
            if is_empty && target.format != Format::Json {
                print::aside(format_args!("{}: not written, as there is no board", target.name));
            } else {
                result = result
                    .and(target.write(output).map_err(|e| unwritable(&e).in_file(&target.name)));
            }
        }
        result
    }
}

struct Target {
    name: String,
    /// With links followed, so that a link stays one.
    path: PathBuf,
    format: Format,
}

impl Target {
    fn new(path: &Path, name: &str, grid: &Grid, items: &[farm::Item]) -> Result<Self, Error> {
        let format = Format::of_file(name)?;
        format.admits(grid, items)?;
        let target = Self {
            name: name.to_owned(),
            path: fs::canonicalize(path).unwrap_or(path.into()),
            format,
        };
        match fs::metadata(path) {
            Ok(metadata) if !metadata.is_file() => {
                return Err(Error::new("this is no ordinary file", "choose another name"));
            }
            Ok(metadata) => {
                let inputs = INPUTS.lock().expect("no holder panics");
                if Handle::from_path(path).is_ok_and(|handle| inputs.contains(&handle)) {
                    return Err(Error::new(
                        "this is an input, and is never overwritten",
                        "choose another name",
                    ));
                } else if metadata.permissions().readonly() {
                    return Err(Error::new("this file is read-only", "choose another name"));
                }
            }
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(unwritable(&error)),
            Err(_) => {}
        }
        // The draft is not kept through the solve, so that a killed run leaves nothing behind.
        target.draft().map_err(|error| unwritable(&error))?;
        Ok(target)
    }

    /// A new file in the same folder, which disappears unless it is kept.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        tempfile::Builder::new()
            .prefix(".gridwright-")
            .make_in(folder, |path| File::create_new(path))
    }

    /// The name goes to the new file in one step, and only when all of it is on disk.
    fn write(&self, output: Output) -> io::Result<()> {
        let mut draft = self.draft()?;
        if let Ok(old) = fs::metadata(&self.path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        output.write(self.format, draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        draft.persist(&self.path)?;
        Ok(())
    }
}

fn unwritable(error: &io::Error) -> Error {
    match (error.get_ref().and_then(|inner| inner.downcast_ref::<Error>()), error.kind()) {
        (Some(refusal), _) => refusal.clone(),
        (_, ErrorKind::NotFound) => Error::new("its folder does not exist", "create that first"),
        _ => Error::new(format!("it cannot be written: {error}"), "choose another folder"),
    }
}

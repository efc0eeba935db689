//! The files of `-o`: each is tried before the solve, and appears whole or not at all.

use crate::{files, print};
use gridwright::formats::{Format, Output};
use gridwright::{Error, Grid, farm};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// The files that the answer is to be written to.
pub struct Outputs(Vec<Target>);

impl Outputs {
    /// Checks that each file can be written. Call it after all reading and before solving.
    /// `items` are a farm's kinds of item, and none for another job.
    pub fn new(paths: &[PathBuf], grid: &Grid, items: &[farm::Item]) -> Result<Self, Error> {
        let target = |path: &PathBuf| {
            let name = path.display().to_string();
            Target::new(path, &name, grid, items).map_err(|error| error.in_file(name))
        };
        paths.iter().map(target).collect::<Result<_, _>>().map(Self)
    }

    /// Writes every file that can be written, and reports the first that cannot.
    pub fn write(&self, output: Output) -> Result<(), Error> {
        let is_empty = matches!(output, Output::Unmatch(answer) if answer.grid.is_none());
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
                if files::is_input(path) {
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

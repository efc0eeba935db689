//! The files of `-o`: each is tried before the solve, and appears whole or not at all.

use crate::{files, print, signals};
use gridwright::Error;
use gridwright::formats::{self, Format, ModelFormat, Terrain};
use gridwright::task::{Answer, Citation, Problem};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file that the answer, or the model, is to be written to.
pub struct Target<F = Format> {
    name: String,
    /// With links followed, so that a link stays one.
    path: PathBuf,
    format: F,
}

/// Writes each of the files that asks for the model, which needs no solve, and returns the others.
pub fn write_models<'a>(
    paths: &'a [PathBuf],
    problem: &dyn Problem,
) -> Result<Vec<&'a Path>, Error> {
    let mut others = Vec::new();
    for path in paths {
        let name = path.display().to_string();
        let Some(format) = ModelFormat::of_file(&name) else {
            others.push(path.as_path());
            continue;
        };
        let target = Target { name, path: followed(path), format };
        let written = target.check().and_then(|()| problem.model()).and_then(|model| {
            target.replace(|file| model.write(format, file)).map_err(|error| unwritable(&error))
        });
        written.map_err(|error| error.in_file(target.name))?;
    }
    Ok(others)
}

impl Target {
    /// Checks that the file can be written. Call it after all reading and before solving.
    pub fn new(
        path: &Path,
        problem: &dyn Problem,
        terrain: Option<&Terrain>,
    ) -> Result<Self, Error> {
        let name = path.display().to_string();
        let format = Format::of_file(&name)?;
        let target = Self { name, path: followed(path), format };
        let checked = problem
            .admits(format)
            .and_then(|()| terrain.map_or(Ok(()), |terrain| terrain.admits(format)))
            .and_then(|()| target.check());
        checked.map_err(|error| error.in_file(&target.name)).map(|()| target)
    }

    /// Writes the answer, or says that it has nothing for this format.
    pub fn write(
        &self,
        answer: &dyn Answer,
        terrain: Option<&Terrain>,
        settings: &Citation,
    ) -> Result<(), Error> {
        if self.format != Format::Json && answer.grid().is_none() {
            print::aside(format_args!("{}: not written, as there is no answer", self.name));
            return Ok(());
        }
        self.save(answer, terrain, settings)
    }

    /// Writes the answer. It is an error if that has nothing for this format.
    pub fn save(
        &self,
        answer: &dyn Answer,
        terrain: Option<&Terrain>,
        settings: &Citation,
    ) -> Result<(), Error> {
        self.replace(|file| fill(answer, self.format, terrain, settings, file))
            .map_err(|error| unwritable(&error).in_file(&self.name))
    }
}

/// Writes what a file of this format holds.
pub fn fill(
    answer: &dyn Answer,
    format: Format,
    terrain: Option<&Terrain>,
    settings: &Citation,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    match format {
        Format::Json => formats::write_json(answer, Some(settings), terrain, out),
        _ => formats::write(answer, format, terrain, out),
    }
}

impl<F> Target<F> {
    fn check(&self) -> Result<(), Error> {
        let fault = match fs::metadata(&self.path) {
            Ok(metadata) if !metadata.is_file() => "this is no ordinary file",
            Ok(_) if files::is_input(&self.path) => "this is an input, and is never overwritten",
            Ok(metadata) if metadata.permissions().readonly() => "this file is read-only",
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(unwritable(&error)),
            // The draft is not kept through the solve, so that a killed run leaves nothing behind.
            _ => return self.draft().map(drop).map_err(|error| unwritable(&error)),
        };
        Err(Error::new(fault, "choose another name"))
    }

    /// A new file in the same folder, which disappears unless it is kept.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let mut known = signals::draft();
        let draft = tempfile::Builder::new()
            .prefix(".gridwright-")
            .make_in(folder, |path| File::create_new(path))?;
        *known = Some(draft.path().into());
        Ok(draft)
    }

    /// The name goes to the new file in one step, and only when all of it is on disk.
    fn replace(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let mut draft = self.draft()?;
        if let Ok(old) = fs::metadata(&self.path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        draft.persist(&self.path)?;
        Ok(())
    }
}

/// Where a chain of symbolic links ends, even if no file is there yet.
fn followed(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), next).take(MOST_LINKS).last().unwrap_or_default()
}

fn unwritable(error: &io::Error) -> Error {
    match (error.get_ref().and_then(|inner| inner.downcast_ref::<Error>()), error.kind()) {
        (Some(refusal), _) => refusal.clone(),
        (_, ErrorKind::NotFound) => Error::new("its folder does not exist", "create that first"),
        _ => Error::new(format!("it cannot be written: {error}"), "choose another folder"),
    }
}

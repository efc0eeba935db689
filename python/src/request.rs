//! One call of a job: read, check and solve.

use crate::arguments::{self, Shared};
use crate::refusal::{blame, refusal};
use crate::solved::{Run, Solved};
use crate::{running, values};
use gridwright::formats::stardew::Location;
use gridwright::formats::{ReadOptions, Terrain};
use gridwright::task::{Citation, Settings, Task};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use std::path::Path;

/// A file's bytes, and its name if it has one.
type File = (PyBackedBytes, Option<String>);

/// No name of a size or a place is longer.
const NAME_BYTES: usize = 40;

/// Solves a job. `argument` names what gave the grid: `size` and `place` hold text, and any other a
/// file. `settings` is a JSON object.
#[pyfunction]
pub fn solve(
    py: Python,
    job: &str,
    argument: &str,
    source: File,
    settings: &str,
    check: Option<File>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Solved> {
    let (settings, Shared { files, limits }) = arguments::parse(job, settings)?;
    let options = limits.options();
    let run = py.detach(|| {
        settings.expected().map_err(|error| blame("settings", &error))?;
        let path = source.1.as_deref().map(Path::new);
        let how = path.map_or_else(|| files.options(), |path| files.options_for(path));
        let (task, mut notes, terrain) = read(settings, argument, &source, how)?;
        let citation = Citation::new(&task.settings).with(&files).with(&limits.settled());
        let problem = task.problem().map_err(|error| blame(argument, &error))?;
        let check = check.map(|(data, name)| problem.check(&data, name.as_deref()));
        let check = check.transpose().map_err(|error| refusal("check", error))?;
        notes.extend(check.iter().flat_map(|check| &check.notes).map(|it| format!("check: {it}")));
        PyResult::Ok(Run { problem, citation, terrain, notes, warning: limits.note(), check })
    })?;
    let answer = running::solve(py, &*run.problem, options, progress)?;
    Ok(Solved::new(run, answer))
}

/// The task, the notes on how its grid was taken, and the terrain that the grid lies on.
fn read(
    mut settings: Settings,
    argument: &str,
    (data, name): &File,
    how: ReadOptions,
) -> PyResult<(Task, Vec<String>, Option<Terrain>)> {
    let word = &*String::from_utf8_lossy(&data[..data.len().min(NAME_BYTES)]);
    let meant = |other| refusal(argument, format!("this is no grid; try ‹{other} = {word}›"));
    let input = match argument {
        "size" | "place" if how != ReadOptions::default() => {
            return Err(refusal(argument, "there is no file to read; leave out how to read one"));
        }
        "size" => {
            let (rows, cols) = values::size(word).map_err(|remedy| refusal("size", remedy))?;
            let task = settings.sized(rows, cols).map_err(|error| refusal("size", error))?;
            return Ok((task, Vec::new(), None));
        }
        "place" => settings.place(word),
        "picture" => settings.read(data, name.as_deref(), how),
        _ if name.is_none() && values::size(word).is_ok() => return Err(meant("size")),
        "plot" | "grid" if word.parse::<Location>().is_ok() => return Err(meant("place")),
        _ => settings.read(data, name.as_deref(), how),
    };
    let input = input.map_err(|error| refusal(argument, error))?;
    Ok((Task { grid: input.grid, settings }, input.notes, input.terrain))
}

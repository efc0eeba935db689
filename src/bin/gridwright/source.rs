//! Where the grid of `farm`, `arrange` and `unmatch` comes from: a file, a size or a built-in place.

use crate::common::Common;
use crate::{Exit, job, values};
use gridwright::formats::stardew::Location;
use gridwright::task::{Settings, Task};
use gridwright::{Error, Options};
use std::path::{Path, PathBuf};

/// At most one is set. With none, the ground comes from stdin.
pub(crate) struct Source {
    pub file: Option<PathBuf>,
    pub size: Option<(usize, usize)>,
    pub place: Option<String>,
}

impl Source {
    /// Runs a job on it. Messages call the ground `what`, and start an example with `command`.
    pub(crate) fn run(
        self,
        mut settings: Settings,
        [what, command]: [&str; 2],
        common: &Common,
        options: Options,
    ) -> Result<Exit, Error> {
        if let Some((rows, cols)) = self.size {
            return job::run(settings.sized(rows, cols)?, None, None, common, options);
        }
        if let Some(name) = self.place {
            let input = settings.place(&name)?;
            input.notes.iter().for_each(|note| common.say(note));
            return job::run(Task { grid: input.grid, settings }, None, None, common, options);
        }
        if let Some(word) =
            self.file.as_deref().filter(|path| !path.exists()).and_then(Path::to_str)
        {
            let size = values::size(word).ok().map(|_| (format!("a new {what}"), "size", word));
            let place = word.parse::<Location>().ok();
            let place = place.filter(|place| settings.clone().place(place.name()).is_ok());
            let place = place.map(|place| ("the built-in place".into(), "place", place.name()));
            if let Some((meant, flag, value)) = size.or(place) {
                let remedy = format!("for {meant}, try `gridwright {command} --{flag} {value}`");
                return Err(Error::new(format!("there is no file `{word}`"), remedy));
            }
        }
        let file = self.file.map(|path| save_in(&path).unwrap_or(path));
        let example = format!("{command} --size 16x16");
        job::on_file(settings, file.as_deref(), [what, &example], common, options)
    }
}

/// Stardew Valley keeps each save in a folder of the same name.
fn save_in(folder: &Path) -> Option<PathBuf> {
    Some(folder.join(folder.file_name()?)).filter(|save| save.is_file())
}

//! A SHAPE on the command line: a name, or a picture file that draws one.

use crate::files;
use gridwright::{Error, Shape};
use std::path::Path;

/// A name wins over a file that happens to have it.
pub fn named(text: &str, quiet: bool) -> Result<Shape, Error> {
    named_in(Path::new(""), text, quiet)
}

/// The same, with files looked for in `folder`.
pub fn named_in(folder: &Path, text: &str, quiet: bool) -> Result<Shape, Error> {
    text.parse().or_else(|error| {
        let path = folder.join(text);
        let is_path = text.contains(['/', '\\']) || text.contains('.') && !text.contains(':');
        if !is_path && !path.is_file() {
            return Err(error);
        }
        let picture = files::read_mask(&path, quiet)?;
        Shape::drawn(text, &picture).map_err(|error| error.in_file(files::name(&path)))
    })
}

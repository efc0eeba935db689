//! Checks that a grid holds only the symbols of its kind.

use super::Grid;
use crate::{Error, Place};

/// The spellings of a marked cell in a mask.
pub(crate) const MARKS: &[u8] = b"*#1";

impl Grid {
    /// Refuses the first symbol that is not known. `name` says what the grid is, as in "board".
    pub(crate) fn check_symbols(
        &self,
        name: &str,
        is_known: impl Fn(u8) -> bool,
        remedy: &str,
    ) -> Result<(), Error> {
        let Some(cell) = self.cells().find(|&cell| !is_known(self[cell])) else { return Ok(()) };
        let fault = format!("`{}` has no meaning in a {name}", self[cell].escape_ascii());
        Err(Error::new(fault, remedy).at(Place::Cell(cell)))
    }

    /// Refuses any symbol but the [`MARKS`], `.` and `0`.
    pub(crate) fn check_mask(&self, name: &str) -> Result<(), Error> {
        let remedy = "use `*`, `#` or `1` for a marked cell, `.` or `0` for the rest";
        self.check_symbols(
            name,
            |symbol| MARKS.contains(&symbol) || b".0".contains(&symbol),
            remedy,
        )
    }
}

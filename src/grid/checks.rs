//! Checks that a grid has the symbols of its kind, and the size of the grid that it belongs to.

use super::{Cell, Grid};
use crate::{Error, Place};

/// The spellings of a marked cell in a mask.
pub(crate) const MARKS: &[u8] = b"*#1";
/// The remedy for an unknown symbol in a mask.
pub(crate) const MASK_SYMBOLS: &str =
    "use `*`, `#` or `1` for a marked cell, `.` or `0` for the rest";

impl Grid {
    /// The first cell whose symbol is wanted.
    pub(crate) fn find(&self, is_wanted: impl Fn(u8) -> bool) -> Option<Cell> {
        let index = self.values.iter().position(|&symbol| is_wanted(symbol))?;
        Some(Cell { row: index / self.cols, col: index % self.cols })
    }

    /// Refuses the first symbol that is not known. `name` says what the grid is, as in "board".
    pub(crate) fn check_symbols(
        &self,
        name: &str,
        is_known: impl Fn(u8) -> bool,
        remedy: &str,
    ) -> Result<(), Error> {
        let unknown = self.find(|symbol| !is_known(symbol));
        unknown.map_or(Ok(()), |cell| Err(self.unknown_symbol(cell, name, remedy)))
    }

    /// The error for a cell whose symbol is not known.
    pub(crate) fn unknown_symbol(&self, cell: Cell, name: &str, remedy: &str) -> Error {
        let fault = format!("`{}` has no meaning in a {name}", self[cell].escape_ascii());
        Error::new(fault, remedy).at(Place::Cell(cell))
    }

    /// Refuses any symbol but the [`MARKS`], `.` and `0`.
    pub(crate) fn check_mask(&self, name: &str) -> Result<(), Error> {
        let is_known = |symbol| MARKS.contains(&symbol) || b".0".contains(&symbol);
        self.check_symbols(name, is_known, MASK_SYMBOLS)
    }

    /// Refuses a size other than that of `given`. The names say what each grid is.
    pub(crate) fn check_size(&self, name: &str, given: &Self, its_name: &str) -> Result<(), Error> {
        let [size, wanted] = [self, given].map(|grid| format!("{}×{}", grid.rows, grid.cols));
        if size != wanted {
            let fault = format!("the {name} has {size} cells, but the {its_name} has {wanted}");
            return Err(Error::new(fault, "give both the same rows and columns"));
        }
        Ok(())
    }
}

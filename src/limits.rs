//! The largest inputs that are accepted. Each is checked before its memory is taken.
//!
//! A later release may raise a limit, and will not lower one.

use crate::Error;

/// The most cells of a grid to optimize: 4096 × 4096, in any proportions.
pub const CELLS_TO_OPTIMIZE: usize = 4096 * 4096;

/// The most cells of a grid that is only scanned, as by
/// [`paint::Problem::decide`](crate::paint::Problem::decide).
pub const CELLS_TO_DECIDE: usize = 1 << 28;

/// The most bytes of a file. The library is handed bytes, so whoever loads them checks this.
pub const FILE_BYTES: usize = 1 << 30;

/// The longest match. The work on a playable board grows with its square.
pub(crate) const RUN: usize = 32;

/// The most bytes that a compressed file may unpack to.
pub(crate) const UNPACKED_BYTES: usize = 1 << 28;

/// The most blocks of Minecraft terrain.
pub(crate) const BLOCKS: usize = 1 << 26;

/// The most NBT tags in a Minecraft file. Only the contents of chests and entities need many.
pub(crate) const NBT_TAGS: usize = 1 << 20;

/// The most columns of a CSV or TSV file.
pub(crate) const SHEET_COLUMNS: usize = 1 << 20;

/// The most rows or columns of a grid that is written as PNG or SVG.
pub(crate) const PICTURE_SIDE: usize = 1 << 14;

/// The most rows or columns of a farm that is written for Minecraft.
pub(crate) const TERRAIN_SIDE: usize = u16::MAX as usize;

/// The error for a file that is over [`UNPACKED_BYTES`].
pub(crate) fn unpacked() -> Error {
    let fault = format!("it unpacks to over the limit of {} MiB", UNPACKED_BYTES >> 20);
    Error::new(fault, "save a smaller part of it")
}

/// The number of cells of a grid, if it has some and no more than `limit`.
///
/// # Errors
/// If it has none, or too many.
pub fn cells(rows: usize, cols: usize, limit: usize) -> Result<usize, Error> {
    match rows.checked_mul(cols) {
        Some(0) => Err(Error::new(
            format!("a grid of {rows}×{cols} has no cells"),
            "give it at least one row and one column",
        )),
        Some(cells) if cells <= limit => Ok(cells),
        _ => Err(Error::new(
            format!("{rows} rows of {cols} cells are over the limit of {limit} cells"),
            "split the grid into smaller parts",
        )),
    }
}

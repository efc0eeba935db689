//! From bytes to a grid of canonical symbols: tells the format, and hands over to its reader.

pub(super) mod alphabet;
pub(super) mod clean;
mod field;
mod image;
mod map;
mod names;
mod row;
pub(super) mod scanner;
mod separator;
mod sheet;
pub(super) mod strokes;
mod summary;
mod table;
mod text;

use super::{Terrain, minecraft};
use crate::{Error, Grid, farm, limits};
use std::num::NonZeroUsize;

/// How many bytes are looked at to refuse a binary file before all of it is decoded.
const TEXT_SAMPLE: usize = 1 << 10;

/// How files start that people may hope to use, what they are, and what to do instead.
const FOREIGN: [(&[u8], &str, &str); 6] = [
    (b"\xff\xd8\xff", "a JPEG picture", "save it as PNG"),
    (b"PK\x03\x04", "a workbook or ZIP archive", "save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an old Excel workbook", "save the sheet as CSV"),
    (b"{\\rtf", "rich text", "save it as plain text"),
    (b"{\"", "JSON", "save the grid as text or CSV"),
    (b"[[", "JSON", "save the grid as text or CSV"),
];

/// What a file should hold. That decides which symbols it may use, and what they become.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expected {
    /// A farm's plot: `.`, `X`, `#`, `+`, `_`, `~`, and the symbols of items. The rules say which
    /// those are, and which of Minecraft's blocks are soil.
    Plot(farm::Rules),
    /// A match-3 board: letters, digits, `.`, `#` and `?`.
    Board,
    /// A picture, which comes out as `*` (ink), `.` (blank) and `?` (either).
    Picture,
    /// A picture with no `?`, such as locked cells or a shape.
    Mask,
}

impl Expected {
    /// The symbol for what is marked (dark, `1`) and a word for it, then the same for the rest.
    fn tones(&self) -> Option<[(u8, &'static str); 2]> {
        match self {
            Self::Plot(_) => Some([(b'#', "blocked"), (b'.', "soil")]),
            Self::Picture => Some([(b'*', "ink"), (b'.', "blank")]),
            Self::Mask => Some([(b'*', "marked"), (b'.', "unmarked")]),
            Self::Board => None,
        }
    }
}

/// How to take a file. The default suits most.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Swaps blocked with soil, or ink with blank.
    pub invert: bool,
    /// The width of a cell in pixels, for a PNG that was scaled up.
    pub cell_size: Option<NonZeroUsize>,
    /// The ground layer of Minecraft terrain, from 1 at the bottom. Default: the most soil.
    pub layer: Option<NonZeroUsize>,
    /// Larger grids are refused. Default: [`limits::CELLS_TO_OPTIMIZE`].
    pub max_cells: usize,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { invert: false, cell_size: None, layer: None, max_cells: limits::CELLS_TO_OPTIMIZE }
    }
}

/// What a file held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// The cells, as the symbols that [`Expected`] lists.
    pub grid: Grid,
    /// How anything that is open to doubt was taken, one sentence each. Show them to the user.
    pub notes: Vec<String>,
    /// The Minecraft terrain that the plot is a layer of.
    pub terrain: Option<Terrain>,
}

impl Input {
    fn new(grid: Grid, notes: Vec<String>) -> Self {
        Self { grid, notes, terrain: None }
    }

    fn inverted(mut self, expected: &Expected) -> Self {
        if let Some([(marked, its_word), (plain, plain_word)]) = expected.tones() {
            self.grid = self.grid.map(|&symbol| match symbol {
                _ if symbol == marked => plain,
                _ if symbol == plain => marked,
                _ => symbol,
            });
            self.notes.push(format!("{its_word} and {plain_word} are swapped"));
        }
        self
    }
}

/// Reads a grid in any supported format. `name` is the file's, for its extension and for errors.
///
/// # Errors
/// If the bytes hold no such grid, can be taken in two ways, or are over a [limit](limits).
pub fn read(
    bytes: &[u8],
    name: Option<&str>,
    expected: &Expected,
    options: &ReadOptions,
) -> Result<Input, Error> {
    read_any(bytes, &super::extension(name.unwrap_or_default()), expected, options).map_err(
        |error| match name {
            Some(name) => error.in_file(name),
            None => error,
        },
    )
}

fn read_any(
    bytes: &[u8],
    extension: &str,
    expected: &Expected,
    options: &ReadOptions,
) -> Result<Input, Error> {
    let is_png = bytes.starts_with(image::SIGNATURE);
    let is_terrain = bytes.starts_with(minecraft::GZIP)
        || matches!(extension, "schem" | "litematic" | "schematic") && !is_png;
    let misplaced = |flag: &str, place: &str| {
        Err(Error::new(format!("`{flag}` is only for {place}"), "leave it out"))
    };
    if let Some((_, format, remedy)) = FOREIGN.iter().find(|(start, ..)| bytes.starts_with(start)) {
        Err(Error::new(format!("this is {format}, which cannot be read"), *remedy))
    } else if options.cell_size.is_some() && !is_png {
        misplaced("--cell-size", "a PNG")
    } else if options.layer.is_some() && !is_terrain {
        misplaced("--layer", "a `.schem` or `.litematic` file")
    } else if options.invert && expected.tones().is_none() {
        misplaced("--invert", "plots and pictures")
    } else if is_png {
        image::read(bytes, expected, options)
    } else if is_terrain {
        minecraft::read(bytes, expected, options)
    } else if clean::decode(&bytes[..bytes.len().min(TEXT_SAMPLE)]).contains('\0') {
        Err(clean::not_text())
    } else {
        read_text(&clean::decode(bytes), extension, expected, options)
    }
}

fn read_text(
    text: &str,
    extension: &str,
    expected: &Expected,
    options: &ReadOptions,
) -> Result<Input, Error> {
    let body = &text[clean::Body::of(text).range];
    names::refuse(text, body, expected)?;
    if let Some(separator) = separator::of(body) {
        return table::read(text, separator, expected, options);
    }
    let reader = if map::is_map(text) { map::read } else { text::read };
    let plain = || {
        let input = reader(text, expected, options.max_cells)?;
        Ok(if options.invert { input.inverted(expected) } else { input })
    };
    if !matches!(extension, "csv" | "tsv") {
        return plain();
    }
    // A single column shows no separator, and neither does plain text under the wrong name.
    let separator = [';', ',', '\t'].into_iter().find(|&separator| text.contains(separator));
    table::read(text, separator.unwrap_or(',') as u8, expected, options)
        .or_else(|error| plain().map_err(|other| if separator.is_some() { error } else { other }))
}

//! From bytes to a grid of canonical symbols: tells the format, and hands over to its reader.

pub(super) mod alphabet;
pub(super) mod clean;
mod map;
mod row;
pub(super) mod scanner;
mod text;

use super::limits;
use crate::{Error, Grid};
use std::num::NonZeroUsize;

/// What a file should hold. That decides which symbols it may use, and what they become.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expected {
    /// A farm's plot: `.`, `X`, `#`, `+`, `_`, `~`, and the symbols of items.
    #[non_exhaustive]
    Plot {
        /// The symbols of the items that may stand on it.
        items: Vec<u8>,
    },
    /// A match-3 board: letters, digits, `.`, `#` and `?`.
    Board,
    /// A picture, which comes out as `*` (ink), `.` (blank) and `?` (either).
    Picture,
    /// A picture with no `?`, such as locked cells or a shape.
    Mask,
}

impl Expected {
    /// A plot on which the items with these symbols may stand.
    pub fn plot(items: &[u8]) -> Self {
        Self::Plot { items: items.to_vec() }
    }

    /// The symbol for what is marked (dark, `1`) and a word for it, then the same for the rest.
    fn tones(&self) -> Option<[(u8, &'static str); 2]> {
        match self {
            Self::Plot { .. } => Some([(b'#', "blocked"), (b'.', "soil")]),
            Self::Picture | Self::Mask => Some([(b'*', "ink"), (b'.', "blank")]),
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
    /// Takes only Minecraft ground that can become farmland as soil, which leaves out sand.
    pub farmland: bool,
    /// Larger grids are refused. Default: [`limits::CELLS_TO_OPTIMIZE`].
    pub max_cells: usize,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            invert: false,
            cell_size: None,
            layer: None,
            farmland: false,
            max_cells: limits::CELLS_TO_OPTIMIZE,
        }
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
}

impl Input {
    fn new(grid: Grid, notes: Vec<String>) -> Self {
        Self { grid, notes }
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
///
/// If the bytes hold no such grid, can be taken in two ways, or are over a [limit](limits).
pub fn read(
    bytes: &[u8],
    name: Option<&str>,
    expected: &Expected,
    options: &ReadOptions,
) -> Result<Input, Error> {
    read_any(bytes, expected, options).map_err(|error| match name {
        Some(name) => error.in_file(name),
        None => error,
    })
}

fn read_any(bytes: &[u8], expected: &Expected, options: &ReadOptions) -> Result<Input, Error> {
    let text = clean::decode(bytes);
    let input = if map::is_map(&text) {
        map::read(&text, expected, options.max_cells)?
    } else {
        text::read(&text, expected, options.max_cells)?
    };
    Ok(if options.invert { input.inverted(expected) } else { input })
}

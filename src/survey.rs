//! What is known of a plot beyond its symbols.

use crate::{Cell, Error, Grid};
use serde::{Deserialize, Serialize};

/// What a game's file, or the player, knows of a plot beyond its symbols. Each list of cells'
/// values goes row by row, and may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Survey {
    /// Each cell's level. An item serves its own, and `farmland-water` also the one below.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heights: Vec<i32>,
    /// For each cell, whether something outside the plot waters it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub served: Vec<bool>,
    /// The ground that built items leave when they move. Without it, that is soil.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beneath: Option<Grid>,
    /// The row and column of each item in the plot that is only planned. It stays where it is, but
    /// is yet to be crafted and built.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pinned: Vec<[usize; 2]>,
    /// Where the plot lies in its game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}

/// The game's own coordinates of a plot's top left cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Origin {
    /// It grows to the right.
    pub x: i32,
    /// It grows downwards.
    pub y: i32,
    /// North is up, and the game calls the downward axis z, as Minecraft does.
    pub north: bool,
}

impl Origin {
    /// The names of the rightward and the downward axis, and a cell's place on each.
    pub(crate) fn locate(self, cell: Cell) -> [(&'static str, i64); 2] {
        let (x, y) = (i64::from(self.x) + cell.col as i64, i64::from(self.y) + cell.row as i64);
        [("x", x), (if self.north { "z" } else { "y" }, y)]
    }
}

impl Survey {
    /// Whether it adds nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Refuses a survey of another plot.
    pub(crate) fn check(&self, plot: &Grid) -> Result<(), Error> {
        let cells = plot.values().len();
        for (name, count) in [("heights", self.heights.len()), ("served", self.served.len())] {
            if count != 0 && count != cells {
                let fault = format!("`{name}` lists {count} cells, but the plot has {cells}");
                return Err(Error::new(fault, "give a value for each cell").blaming("survey"));
            }
        }
        let Some(beneath) = &self.beneath else { return Ok(()) };
        beneath.check_size("ground beneath", plot, "plot")
    }
}

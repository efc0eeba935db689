//! The one way in which outputs number a cell.

use crate::Cell;
use crate::survey::Origin;
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::fmt;

/// A cell, and where its grid lies in a game, if that is known.
///
/// It prints as the game's `x 5, y 13`, or else as `row 14, column 6`, counted from 1. As JSON it
/// has `row` and `col`, counted from 0, and then any coordinates of the game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Located(pub Cell, pub Option<Origin>);

impl fmt::Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1.map(|origin| origin.locate(self.0)) {
            Some([(across, x), (down, y)]) => write!(f, "{across} {x}, {down} {y}"),
            None => self.0.fmt(f),
        }
    }
}

impl Serialize for Located {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("row", &self.0.row)?;
        object.serialize_entry("col", &self.0.col)?;
        for (axis, place) in self.1.iter().flat_map(|origin| origin.locate(self.0)) {
            object.serialize_entry(axis, &place)?;
        }
        object.end()
    }
}

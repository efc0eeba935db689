//! What a player needs to know to build a farm on its terrain by hand.

use super::build::Plan;
use super::terrain::Terrain;
use crate::farm::Answer;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

/// How many places the text lists. JSON has them all.
const SHOWN: usize = 12;

/// Where a farm lies in the world, and what to bring. It prints as a few lines.
///
/// Positions are x, y and z. North is up, so x grows to the right and z downwards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Guide {
    /// The terrain's lowest corner in the north-west. If the file does not say where in the world
    /// that is, positions count from it.
    pub origin: Option<[i32; 3]>,
    /// The game's id of each item, and how many.
    pub bring: BTreeMap<&'static str, usize>,
    /// The blocks to dig out and fill with water.
    pub water: Vec<[i64; 3]>,
}

impl Terrain {
    /// The guide to a farm, if it is a Minecraft farm that fits this terrain.
    pub fn guide(&self, farm: &Answer) -> Option<Guide> {
        let bring = Plan::new(farm, Some(self)).ok()?.supplies();
        let water = farm.items.iter().map(|item| self.position(item.cell)).collect();
        Some(Guide { origin: self.origin(), bring, water })
    }
}

impl fmt::Display for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin {
            Some([x, _, z]) => write!(f, "north is up, and the top left cell is at x {x}, z {z}")?,
            None => write!(f, "north is up, and x y z count from the lowest north-west corner")?,
        }
        for (index, (id, count)) in self.bring.iter().enumerate() {
            write!(f, "{} {count} {id}", if index == 0 { "\nbring" } else { "," })?;
        }
        for (index, [x, y, z]) in self.water.iter().take(SHOWN).enumerate() {
            write!(f, "{} {x} {y} {z}", if index == 0 { "\nput water at" } else { "," })?;
        }
        match self.water.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, " and {more} more, which the JSON lists"),
        }
    }
}

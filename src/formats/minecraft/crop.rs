//! What grows on a Minecraft farm, which follows from its kind of water.

use crate::Error;
use crate::farm::Item;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::formats) enum Crop {
    Cane,
    Wheat,
}

impl Crop {
    /// The crop to plant around these kinds of item, if Minecraft has them all.
    pub fn of(items: &[Item]) -> Result<Self, Error> {
        if items.is_empty() || items.iter().any(|item| item.game() != Some("Minecraft")) {
            return Err(Error::new(
                "only a farm with the items `water` or `farmland-water` can be built in Minecraft",
                "write it as text, CSV, JSON, PNG or SVG",
            ));
        }
        Ok(Self::beside(items))
    }

    /// Wheat if any water is for farmland, since that reaches all that water for cane does.
    pub fn beside(items: &[Item]) -> Self {
        let is_farmland = items.iter().any(|item| item.name() == "farmland-water");
        if is_farmland { Self::Wheat } else { Self::Cane }
    }
}

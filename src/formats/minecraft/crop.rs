//! What grows on a Minecraft farm, which follows from its kind of water.

use super::role::Role;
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

    /// Wheat if any water is for farmland, since that water also reaches every cell that water for cane does.
    pub fn beside(items: &[Item]) -> Self {
        let is_farmland = items.iter().any(|item| item.name() == "farmland-water");
        if is_farmland { Self::Wheat } else { Self::Cane }
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Cane { Self::Wheat } else { Self::Cane }
    }

    /// The name of the item that waters it.
    pub(super) fn item(self) -> &'static str {
        if self == Self::Cane { "water" } else { "farmland-water" }
    }

    pub(super) fn name(self) -> &'static str {
        if self == Self::Cane { "cane" } else { "wheat" }
    }

    pub(super) fn grows_on(self, ground: Role) -> bool {
        let Role::Ground { cane, farmland } = ground else { return false };
        if self == Self::Cane { cane } else { farmland }
    }

    pub(super) fn drinks(self, block: Role) -> bool {
        block == Role::Water || (self, block) == (Self::Cane, Role::FrostedIce)
    }

    /// Where the game looks for water, seen from the crop's ground: east, up and south.
    pub(super) fn water_at(self) -> Vec<[isize; 3]> {
        if self == Self::Cane {
            return vec![[-1, 0, 0], [1, 0, 0], [0, 0, -1], [0, 0, 1]];
        }
        let square =
            |up| (-4..=4).flat_map(move |south| (-4..=4).map(move |east| [east, up, south]));
        square(0).chain(square(1)).collect()
    }
}

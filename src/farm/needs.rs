//! What a new crop needs on a plot, and how many are sown: the rules, and what the game adds to them.

use super::Item;
use super::plot::Plot;
use super::rules::needs;
use super::supply::Supply;

/// Crows come only to a farm with more crops than this.
pub(super) const SAFE_FROM_CROWS: usize = 15;
/// About as many crops as a new player has the energy to water.
const FIRST_FIELD: usize = 100;

/// Why some soil that lacks nothing is not sown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cap {
    /// The player has only so many seeds.
    Seeds(usize),
    /// The player owns no sprinkler.
    ByHand(usize),
    /// The crops go unguarded.
    Crows,
}

impl Cap {
    /// The most crops in all, unless more than that are living.
    pub fn crops(self) -> usize {
        match self {
            Self::Seeds(crops) | Self::ByHand(crops) => crops,
            Self::Crows => SAFE_FROM_CROWS,
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::Seeds(_) => "no seed",
            Self::ByHand(_) => "too much to water by hand",
            Self::Crows => "more would draw crows",
        }
    }
}

/// The needs of a new crop, and the cap on all crops. The first `offered` kinds are on offer.
pub(super) fn settle(plot: &Plot, offered: usize) -> (Vec<String>, Option<Cap>) {
    let mut all = needs(&plot.kinds);
    let mut cap = plot.rules.crops.map(Cap::Seeds);
    if let Some(field) = field_by_hand(plot, all.contains(&"guard")) {
        all.retain(|&need| need != "water");
        cap = Some(field);
    }
    if let Some(is_farm) = plot.survey.is_farm.filter(|_| plot.kinds.iter().all(Item::is_stardew)) {
        if !needs(&plot.kinds[..offered]).contains(&"harvest") {
            // A hut that stands already harvests what it reaches, and the player the rest.
            all.retain(|&need| need != "harvest");
        }
        let is_safe = cap.is_some_and(|cap| cap.crops().max(plot.living) <= SAFE_FROM_CROWS);
        if !is_farm || is_safe {
            all.retain(|&need| need != "guard");
        }
    }
    (all.into_iter().map(str::to_owned).collect(), cap)
}

/// The field of a player who owns no sprinkler, and cannot craft enough to water it.
fn field_by_hand(plot: &Plot, is_guarded: bool) -> Option<Cap> {
    let sprinklers = || plot.kinds.iter().zip(&plot.supply).filter(|kind| kind.0.waters());
    if !plot.is_save() || sprinklers().map(|kind| kind.1.owned).max() != Some(0) {
        return None;
    }
    let field = match plot.rules.crops {
        Some(seeds) => Cap::Seeds(seeds),
        None if plot.survey.is_farm != Some(true) => return None,
        None if is_guarded => Cap::ByHand(FIRST_FIELD),
        None => Cap::Crows,
    };
    let most = |supply: &Supply| {
        let paid =
            supply.recipe.iter().map(|&(part, amount)| plot.rules.materials[part].1 / amount);
        if supply.is_open { paid.min().unwrap_or(usize::MAX) } else { 0 }
    };
    let watered = sprinklers().map(|(item, supply)| {
        most(supply)
            .saturating_mul(item.reach().offsets().iter().filter(|&&at| at != (0, 0)).count())
    });
    (watered.fold(plot.living, usize::saturating_add) < field.crops()).then_some(field)
}

//! Which kinds of item count on a plot, and how many of each the player has or can craft.

use super::rules::admit;
use super::{Item, Rules};
use crate::{Error, Grid, Place};

/// How many of one kind there are to be had.
#[derive(Clone, Debug)]
pub(super) struct Supply {
    /// Those that must stay where the plot shows them.
    pub standing: usize,
    /// How many the plot held already.
    pub old: usize,
    /// How many the player owns, which need no crafting.
    pub owned: usize,
    /// Whether there can be more than that.
    pub is_open: bool,
    /// What each of those takes of the player's materials, by their places in the rules.
    pub recipe: Vec<(usize, usize)>,
}

impl Supply {
    /// For a kind of which the plot shows `built` and, apart from those, `pinned`. Of the built ones,
    /// `moving` may move.
    pub fn new(
        item: &Item,
        rules: &Rules,
        built: usize,
        pinned: usize,
        moving: usize,
    ) -> Result<Self, Error> {
        let (old, extra) = (built + pinned, if rules.replan { built } else { 0 });
        let recipe = rules.recipe_for(item);
        let owned = item.stock().map_or(built, |stock| stock.saturating_add(extra));
        let is_open = item.stock().is_none() || recipe.is_some();
        // In a replan, a pinned item may be one of the built ones.
        let needed = if is_open { built } else { built.max(old - moving) };
        if owned < needed {
            return Err(Error::new(
                format!("the plot holds {needed} {}, but the stock is {owned}", item.name()),
                format!("stock includes what is built, so make it at least {needed}"),
            ));
        }
        Ok(Self { standing: old - moving, old, owned, is_open, recipe: recipe.unwrap_or_default() })
    }

    /// For a kind that is in the plot but not on offer, so that no more are added.
    pub fn closed(built: usize, pinned: usize, moving: usize) -> Self {
        let old = built + pinned;
        Self { standing: old - moving, old, owned: built, is_open: false, recipe: Vec::new() }
    }
}

/// The kinds that count: those on offer, and then the others that the plot holds. With them comes
/// the number on offer.
pub(super) fn kinds(plot: &Grid, rules: &Rules) -> Result<(Vec<Item>, usize), Error> {
    let mut is_there = [false; 256];
    plot.values().iter().for_each(|&symbol| is_there[usize::from(symbol)] = true);
    let built = || rules.known().filter(|item| is_there[usize::from(item.symbol())]);
    let (mut kinds, water) = (rules.offered.clone(), &Item::built_in()[0]);
    if kinds.is_empty() && !rules.materials.is_empty() {
        kinds.extend(rules.craftable().into_iter().cloned());
    } else if kinds.is_empty() && !rules.trellis && built().all(|item| item == water) {
        kinds.push(water.clone());
    }
    if !rules.materials.is_empty() && kinds.iter().all(|item| rules.recipe_for(item).is_none()) {
        return Err(nothing_to_craft(rules));
    }
    let offered = kinds.len();
    for item in built() {
        if kinds.iter().all(|kind| kind.symbol() != item.symbol()) {
            let cell = plot.find(|symbol| symbol == item.symbol()).expect("it was seen");
            admit(&kinds, item).map_err(|error| error.at(Place::Cell(cell)))?;
            kinds.push(item.clone());
        }
    }
    Ok((kinds, offered))
}

/// The materials of an item's recipe that the player has not named.
pub(super) fn unnamed<'a>(item: &'a Item, rules: &Rules) -> Vec<&'a str> {
    let names = item.recipe().iter().map(|(name, _)| name.as_str());
    names.filter(|name| rules.material(name).is_none()).collect()
}

fn nothing_to_craft(rules: &Rules) -> Error {
    let candidates = if rules.offered.is_empty() { Item::built_in() } else { &rules.offered };
    let begun = candidates.iter().filter(|item| unnamed(item, rules).len() < item.recipe().len());
    let remedy = match begun.min_by_key(|item| unnamed(item, rules).len()) {
        Some(item) => format!("{} also takes {}", item.name(), unnamed(item, rules).join(" and ")),
        None => "offer an item whose recipe takes them".to_owned(),
    };
    Error::new("no item on offer can be crafted from what ‹have› gives", remedy)
}

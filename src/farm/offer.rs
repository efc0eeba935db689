//! The items to offer on a plot from Stardew Valley, where the user names none.

use super::{Item, Rules, Settings};
use crate::Grid;
use crate::survey::Inventory;

const SPRINKLER: &str = "sprinkler";
const IRIDIUM: &str = "iridium-sprinkler";
const SCARECROW: &str = "scarecrow";

impl Settings {
    /// Offers the player's own items on a save, or the usual ones on a place or a map, unless the
    /// settings offer some. Returns notes on what that assumes.
    pub(crate) fn offer_defaults(&mut self, plot: &Grid) -> Vec<String> {
        let names_items = !self.item.is_empty() || self.reach.is_some() || self.rules.is_some();
        let Some(is_farm) = self.survey.is_farm.filter(|_| !names_items) else { return Vec::new() };
        let rules = self.to_rules().unwrap_or_default();
        let (items, notes) = match &self.survey.inventory {
            Some(inventory) => {
                let items = own(inventory, plot, is_farm, &rules);
                let notes = notes_on(&items, inventory, plot, is_farm, &rules);
                (items, notes)
            }
            None => usual(is_farm, &rules),
        };
        self.item = items.iter().map(|item| item.offer(item.stock())).collect();
        notes
    }
}

/// For a place or a map, which has no player.
fn usual(is_farm: bool, rules: &Rules) -> (Vec<Item>, Vec<String>) {
    let (names, note): (&[&str], _) = match is_farm {
        _ if !rules.materials.is_empty() => return (craftable(&[], is_farm, rules), Vec::new()),
        _ if rules.trellis => (&[], "the crops are to be watered by hand"),
        true => (
            &[IRIDIUM, SCARECROW],
            "this plans with any number of iridium sprinklers and scarecrows",
        ),
        false => (&[IRIDIUM], "this plans with any number of iridium sprinklers"),
    };
    (names.iter().map(|name| named(name)).collect(), vec![format!("no items are named, so {note}")])
}

/// What a save's player owns, and the kinds that the materials of the rules pay for.
pub(super) fn own(inventory: &Inventory, plot: &Grid, is_farm: bool, rules: &Rules) -> Vec<Item> {
    let stock = |(item, built, spare): (&Item, usize, usize)| {
        // A replan adds what is built to the stock by itself.
        item.clone().with_stock(if rules.replan { spare } else { built.saturating_add(spare) })
    };
    let mut items: Vec<Item> = owned(inventory, plot, is_farm).map(stock).collect();
    items.extend(craftable(&items, is_farm, rules));
    if !items.iter().any(Item::waters) && (is_farm || !rules.trellis) {
        // With no kind that waters, no crop would need water.
        items.insert(0, named(SPRINKLER).with_stock(0));
    }
    items
}

/// The sprinklers and scarecrows that are of use in a place.
pub(super) fn useful(is_farm: bool) -> impl Iterator<Item = &'static Item> {
    let is_useful = move |item: &&Item| item.waters() || is_farm && item.need() == "guard";
    Item::built_in().iter().filter(|item| item.is_stardew()).filter(is_useful)
}

/// Each kind that the player has, with how many are built here and how many are spare.
fn owned(
    inventory: &Inventory,
    plot: &Grid,
    is_farm: bool,
) -> impl Iterator<Item = (&'static Item, usize, usize)> {
    let counted = useful(is_farm).map(|item| {
        let built = plot.values().iter().filter(|&&symbol| symbol == item.symbol()).count();
        (item, built, inventory.items.get(item.name()).copied().unwrap_or(0))
    });
    counted.filter(|&(_, built, spare)| built > 0 || spare > 0)
}

fn craftable(offered: &[Item], is_farm: bool, rules: &Rules) -> Vec<Item> {
    let is_new = |item: &&Item| offered.iter().all(|own| own.name() != item.name());
    let is_useful = |item: &&Item| useful(is_farm).any(|own| own.name() == item.name());
    let kinds = rules.craftable().into_iter().filter(is_useful).filter(is_new);
    kinds.map(|item| item.clone().with_stock(0)).collect()
}

fn notes_on(
    items: &[Item],
    inventory: &Inventory,
    plot: &Grid,
    is_farm: bool,
    rules: &Rules,
) -> Vec<String> {
    let count = |(item, built, spare): (&Item, usize, usize)| {
        format!("{} {} ({built} built, {spare} spare)", built.saturating_add(spare), item.name())
    };
    let counts: Vec<String> = owned(inventory, plot, is_farm).map(count).collect();
    let mut notes = Vec::new();
    if !counts.is_empty() {
        notes.push(format!("the stock, with chests and backpacks: {}", counts.join(", ")));
    }
    let has_sprinkler = owned(inventory, plot, is_farm).any(|(item, ..)| item.waters());
    let has_scarecrow = items.iter().any(|item| item.need() == "guard");
    let by_hand = match is_farm {
        _ if has_sprinkler || !rules.materials.is_empty() => None,
        _ if rules.crops.is_some() || rules.trellis && !is_farm => {
            Some("you own no sprinkler, so the crops are to be watered by hand")
        }
        true => Some("you own no sprinkler; ‹crops› sets how many crops to water by hand"),
        false => Some(
            "you have no sprinkler here or to spare; ‹crops› plans a field to water by hand, and \
             ‹item = iridium-sprinkler› one for later",
        ),
    };
    let crows =
        "you own no scarecrow, so the crops are not guarded; crows come to 16 crops or more";
    notes.extend(
        by_hand.into_iter().chain((is_farm && !has_scarecrow).then_some(crows)).map(str::to_owned),
    );
    notes
}

fn named(name: &str) -> Item {
    name.parse().expect("it is built in")
}

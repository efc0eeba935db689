//! Stock, materials, and what it costs to have more items than the player owns.

use super::Encoder;
use crate::Cell;
use crate::farm::goals::{CRAFTED, CROPS};
use gridwright_solver::{Cost, Literal};

/// What the items outside a window leave of one kind's supply.
pub(super) struct Share {
    /// How many the window may hold, if that is limited.
    pub room: Option<usize>,
    /// What each of them costs, however many there are.
    pub cost: Cost,
    /// How many the layout at hand has inside, and how many crafted ones outside.
    inside: usize,
    crafted_outside: usize,
    /// Two thresholds on the count in the window, each with the cost of an item beyond it: first
    /// for items to craft, then for items that are new to the plot.
    tiers: [(usize, Cost); 2],
}

impl Encoder<'_> {
    pub(super) fn shares(&self) -> Vec<Share> {
        let (field, weights) = (self.field, self.terms.weights);
        let share = |&number: &usize| {
            let is_own = |&cell: &Cell| self.layout.get(field.index(cell)) == Some(number);
            let (kind, inside) =
                (&field.kinds[number], self.key.window.cells().filter(is_own).count());
            let outside = self.layout.count(number) - inside;
            let tiers = [
                (kind.owned.saturating_sub(outside), weights[CRAFTED]),
                (kind.old.saturating_sub(outside), weights[CROPS] * field.worth as Cost),
            ];
            Share {
                room: kind.spare.map(|spare| spare - outside),
                cost: tiers.iter().filter(|tier| tier.0 == 0).map(|tier| tier.1).sum(),
                inside,
                crafted_outside: outside.saturating_sub(kind.owned),
                tiers,
            }
        };
        self.terms.kinds.iter().map(share).collect()
    }

    pub(super) fn state_supply(&mut self, shares: &[Share]) {
        let mut materials: Vec<_> = self.field.materials.iter().map(|&m| (m, Vec::new())).collect();
        for (own, share) in shares.iter().enumerate() {
            let recipe = &self.kinds[own].recipe.clone();
            let [crafted, new] = share.tiers;
            if share.room.is_none() && recipe.is_empty() && crafted.0 + new.0 == 0 {
                continue;
            }
            let items: Vec<Literal> =
                self.key.items[own].iter().flatten().map(|c| c.is(true)).collect();
            if let Some(room) = share.room {
                self.model.at_most(room, items.iter().copied());
            }
            if new.1 > 0 {
                self.beyond(new, &items, share);
            }
            if crafted.1 > 0 || !recipe.is_empty() {
                let crafted = self.beyond(crafted, &items, share);
                for &(material, amount) in recipe {
                    let (left, uses) = &mut materials[material];
                    *left -= amount as i64 * share.crafted_outside as i64;
                    uses.extend(crafted.iter().map(|&item| (item, amount as u32)));
                }
            }
        }
        materials.into_iter().for_each(|(left, uses)| self.model.limit(left, uses));
    }

    /// Literals of which at least as many hold as there are `items` beyond a tier's number. Unless
    /// those are the items themselves, each is a choice with the tier's cost.
    fn beyond(
        &mut self,
        (free, cost): (usize, Cost),
        items: &[Literal],
        share: &Share,
    ) -> Vec<Literal> {
        if free == 0 {
            return items.to_vec();
        }
        let most = items.len().min(share.room.unwrap_or(usize::MAX));
        let corner = Cell { row: self.key.window.rows.start, col: self.key.window.cols.start };
        let extra = |nth| self.model.choice(corner, cost as i32, nth < share.inside).is(true);
        let extras: Vec<Literal> = (free..most).map(extra).collect();
        if !extras.is_empty() {
            self.model
                .at_most(most, items.iter().copied().chain(extras.iter().map(|&extra| !extra)));
        }
        extras
    }
}

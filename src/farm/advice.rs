//! What a save's player would gain by crafting. Each gain is that of a plan that was really made.

use super::plot::Plot;
use super::{Answer, Item, Problem, Rules, offer};
use crate::Options;
use crate::survey::Inventory;
use crate::words::counted;

/// The work for the plan with all materials, and for each plan with one more item.
const WORK_FOR_MATERIALS: u64 = 400_000_000;
const WORK_FOR_AN_ITEM: u64 = 10_000_000;

/// Advice for a plan that uses just what the player owns.
pub(super) struct Adviser<'a> {
    plot: &'a Plot,
    inventory: &'a Inventory,
    is_farm: bool,
}

/// How many crops a plan adds, and by how many it cuts those that are watered by hand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Gain(i64, i64);

impl<'a> Adviser<'a> {
    /// There is none if the user named the items or the materials.
    pub fn of(plot: &'a Plot) -> Option<Self> {
        let (inventory, is_farm) = plot.survey.inventory.as_ref().zip(plot.survey.is_farm)?;
        let own = offer::own(inventory, plot.given(), is_farm, &plot.rules);
        let is_own = plot.rules.materials.is_empty() && plot.rules.offered == own;
        is_own.then_some(Self { plot, inventory, is_farm })
    }

    /// Adds what the materials would gain and, if nothing is to change, the best next item.
    pub fn advise(&self, answer: &mut Answer, options: &Options) {
        let stored = |name: &str| self.inventory.materials.get(name).copied().unwrap_or(0);
        let is_paid = |item: &&Item| item.recipe().iter().all(|(name, each)| stored(name) >= *each);
        let mut materials: Vec<(String, usize)> = Vec::new();
        for (name, _) in
            self.craftable().filter(|it| self.knows(it)).filter(is_paid).flat_map(Item::recipe)
        {
            if materials.iter().all(|own| own.0 != *name) {
                materials.push((name.clone(), stored(name)));
            }
        }
        if let Some((plan, gain)) = self.plan(answer, &materials, &options.turn(WORK_FOR_MATERIALS))
        {
            let crafted = plan.kinds.iter().zip(&plan.crafted).filter(|kind| *kind.1 > 0);
            let crafted: Vec<_> =
                crafted.map(|(it, count)| format!("{count} {}", it.name())).collect();
            answer
                .advice
                .push(format!("your materials would craft {}, {gain}", crafted.join(", ")));
            answer.materials_to_plan = materials;
        }
        if answer.changes_nothing() {
            let gains = self.craftable().filter_map(|item| {
                let (_, gain) =
                    self.plan(answer, item.recipe(), &options.turn(WORK_FOR_AN_ITEM))?;
                Some((self.knows(item), gain, item))
            });
            // Of equals, the last is taken, and the plainest kind is listed first.
            let gains: Vec<_> = gains.collect();
            let best = gains.into_iter().rev().max_by_key(|&(is_known, gain, _)| (is_known, gain));
            let next = best.map_or(
                "no one item more would gain a crop".to_owned(),
                |(is_known, gain, item)| {
                    let learn = if is_known { "" } else { "; its recipe is not learned yet" };
                    let recipe: Vec<_> =
                        item.recipe().iter().map(|(it, each)| format!("{each} {it}")).collect();
                    format!(
                        "the next item that would gain most is one {} ({}{learn}), {gain}",
                        item.name(),
                        recipe.join(", ")
                    )
                },
            );
            answer.advice.insert(0, next);
        }
    }

    fn craftable(&self) -> impl Iterator<Item = &'static Item> + use<> {
        offer::useful(self.is_farm).filter(|item| !item.recipe().is_empty())
    }

    fn knows(&self, item: &Item) -> bool {
        self.inventory.unlearned.iter().all(|name| name != item.name())
    }

    /// The plan with these materials too, from the layout of `base`, if it crafts and gains.
    fn plan(
        &self,
        base: &Answer,
        materials: &[(String, usize)],
        options: &Options,
    ) -> Option<(Answer, Gain)> {
        materials.first()?;
        let Plot { rules, survey, .. } = self.plot;
        let mut rules = Rules { materials: materials.to_vec(), ..rules.clone() };
        rules.offered = offer::own(self.inventory, self.plot.given(), self.is_farm, &rules);
        let problem = Problem::surveyed(self.plot.given().clone(), rules, survey.clone()).ok()?;
        let plan = problem.search(Some(&base.grid), options, &mut |_| {});
        let goal = |answer: &Answer, place: usize| answer.report.goals[place].value as i64;
        let gain = Gain(goal(&plan, 0) - goal(base, 0), goal(base, 1) - goal(&plan, 1));
        (gain > Gain(0, 0) && plan.crafted.iter().any(|&count| count > 0)).then_some((plan, gain))
    }
}

impl std::fmt::Display for Gain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let crops = (self.0 > 0).then(|| counted(self.0 as usize, "more crop"));
        let watered = (self.1 > 0).then(|| format!("{} fewer to water by hand", self.1));
        write!(f, "for {}", crops.into_iter().chain(watered).collect::<Vec<_>>().join(" and "))
    }
}

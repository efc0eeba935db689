//! The candidate strokes of a repair in one window: the stray ink that each saves, and the blank
//! cells that it inks. Most are dominated or cost more than they can save, and are dropped before
//! the solver sees them.

use super::job::Mending;
use crate::Cell;
use crate::grid::Window;
use crate::paint::strokes::{Stroke, StrokeSet};
use gridwright_solver::{Budget, Stop};
use std::collections::HashMap;

/// Offers between two looks at the clock.
const OFFERS_PER_POLL: usize = 64;

pub(super) struct Offer {
    pub stroke: Stroke,
    /// Whether the layout at hand has it. Such an offer is never dropped.
    pub is_used: bool,
    /// Places in [`Offers::cells`], in order.
    pub saves: Vec<u32>,
    pub inks: Vec<u32>,
}

pub(super) struct Offers {
    /// The stray and blank cells within reach that no stroke outside the window paints.
    pub cells: Vec<Cell>,
    pub offers: Vec<Offer>,
}

fn poll(index: usize, budget: &Budget) -> Result<(), Stop> {
    if index.is_multiple_of(OFFERS_PER_POLL) { budget.check() } else { Ok(()) }
}

/// Both are in order.
fn is_subset(part: &[u32], whole: &[u32]) -> bool {
    let mut rest = whole.iter();
    part.len() <= whole.len()
        && part.iter().all(|own| rest.find(|other| *other >= own) == Some(own))
}

impl Offers {
    pub fn new(
        job: &Mending,
        window: &Window,
        layout: &StrokeSet,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let prints = &job.problem.prints;
        let is_whole = *window == prints.extent();
        let is_outside = |stroke| !window.contains(layout.center(stroke));
        let (mut cells, mut places) = (Vec::new(), HashMap::new());
        let mut place = |cell| {
            *places.entry(cell).or_insert_with(|| {
                let is_open = is_whole || !prints.over(cell, layout).any(is_outside);
                is_open.then(|| (cells.len() as u32, cells.push(cell)).0)
            })
        };
        // Stray ink that no allowed stroke touches is part of the cost too.
        prints.reached(window).filter(|&cell| job.stray.contains(cell)).for_each(|cell| {
            place(cell);
        });
        let mut offers = Vec::new();
        let brushes = 0..job.helpful.planes.len();
        let strokes =
            window.cells().flat_map(|at| brushes.clone().map(move |b| layout.stroke(b, at)));
        for stroke in strokes.filter(|&stroke| job.helpful.contains(stroke)) {
            poll(offers.len(), budget)?;
            let [saves, inks] = [&job.stray, &job.blank].map(|set| {
                let mut under: Vec<u32> =
                    prints.under(stroke, set).filter_map(&mut place).collect();
                under.sort_unstable();
                under
            });
            offers.push(Offer { stroke, is_used: layout.contains(stroke), saves, inks });
        }
        Ok(Self { cells, offers })
    }

    /// Enough of the offers for some best repair.
    pub fn worthwhile(mut self, budget: &Budget) -> Result<Self, Stop> {
        self.drop_dominated(budget)?;
        while self.drop_overpriced(budget)? {}
        Ok(self)
    }

    /// For each cell, the offers that save it or ink it.
    fn over(&self) -> Vec<Vec<usize>> {
        let mut over = vec![Vec::new(); self.cells.len()];
        for (index, offer) in self.offers.iter().enumerate() {
            offer.saves.iter().chain(&offer.inks).for_each(|&cell| over[cell as usize].push(index));
        }
        over
    }

    /// Returns whether any went.
    fn keep(&mut self, is_kept: &[bool]) -> bool {
        let (before, mut is_kept) = (self.offers.len(), is_kept.iter());
        self.offers.retain(|offer| is_kept.next() == Some(&true) || offer.is_used);
        self.offers.len() < before
    }

    /// Drops an offer if another saves all that it does, and inks no other cell.
    fn drop_dominated(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (over, mut is_kept) = (self.over(), vec![true; self.offers.len()]);
        for (index, offer) in self.offers.iter().enumerate() {
            poll(index, budget)?;
            let beats = |&rival: &usize| {
                let Offer { saves, inks, .. } = &self.offers[rival];
                (rival != index && is_kept[rival] && inks.len() <= offer.inks.len())
                    && (is_subset(&offer.saves, saves) && is_subset(inks, &offer.inks))
            };
            is_kept[index] =
                offer.saves.first().is_some_and(|&at| !over[at as usize].iter().any(beats));
        }
        self.keep(&is_kept);
        Ok(())
    }

    /// Drops an offer that inks as many cells as all the offers that share one of them can save.
    /// To leave those cells blank, and erase what then goes dry, would be no worse.
    fn drop_overpriced(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let (over, mut is_kept) = (self.over(), Vec::new());
        let mut at_stake = vec![None; self.cells.len()];
        // The last list that each stray cell was counted for.
        let (mut listed, mut counted) = (vec![u32::MAX; over.len()], vec![usize::MAX; over.len()]);
        for (index, offer) in self.offers.iter().enumerate() {
            poll(index, budget)?;
            let mut count = 0;
            let is_fair = offer.inks.iter().any(|&blank| {
                let stray: &Vec<u32> = at_stake[blank as usize].get_or_insert_with(|| {
                    let saved =
                        over[blank as usize].iter().flat_map(|&each| &self.offers[each].saves);
                    saved
                        .copied()
                        .filter(|&cell| {
                            std::mem::replace(&mut listed[cell as usize], blank) != blank
                        })
                        .collect()
                });
                let is_new =
                    |cell: &&u32| std::mem::replace(&mut counted[**cell as usize], index) != index;
                count += stray.iter().filter(is_new).count();
                count > offer.inks.len()
            });
            is_kept.push(is_fair || offer.inks.is_empty());
        }
        Ok(self.keep(&is_kept))
    }
}

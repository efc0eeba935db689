//! Makes a layout fit to show: no item cuts a way off, and none could go without a loss.

use super::field::Field;
use super::goals::{Costs, Totals};
use super::layout::Layout;
use super::walks::Wall;
use super::watering::{Thirst, Watering};
use crate::grid::Window;

/// A layout that keeps every rule, and what it is worth.
#[derive(Clone)]
pub(super) struct Scored {
    pub layout: Layout,
    pub costs: Costs,
    /// The distance of its farthest crop.
    pub farthest: usize,
}

/// How many sources serve each cell, kept up to date as items are taken away.
pub(super) struct Tally<'a> {
    field: &'a Field<'a>,
    layout: Layout,
    /// Per need and cell. All that is built or natural counts as one, and a reach has fewer than
    /// 2^16 - 1 cells.
    sources: Vec<Vec<u16>>,
    /// Soil under no item that can be sown once it is served.
    free: Vec<bool>,
    watering: Watering<'a>,
}

impl<'a> Tally<'a> {
    pub fn new(field: &'a Field<'a>, layout: Layout) -> Self {
        let fixed = |need| field.lacks.iter().map(|lacks| u16::from(!lacks >> need & 1)).collect();
        let sources = field.needs().map(fixed).collect();
        let mut tally = Self {
            field,
            layout,
            sources,
            free: field.soil.clone(),
            watering: Watering::new(field),
        };
        for index in 0..tally.layout.walkways.len() {
            tally.free[index] = tally.is_sowable(index);
        }
        for (index, kind) in tally.layout.items() {
            let own = &field.kinds[kind];
            for span in own.reach.spans(field.cell(index), &field.extent) {
                for need in own.met() {
                    tally.sources[need][span.clone()].iter_mut().for_each(|sources| *sources += 1);
                }
            }
            field.footprint(index, kind).for_each(|covered| tally.free[covered] = false);
            tally.watering.set(index, kind, true, |_| {});
        }
        tally
    }

    /// Whether a cell is soil and, under a trellis, beside a walkway but none itself.
    #[inline]
    fn is_sowable(&self, index: usize) -> bool {
        let (field, ways) = (self.field, &self.layout.walkways);
        field.soil[index]
            && (ways.is_empty() || !ways[index] && field.around(index).any(|at| ways[at]))
    }

    #[inline]
    fn is_served(&self, index: usize) -> bool {
        self.sources.iter().all(|sources| sources[index] > 0)
    }

    #[inline]
    fn is_crop(&self, index: usize) -> bool {
        self.free[index] && self.is_served(index)
    }

    /// The cells that can grow a crop.
    pub fn crops(&self) -> impl Iterator<Item = usize> {
        (0..self.free.len()).filter(|&index| self.is_crop(index))
    }

    /// Whether a crop on this cell is watered by hand.
    pub fn is_dry(&self, index: usize) -> bool {
        self.watering.is_dry(index)
    }

    pub fn totals(&self) -> Totals {
        let mut totals = Totals::new(self.field, self.crops().map(|at| (at, self.is_dry(at))));
        totals.dry_living = self.watering.dry_living();
        let is_there = |&&(cell, kind): &&_| self.layout.get(self.field.index(cell)) == Some(kind);
        totals.kept = self.field.plot.movable.iter().filter(is_there).count();
        totals
    }

    /// The crops that only this item serves.
    fn dependents(&self, index: usize, kind: usize) -> impl Iterator<Item = usize> {
        let (field, kind) = (self.field, &self.field.kinds[kind]);
        let reached = kind.reach.spans(field.cell(index), &field.extent).flatten();
        reached.filter(|&at| kind.met().any(|need| self.sources[need][at] == 1) && self.is_crop(at))
    }

    /// The crops that would grow where an item stands.
    fn displaced(&self, index: usize, kind: usize) -> usize {
        let cells = self.field.footprint(index, kind);
        cells.filter(|&at| self.is_served(at) && self.is_sowable(at)).count()
    }

    /// Whether an item alone waters a crop that would grow without it.
    fn saves_watering(&self, index: usize, kind: usize) -> bool {
        let is_crop = |at: usize| self.field.thirst[at] == Thirst::Living || self.is_crop(at);
        self.watering.dependents(index, kind).any(is_crop)
    }

    /// Whether an item earns nothing: without it, no crop is lost or left to water by hand.
    ///
    /// An item that stood before a replan goes only if that gains a crop, and never under a cap.
    /// With a `worth`, a new item goes whenever it earns fewer crops than that.
    fn is_removable(&self, index: usize, kind: usize, worth: usize) -> bool {
        let is_kept = self.field.is_kept(index, kind);
        let price = if self.layout.count(kind) > self.field.kinds[kind].old { worth } else { 0 };
        if is_kept && self.field.plot.seeds.is_some()
            || price == 0 && self.saves_watering(index, kind)
        {
            return false;
        }
        let enough = self.displaced(index, kind) + price.max((!is_kept).into());
        enough > 0 && self.dependents(index, kind).nth(enough - 1).is_none()
    }

    /// The places of the items that could each go, alone, with no fewer crops left.
    pub fn removable(&self) -> impl Iterator<Item = usize> {
        self.layout.items().filter(|&(at, kind)| self.is_removable(at, kind, 0)).map(|(at, _)| at)
    }

    /// The walls that cut off a crop or an exit.
    pub fn walls(&self) -> Vec<Wall> {
        let field = self.field;
        let blocks = |(kind, &count): (usize, &usize)| count > 0 && field.kinds[kind].blocks;
        let can_block = self.layout.counts().iter().enumerate().any(blocks);
        let walks = field.walks.as_ref().filter(|_| can_block && self.layout.walkways.is_empty());
        walks.map_or(Vec::new(), |walks| walks.walls(field, &self.layout, |at| self.is_crop(at)))
    }

    fn remove(&mut self, index: usize, kind: usize) {
        let (field, own) = (self.field, &self.field.kinds[kind]);
        for span in own.reach.spans(field.cell(index), &field.extent) {
            for need in own.met() {
                self.sources[need][span.clone()].iter_mut().for_each(|sources| *sources -= 1);
            }
        }
        field.footprint(index, kind).for_each(|at| self.free[at] = self.is_sowable(at));
        self.watering.set(index, kind, false, |_| {});
        self.layout.set(index, None);
    }

    /// Takes away the items farthest from home, while `enough` cells are left to sow.
    pub fn trimmed(mut self, enough: usize) -> Self {
        let mut items: Vec<_> = self.layout.items().collect();
        items.sort_by_key(|&(index, _)| self.field.distance(index));
        let mut crops = self.crops().count();
        for (index, kind) in items.into_iter().rev() {
            let left = crops + self.displaced(index, kind) - self.dependents(index, kind).count();
            if left >= enough {
                self.remove(index, kind);
                crops = left;
            }
        }
        self
    }

    /// Opens a wall where that loses least.
    fn breach(&mut self, wall: &Wall) {
        let field = self.field;
        let covering = wall.cells.iter().flat_map(|&at| {
            let near = Window::of(field.cell(at)).grown(field.widest() - 1, &field.extent);
            let items = near.cells().map(|cell| field.index(cell));
            let items = items.filter_map(|index| Some((index, self.layout.get(index)?)));
            items.filter(move |&(index, kind)| field.footprint(index, kind).any(|own| own == at))
        });
        let loss = |&(index, kind): &(usize, usize)| self.dependents(index, kind).count();
        if let Some((index, kind)) = covering.min_by_key(loss) {
            self.remove(index, kind);
        }
    }

    /// The layout with no removable item and no wall left.
    pub fn settled(mut self) -> Scored {
        let (field, mut changed) = (self.field, true);
        while std::mem::take(&mut changed) {
            for index in 0..self.free.len() {
                let is_removable = |&kind: &usize| self.is_removable(index, kind, field.worth);
                if let Some(kind) = self.layout.get(index).filter(is_removable) {
                    self.remove(index, kind);
                    changed = true;
                }
            }
            for wall in if changed { Vec::new() } else { self.walls() } {
                self.breach(&wall);
                changed = true;
            }
        }
        self.scored()
    }

    /// The layout as it is, which must have no wall and no removable item.
    pub fn scored(self) -> Scored {
        let (field, totals) = (self.field, self.totals());
        let (costs, farthest) =
            (totals.costs(field, self.layout.counts()), totals.best(totals.sown(field)).1);
        Scored { layout: self.layout, costs, farthest }
    }
}

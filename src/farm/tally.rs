//! A layout whose crops and costs are kept up to date as single items come and go.

use super::field::Field;
use super::goals::{Costs, Totals};
use super::layout::Layout;
use super::watering::{Thirst, Watering};

/// An item: the place of its top left cell, and its kind.
pub(super) type Piece = (usize, usize);

/// Is told of each cell that gains a crop, or loses it.
pub(super) trait OnCrop: FnMut(usize, bool) {}
impl<F: FnMut(usize, bool)> OnCrop for F {}

pub(super) struct Tally<'a> {
    pub field: &'a Field<'a>,
    pub layout: Layout,
    pub totals: Totals,
    pub watering: Watering<'a>,
    /// Per need and cell: how many serve it. All that is built or natural counts as one, and a
    /// reach has fewer than 2^16 - 1 cells.
    pub sources: Vec<Vec<u16>>,
    /// Per cell: how many reasons there are why no crop grows there.
    pub hindrances: Vec<u8>,
    /// Under a trellis, per cell: the walkways around it.
    access: Vec<u8>,
}

impl<'a> Tally<'a> {
    pub fn new(field: &'a Field<'a>, layout: Layout) -> Self {
        let fixed = |need| field.lacks.iter().map(|lacks| u16::from(!lacks >> need & 1)).collect();
        let mut sources: Vec<Vec<u16>> = field.needs().map(fixed).collect();
        let mut hindrances: Vec<u8> = field.soil.iter().map(|&soil| u8::from(!soil)).collect();
        let (mut watering, mut kept, ways) = (Watering::new(field), 0, &layout.walkways);
        for (index, kind) in layout.items() {
            let own = &field.kinds[kind];
            for span in own.reach.spans(field.cell(index), &field.extent) {
                own.met()
                    .for_each(|need| sources[need][span.clone()].iter_mut().for_each(|n| *n += 1));
            }
            field.footprint(index, kind).for_each(|covered| hindrances[covered] += 1);
            watering.set(index, kind, true, |_| {});
            kept += usize::from(field.is_kept(index, kind));
        }
        for sources in &sources {
            hindrances.iter_mut().zip(sources).for_each(|(own, &n)| *own += u8::from(n == 0));
        }
        let beside = |at: usize| field.around(at).filter(|&near| ways[near]).count() as u8;
        let access: Vec<u8> = (0..ways.len()).map(beside).collect();
        (0..ways.len())
            .for_each(|at| hindrances[at] += u8::from(ways[at]) + u8::from(access[at] == 0));
        let crops = (0..hindrances.len()).filter(|&at| hindrances[at] == 0);
        let mut totals = Totals::new(field, crops.map(|at| (at, watering.is_dry(at))));
        (totals.dry_living, totals.kept) = (watering.dry_living(), kept);
        Self { field, layout, totals, watering, sources, hindrances, access }
    }

    pub fn costs(&self) -> Costs {
        self.totals.costs(self.field, self.layout.counts())
    }

    #[inline]
    pub fn is_crop(&self, index: usize) -> bool {
        self.hindrances[index] == 0
    }

    /// The cells that can be sown.
    pub fn crops(&self) -> impl Iterator<Item = usize> {
        (0..self.hindrances.len()).filter(|&index| self.is_crop(index))
    }

    /// Puts an item on its cells, or takes it off them. What it serves does not change.
    #[inline]
    pub fn stand(&mut self, (index, kind): Piece, is_there: bool, on_crop: &mut impl OnCrop) {
        self.layout.set(index, is_there.then_some(kind));
        self.field.footprint(index, kind).for_each(|at| self.hinder(at, is_there, on_crop));
        step(&mut self.totals.kept, is_there, self.field.is_kept(index, kind).into());
    }

    /// Lets an item serve its reach, or cease to.
    #[inline]
    pub fn serve(&mut self, (index, kind): Piece, is_there: bool, on_crop: &mut impl OnCrop) {
        let (field, own) = (self.field, &self.field.kinds[kind]);
        for need in own.met() {
            let mut all = std::mem::take(&mut self.sources[need]);
            for span in own.reach.spans(field.cell(index), &field.extent) {
                for (sources, at) in all[span.clone()].iter_mut().zip(span) {
                    step(sources, is_there, 1);
                    if *sources == u16::from(is_there) {
                        self.hinder(at, !is_there, on_crop);
                    }
                }
            }
            self.sources[need] = all;
        }
        let Self { totals, hindrances, watering, .. } = self;
        watering.set(index, kind, is_there, |at| {
            if field.thirst[at] == Thirst::Living {
                step(&mut totals.dry_living, !is_there, 1);
            } else if hindrances[at] == 0 {
                totals.count(field.distance(at), is_there, false);
                totals.count(field.distance(at), !is_there, true);
            }
        });
    }

    /// Makes a cell a walkway, or no longer one.
    pub fn toggle(&mut self, index: usize, on_crop: &mut impl OnCrop) {
        let is_way = !self.layout.walkways[index];
        self.layout.walkways[index] = is_way;
        self.hinder(index, is_way, on_crop);
        for at in self.field.around(index) {
            step(&mut self.access[at], is_way, 1);
            if self.access[at] == u8::from(is_way) {
                self.hinder(at, !is_way, on_crop);
            }
        }
    }

    /// Counts one more reason against a crop on a cell, or one less.
    #[inline]
    fn hinder(&mut self, at: usize, is_more: bool, on_crop: &mut impl OnCrop) {
        step(&mut self.hindrances[at], is_more, 1);
        if self.hindrances[at] == u8::from(is_more) {
            self.totals.count(self.field.distance(at), self.watering.is_dry(at), !is_more);
            on_crop(at, !is_more);
        }
    }
}

/// Counts up or down.
#[inline]
pub(super) fn step<T: std::ops::AddAssign + std::ops::SubAssign>(
    count: &mut T,
    is_up: bool,
    by: T,
) {
    if is_up { *count += by } else { *count -= by }
}

//! A layout whose costs and look are kept up to date as single items come and go.

use crate::farm::field::Field;
use crate::farm::goals::{Costs, Totals};
use crate::farm::layout::Layout;
use crate::farm::routes::Routes;
use crate::farm::watering::{Thirst, Watering};

/// An item: the place of its top left cell, and its kind.
pub(super) type Piece = (usize, usize);

/// Two items in line look as planned as a field's edge that is this much shorter.
const LINE: i64 = 3;

/// One move of the search.
#[derive(Default)]
pub(super) struct Change {
    pub removed: Vec<Piece>,
    pub added: Vec<Piece>,
    /// Cells that become walkways, or cease to be.
    pub toggled: Vec<usize>,
}

pub(super) struct Board<'a> {
    pub field: &'a Field<'a>,
    pub layout: Layout,
    /// Less looks more planned: the length of the fields' edges, less a bonus for items in line.
    pub disorder: i64,
    /// Counted work, in about nanoseconds.
    pub work: u64,
    totals: Totals,
    /// Per cell: the kind that covers it.
    cover: Vec<Option<u8>>,
    /// Per need and cell: how many serve it.
    sources: Vec<Vec<u16>>,
    watering: Watering<'a>,
    /// Per cell: the walkways around it.
    access: Vec<u8>,
    /// Per cell: the reasons why no crop grows there.
    hindrances: Vec<u8>,
    /// Per cell: whether it is part of a field, and a bit for each side that has soil too.
    is_used: Vec<bool>,
    soil_sides: Vec<u8>,
    /// Per kind: the distance of neighbors whose reaches touch, or 0 if it is not built in rows.
    pitches: Vec<usize>,
    routes: Routes<'a>,
}

impl<'a> Board<'a> {
    pub fn new(field: &'a Field<'a>, layout: &Layout) -> Self {
        let (cells, trellis) = (field.soil.len(), !layout.walkways.is_empty());
        let fixed = |need| field.lacks.iter().map(|lacks| u16::from(!lacks >> need & 1)).collect();
        let hindrances: Vec<u8> = (field.lacks.iter().zip(&field.soil))
            .map(|(lacks, &soil)| lacks.count_ones() as u8 + u8::from(!soil) + u8::from(trellis))
            .collect();
        let is_living: Vec<bool> =
            field.plot.symbols.cells().map(|cell| field.plot.crop(cell).is_some()).collect();
        let is_soil = |index: usize| field.soil[index] || is_living[index];
        let soil_sides = |index: usize| {
            let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().enumerate();
            let sides = steps.filter_map(|(bit, (down, right))| {
                let side = field.plot.symbols.step(field.cell(index), down, right)?;
                (is_soil(index) && is_soil(field.index(side))).then_some(1 << bit)
            });
            sides.sum()
        };
        let watering = Watering::new(field);
        let crops = (0..cells).filter(|&at| hindrances[at] == 0);
        let mut totals = Totals::new(field, crops.map(|at| (at, watering.is_dry(at))));
        totals.dry_living = watering.dry_living();
        let mut board = Self {
            field,
            layout: Layout::empty(field),
            disorder: 0,
            work: 20 * cells as u64,
            totals,
            watering,
            cover: vec![None; cells],
            sources: field.needs().map(fixed).collect(),
            access: vec![0; layout.walkways.len()],
            hindrances,
            soil_sides: (0..cells).map(soil_sides).collect(),
            is_used: is_living,
            pitches: field.kinds.iter().map(|kind| kind.pitch().unwrap_or(0)).collect(),
            routes: Routes::new(field),
        };
        (0..cells).filter(|&at| field.soil[at]).for_each(|at| board.refresh_look(at));
        board.layout.walkways = vec![false; layout.walkways.len()];
        let walkways = (0..layout.walkways.len()).filter(|&at| layout.walkways[at]);
        board.exchange(&[], &layout.items().collect::<Vec<_>>(), &walkways.collect::<Vec<_>>());
        board
    }

    pub fn costs(&self) -> Costs {
        self.totals.costs(self.field, self.layout.counts())
    }

    pub fn is_crop(&self, index: usize) -> bool {
        self.hindrances[index] == 0
    }

    pub fn is_walkway(&self, index: usize) -> bool {
        self.layout.walkways.get(index) == Some(&true)
    }

    /// Makes a change, unless an item has no room or cannot be had. Ways home are not looked at.
    pub fn apply(&mut self, change: &Change) -> bool {
        self.work += 60;
        self.exchange(&change.removed, &change.added, &change.toggled)
    }

    pub fn undo(&mut self, change: &Change) {
        self.exchange(&change.added, &change.removed, &change.toggled);
    }

    fn exchange(&mut self, removed: &[Piece], added: &[Piece], toggled: &[usize]) -> bool {
        if !added.iter().all(|&(at, kind)| self.field.kinds[kind].sites[at]) {
            return false;
        }
        removed.iter().for_each(|&piece| self.stand(piece, false));
        for (count, &piece) in added.iter().enumerate() {
            let is_free = self.field.footprint(piece.0, piece.1).all(|at| self.cover[at].is_none());
            let fits = is_free && self.field.door_rivals(&self.layout, piece.0, piece.1).is_empty();
            if !fits || !self.field.affords(self.layout.counts(), piece.1) {
                added[..count].iter().for_each(|&piece| self.stand(piece, false));
                removed.iter().for_each(|&piece| self.stand(piece, true));
                return false;
            }
            self.stand(piece, true);
        }
        toggled.iter().for_each(|&at| self.toggle(at));
        // In this order, the cells that both serve never change.
        added.iter().for_each(|&piece| self.serve::<true>(piece));
        removed.iter().for_each(|&piece| self.serve::<false>(piece));
        true
    }

    /// Puts an item on its cells, or takes it off them.
    fn stand(&mut self, (index, kind): Piece, is_there: bool) {
        self.layout.set(index, is_there.then_some(kind));
        for at in self.field.footprint(index, kind) {
            self.cover[at] = is_there.then_some(kind as u8);
            self.hinder(at, is_there);
            self.refresh_look(at);
        }
        let sign = if is_there { 1 } else { -1 };
        let is_kept = self.field.is_kept(index, kind);
        self.totals.kept = self.totals.kept.wrapping_add_signed(sign * isize::from(is_kept));
        self.disorder -= LINE * sign as i64 * self.in_line(index, kind);
        self.work += 20 + 2 * self.pitches[kind] as u64;
    }

    /// How many of an item's kind are its neighbors in its row and column.
    fn in_line(&self, index: usize, kind: usize) -> i64 {
        let (cell, extent) = (self.field.cell(index), &self.field.extent);
        let (pitch, cols) = (self.pitches[kind], extent.cols.end);
        let is_own = |at: usize| i64::from(self.layout.get(at) == Some(kind));
        let mut count = 0;
        for step in pitch / 2 + 1..=pitch {
            count += if cell.col >= step { is_own(index - step) } else { 0 };
            count += if cell.col + step < cols { is_own(index + step) } else { 0 };
            count += if cell.row >= step { is_own(index - step * cols) } else { 0 };
            count +=
                if cell.row + step < extent.rows.end { is_own(index + step * cols) } else { 0 };
        }
        count
    }

    fn serve<const IS_THERE: bool>(&mut self, (index, kind): Piece) {
        let (field, own) = (self.field, &self.field.kinds[kind]);
        for need in own.met() {
            let mut all = std::mem::take(&mut self.sources[need]);
            for span in own.reach.spans(field.cell(index), &field.extent) {
                for (sources, at) in all[span.clone()].iter_mut().zip(span) {
                    *sources = if IS_THERE { *sources + 1 } else { *sources - 1 };
                    if *sources == u16::from(IS_THERE) {
                        self.hinder(at, !IS_THERE);
                    }
                }
            }
            self.sources[need] = all;
            self.work += 15 + 2 * own.reach.area() as u64;
        }
        if own.waters && !field.thirst.is_empty() {
            self.water(index, kind, IS_THERE);
        }
    }

    fn water(&mut self, index: usize, kind: usize, is_there: bool) {
        let Self { field, totals, hindrances, watering, .. } = self;
        watering.set(index, kind, is_there, |at| {
            if field.thirst[at] == Thirst::Living {
                totals.dry_living =
                    totals.dry_living + usize::from(!is_there) - usize::from(is_there);
            } else if hindrances[at] == 0 {
                totals.clear(field.distance(at), is_there);
                totals.sow(field.distance(at), !is_there);
            }
        });
        self.work += 15 + 3 * field.kinds[kind].reach.area() as u64;
    }

    fn toggle(&mut self, index: usize) {
        let is_way = !self.layout.walkways[index];
        self.layout.walkways[index] = is_way;
        self.hinder(index, is_way);
        for at in self.field.around(index) {
            self.access[at] = if is_way { self.access[at] + 1 } else { self.access[at] - 1 };
            if self.access[at] == u8::from(is_way) {
                self.hinder(at, !is_way);
            }
        }
        self.refresh_look(index);
        self.work += 50;
    }

    /// Counts one more reason against a crop on a cell, or one less.
    #[inline]
    fn hinder(&mut self, at: usize, is_more: bool) {
        let count = &mut self.hindrances[at];
        *count = if is_more { *count + 1 } else { *count - 1 };
        if *count == u8::from(is_more) {
            let (distance, is_dry) = (self.field.distance(at), self.watering.is_dry(at));
            if is_more {
                self.totals.clear(distance, is_dry)
            } else {
                self.totals.sow(distance, is_dry)
            }
            self.refresh_look(at);
            self.work += 10;
        }
    }

    #[inline]
    fn refresh_look(&mut self, at: usize) {
        let is_used = self.is_crop(at) || self.cover[at].is_some();
        if std::mem::replace(&mut self.is_used[at], is_used) == is_used {
            return;
        }
        let cols = self.field.extent.cols.end;
        let sides = [at.wrapping_sub(cols), at.wrapping_sub(1), at + 1, at + cols];
        let open = self.soil_sides[at];
        let alike = (0..4).map(|bit| {
            u32::from(open >> bit & 1) & u32::from(self.is_used.get(sides[bit]) == Some(&is_used))
        });
        self.disorder += i64::from(open.count_ones()) - 2 * i64::from(alike.sum::<u32>());
    }

    /// Whether the change that was just made cuts no soil, exit or walkway off from home.
    pub fn keeps_ways(&mut self, change: &Change) -> bool {
        let Self { field, layout, cover, routes, .. } = self;
        let Some(walks) = &field.walks else { return true };
        let blocks =
            |at: usize| cover[at].is_some_and(|kind| field.kinds[usize::from(kind)].blocks);
        let cells = |&(at, kind): &Piece| field.footprint(at, kind);
        let is_kept = if layout.walkways.is_empty() {
            let closed = change.added.iter().flat_map(cells).filter(|&at| blocks(at));
            let opened = change.removed.iter().flat_map(cells).filter(|&at| !blocks(at));
            let is_needed = |at: usize| field.soil[at] && walks.must_reach(at) || walks.is_exit(at);
            routes.hold(closed, opened, |at| walks.reaches(at) && !blocks(at), is_needed)
        } else {
            let (ways, toggled) = (&layout.walkways, change.toggled.iter().copied());
            let touched = change.added.iter().flat_map(cells).chain(toggled.clone());
            let (closed, opened) =
                (toggled.clone().filter(|&at| !ways[at]), toggled.filter(|&at| ways[at]));
            !touched.into_iter().any(|at| ways[at] && blocks(at))
                && routes.hold(closed, opened, |at| ways[at], |_| true)
        };
        self.work += std::mem::take(&mut self.routes.work);
        is_kept
    }
}

//! Takes away the items whose removal loses no crop.

use super::field::{Field, Layout};

/// How many sources serve each cell, kept up to date as items are taken away.
pub(super) struct Tally<'a> {
    field: &'a Field<'a>,
    layout: Layout,
    /// Per need and cell. All that is built or natural counts as one, and a reach has fewer than
    /// 2^16 - 1 cells.
    sources: Vec<Vec<u16>>,
}

impl<'a> Tally<'a> {
    pub fn new(field: &'a Field<'a>, layout: Layout) -> Self {
        let fixed = |need| field.lacks.iter().map(|lacks| u16::from(!lacks >> need & 1)).collect();
        let mut sources: Vec<Vec<u16>> = field.needs().map(fixed).collect();
        for (index, kind) in layout.items() {
            let kind = &field.kinds[kind];
            for span in kind.reach.spans(field.cell(index), &field.extent) {
                sources[kind.need][span].iter_mut().for_each(|sources| *sources += 1);
            }
        }
        Self { field, layout, sources }
    }

    /// The places of the items that could each go, alone, with no fewer crops left.
    pub fn removable(&self) -> impl Iterator<Item = usize> {
        self.layout.items().filter(|&(at, kind)| self.is_removable(at, kind)).map(|(at, _)| at)
    }

    /// The layout with no removable item left, and its crops.
    pub fn tidied(mut self) -> (Layout, usize) {
        let cells = self.field.soil.len();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for index in 0..cells {
                if let Some(kind) = self.layout.get(index).filter(|&k| self.is_removable(index, k))
                {
                    self.remove(index, kind);
                    changed = true;
                }
            }
        }
        let crops = (0..cells).filter(|&index| self.is_crop(index)).count();
        // Items of two needs can each depend on the other and together gain nothing.
        match self.field.standing_crops() {
            standing if standing >= crops => (Layout::empty(self.field), standing),
            _ => (self.layout, crops),
        }
    }

    #[inline]
    fn is_served(&self, index: usize) -> bool {
        self.field.soil[index] && self.sources.iter().all(|sources| sources[index] > 0)
    }

    #[inline]
    fn is_crop(&self, index: usize) -> bool {
        self.is_served(index) && self.layout.get(index).is_none()
    }

    fn is_removable(&self, index: usize, kind: usize) -> bool {
        let (field, kind) = (self.field, &self.field.kinds[kind]);
        let reached = kind.reach.spans(field.cell(index), &field.extent).flatten();
        let mut lost = reached.filter(|&at| self.sources[kind.need][at] == 1 && self.is_crop(at));
        let regained = usize::from(self.is_served(index));
        lost.nth(regained).is_none()
    }

    fn remove(&mut self, index: usize, kind: usize) {
        let kind = &self.field.kinds[kind];
        for span in kind.reach.spans(self.field.cell(index), &self.field.extent) {
            self.sources[kind.need][span].iter_mut().for_each(|sources| *sources -= 1);
        }
        self.layout.set(index, None);
    }
}

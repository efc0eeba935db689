//! What is left to decide on a plot: where items may go, and which soil still lacks what.

use super::plot::{Plot, is_site, is_soil};
use super::reach::Reach;
use crate::run::Window;
use crate::{Cell, Grid};

/// A kind of item, as the search sees it.
pub(super) struct Kind {
    pub need: usize,
    pub reach: Reach,
    /// How many may be added, if that is limited.
    pub spare: Option<usize>,
}

/// A plot prepared for solving. Its vectors have one entry per cell, row by row.
pub(super) struct Field<'a> {
    pub plot: &'a Plot,
    pub extent: Window,
    /// In the order of the plot's kinds.
    pub kinds: Vec<Kind>,
    /// The kinds that are worth adding, the widest first.
    pub usable: Vec<usize>,
    /// Soil, less some that no layout can serve.
    pub soil: Vec<bool>,
    /// Where a new item may stand.
    pub sites: Vec<bool>,
    /// One bit per need that nothing built or natural meets here.
    pub lacks: Vec<u8>,
    /// The needs that no layout meets on any soil.
    pub unmet: Vec<usize>,
}

/// The new items on a field.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    kinds: Vec<u8>,
    counts: Vec<usize>,
}

impl Layout {
    /// No kind has this number: there are fewer symbols.
    const NONE: u8 = u8::MAX;

    pub fn empty(field: &Field<'_>) -> Self {
        Self { kinds: vec![Self::NONE; field.soil.len()], counts: vec![0; field.kinds.len()] }
    }

    /// The new items of a grid that keeps every rule.
    pub fn read(field: &Field<'_>, grid: &Grid) -> Self {
        let mut layout = Self::empty(field);
        for (index, &symbol) in grid.values().iter().enumerate() {
            layout.set(index, field.plot.kind_of(symbol).filter(|_| field.sites[index]));
        }
        layout
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<usize> {
        (self.kinds[index] != Self::NONE).then(|| self.kinds[index].into())
    }

    #[inline]
    pub fn set(&mut self, index: usize, kind: Option<usize>) {
        if let Some(old) = self.get(index) {
            self.counts[old] -= 1;
        }
        if let Some(new) = kind {
            self.counts[new] += 1;
        }
        self.kinds[index] = kind.map_or(Self::NONE, |kind| kind as u8);
    }

    pub fn count(&self, kind: usize) -> usize {
        self.counts[kind]
    }

    /// The place and kind of each item, row by row.
    pub fn items(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.kinds.len()).filter_map(|index| Some((index, self.get(index)?)))
    }
}

impl<'a> Field<'a> {
    pub fn new(plot: &'a Plot) -> Self {
        let (rows, cols) = (plot.symbols.rows(), plot.symbols.cols());
        let symbols = plot.symbols.values();
        let sites: Vec<bool> = symbols.iter().map(|&symbol| is_site(symbol)).collect();
        let room = count(&sites);
        let kinds = plot.kinds.iter().zip(&plot.built).map(|(item, built)| Kind {
            need: plot.need_of(item),
            reach: Reach::new(item.reach(), rows, cols),
            spare: item.stock().map(|stock| stock - built).filter(|&spare| spare < room),
        });
        let kinds: Vec<Kind> = kinds.collect();
        let mut field = Self {
            plot,
            extent: Window::whole(rows, cols),
            usable: usable(&kinds),
            kinds,
            soil: symbols.iter().map(|&symbol| is_soil(symbol)).collect(),
            sites,
            lacks: vec![u8::MAX >> (8 - plot.needs.len()); symbols.len()],
            unmet: Vec::new(),
        };
        field.apply_built();
        field.drop_hopeless();
        field
    }

    fn apply_built(&mut self) {
        let (plot, extent) = (self.plot, &self.extent);
        let has_pond = plot.symbols.values().contains(&b'~');
        for ((item, kind), &built) in plot.kinds.iter().zip(&self.kinds).zip(&plot.built) {
            let natural = item.is_natural() && has_pond;
            if built > 0 || natural {
                let serves = |symbol| symbol == item.symbol() || natural && symbol == b'~';
                kind.reach.spread(
                    extent,
                    |cell| serves(plot.symbols[cell]),
                    extent,
                    |span| {
                        self.lacks[span].iter_mut().for_each(|lacks| *lacks &= !(1 << kind.need));
                    },
                );
            }
        }
    }

    /// Takes away the soil with a need that no site can serve.
    fn drop_hopeless(&mut self) {
        let mut beyond_reach = self.lacks.clone();
        let stretches = self.sites.windows(2).filter(|pair| pair[0] != pair[1]).count();
        for kind in self.usable.iter().map(|&kind| &self.kinds[kind]) {
            let mut serve = |span: std::ops::Range<usize>| {
                beyond_reach[span].iter_mut().for_each(|lacks| *lacks &= !(1 << kind.need));
            };
            // A wide reach on broken ground is slow to trace, and gets nearly everywhere.
            if stretches.saturating_mul(kind.reach.work()) > 16 * self.sites.len().max(1 << 16) {
                serve(0..self.sites.len());
            } else {
                let is_site = |cell| self.sites[self.index(cell)];
                kind.reach.spread(&self.extent, is_site, &self.extent, serve);
            }
        }
        let on_soil = beyond_reach.iter().zip(&self.soil).filter(|(_, soil)| **soil);
        let everywhere = on_soil.map(|(&lacks, _)| lacks).reduce(|a, b| a & b).unwrap_or(0);
        self.unmet = self.needs().filter(|need| everywhere >> need & 1 == 1).collect();
        self.soil.iter_mut().zip(beyond_reach).for_each(|(soil, lacks)| *soil &= lacks == 0);
    }

    pub fn needs(&self) -> std::ops::Range<usize> {
        0..self.plot.needs.len()
    }

    /// The usable kinds that meet a need, the widest first.
    pub fn kinds_for(&self, need: usize) -> impl Iterator<Item = usize> {
        self.usable.iter().copied().filter(move |&kind| self.kinds[kind].need == need)
    }

    /// About how many steps it takes to try each usable kind for a need on one site.
    pub fn work_for(&self, need: usize) -> usize {
        self.kinds_for(need).map(|kind| self.kinds[kind].reach.work()).sum()
    }

    /// Whether some usable kind can run out.
    pub fn is_limited(&self) -> bool {
        self.usable.iter().any(|&kind| self.kinds[kind].spare.is_some())
    }

    /// The most rows or columns between a new item and a cell that it serves.
    pub fn radius(&self) -> usize {
        self.usable.iter().map(|&kind| self.plot.kinds[kind].reach().radius()).max().unwrap_or(0)
    }

    /// How much soil lacks a need.
    pub fn lacking(&self, need: usize) -> usize {
        let cells = self.soil.iter().zip(&self.lacks);
        cells.map(|(&soil, lacks)| usize::from(u8::from(soil) & lacks >> need)).sum()
    }

    /// The crops that grow with no new item.
    pub fn standing_crops(&self) -> usize {
        self.soil.iter().zip(&self.lacks).filter(|&(&soil, &lacks)| soil & (lacks == 0)).count()
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.row * self.extent.cols.end + cell.col
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        let (index, cols) = (index as u32, self.extent.cols.end as u32);
        Cell { row: (index / cols) as usize, col: (index % cols) as usize }
    }
}

/// How many of the flags are set.
pub(super) fn count(flags: &[bool]) -> usize {
    flags.iter().map(|&flag| usize::from(flag)).sum()
}

/// Leaves out kinds that are used up, and those that an unlimited one can always stand in for.
fn usable(kinds: &[Kind]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..kinds.len()).collect();
    order.sort_by_key(|&kind| (usize::MAX - kinds[kind].reach.area(), kinds[kind].spare.is_some()));
    let mut usable: Vec<usize> = Vec::new();
    for (index, kind) in order.into_iter().map(|index| (index, &kinds[index])) {
        let replaced = usable.iter().map(|&other| &kinds[other]).any(|other| {
            other.spare.is_none() && other.need == kind.need && other.reach.contains(&kind.reach)
        });
        if !replaced && kind.spare != Some(0) && kind.reach.area() > 0 {
            usable.push(index);
        }
    }
    usable
}

//! The crops that grow whether or not an item waters them, and are then watered by hand.

use super::field::Field;
use super::plot::{Plot, is_soil};
use super::tally::step;
use crate::survey::Crop;

/// Whether the crop on a cell would be watered by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Thirst {
    /// No choice of items or of cells to sow changes what it costs.
    Settled,
    /// A living crop, unless a new item waters it.
    Living,
    /// Soil to sow, unless a new item waters it.
    Sown,
    /// Soil to sow, whatever the items.
    Always,
}

impl Thirst {
    /// Whether a new item can water it.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Living | Self::Sown)
    }
}

/// The thirst of each cell, or an empty list if all are settled.
pub(super) fn thirst(field: &Field<'_>) -> Vec<Thirst> {
    let plot: &Plot = field.plot;
    if !plot.is_save() {
        return Vec::new();
    }
    let (mut is_wet, mut is_in_reach) =
        (vec![false; field.soil.len()], vec![false; field.soil.len()]);
    for &(cell, kind) in plot.standing.iter().filter(|item| field.kinds[item.1].waters) {
        field.kinds[kind].reach.spans(cell, &field.extent).for_each(|span| is_wet[span].fill(true));
    }
    for (item, kind) in plot.kinds.iter().zip(&field.kinds).filter(|kind| kind.1.waters) {
        let (extent, is_pond) =
            (&field.extent, |cell| item.is_natural() && plot.symbols[cell] == b'~');
        kind.reach.spread(extent, is_pond, extent, |span| is_wet[span].fill(true));
        let is_site = |cell| kind.spare != Some(0) && kind.sites[field.index(cell)];
        kind.reach.spread(extent, is_site, extent, |span| is_in_reach[span].fill(true));
    }
    let is_sown_dry = plot.regime.water().is_none();
    let of_cell = |index: usize| {
        let cell = field.cell(index);
        let is_open = is_in_reach[index] && plot.takes_water(cell);
        match plot.crop(cell) {
            _ if is_wet[index] && plot.takes_water(cell) => Thirst::Settled,
            Some(Crop::Low | Crop::Trellis) if is_open => Thirst::Living,
            None if is_sown_dry && is_soil(plot.symbols[cell]) && field.soil[index] => {
                if is_open {
                    Thirst::Sown
                } else {
                    Thirst::Always
                }
            }
            _ => Thirst::Settled,
        }
    };
    let all: Vec<Thirst> = (0..field.soil.len()).map(of_cell).collect();
    if all.iter().all(|&thirst| thirst == Thirst::Settled) { Vec::new() } else { all }
}

/// How many of a layout's items water each cell that is thirsty.
#[derive(Clone)]
pub(super) struct Watering<'a> {
    field: &'a Field<'a>,
    sources: Vec<u16>,
}

impl<'a> Watering<'a> {
    /// With no item.
    pub fn new(field: &'a Field<'a>) -> Self {
        Self { field, sources: vec![0; field.thirst.len()] }
    }

    /// Whether a crop on this cell is watered by hand, as the search counts that.
    #[inline]
    pub fn is_dry(&self, index: usize) -> bool {
        match self.field.thirst.get(index) {
            None | Some(Thirst::Settled) => false,
            Some(_) => self.sources[index] == 0,
        }
    }

    pub fn dry_living(&self) -> usize {
        let cells = self.field.thirst.iter().zip(&self.sources);
        cells.filter(|&(&thirst, &sources)| thirst == Thirst::Living && sources == 0).count()
    }

    /// Adds an item or takes it away, and calls `on_change` for each cell that gets wet or dry.
    #[inline]
    pub fn set(
        &mut self,
        index: usize,
        kind: usize,
        is_there: bool,
        mut on_change: impl FnMut(usize),
    ) {
        for at in reached(self.field, index, kind) {
            let sources = &mut self.sources[at];
            step(sources, is_there, 1);
            if *sources == u16::from(is_there) {
                on_change(at);
            }
        }
    }

    /// The cells that only this item waters.
    pub fn dependents(&self, index: usize, kind: usize) -> impl Iterator<Item = usize> {
        reached(self.field, index, kind).filter(|&at| self.sources[at] == 1)
    }
}

/// The thirsty cells that an item waters.
#[inline]
fn reached<'a>(
    field: &'a Field<'a>,
    index: usize,
    kind: usize,
) -> impl Iterator<Item = usize> + 'a {
    let kind = Some(&field.kinds[kind]).filter(|kind| kind.waters && !field.thirst.is_empty());
    let spans =
        kind.into_iter().flat_map(move |kind| kind.reach.spans(field.cell(index), &field.extent));
    spans.flatten().filter(|&at| field.thirst[at].is_open())
}

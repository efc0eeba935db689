//! A window of a field as choices and clauses, and an assignment as a layout.
//!
//! The cost is the soil that grows no crop: under an item, or left bare. For each soil cell and
//! each need that it lacks, a clause says: bare, or an item on it, or a source in reach.

use super::field::{Field, Layout, count};
use super::reach::Reach;
use crate::Cell;
use crate::run::{Encoding, ModelSize, Window, position};
use gridwright_solver::{Budget, Choice, Cost, Literal, Model, Stop};

/// Says which item each choice places.
pub(super) struct Key {
    window: Window,
    /// Per usable kind, and per cell of the window.
    choices: Vec<Vec<Option<Choice>>>,
}

/// About how large the whole field's model is; rather more than less.
pub(super) fn size(field: &Field<'_>) -> ModelSize {
    let (sites, kinds) = (count(&field.sites) as u64, field.usable.len() as u64);
    let mut size = ModelSize { choices: sites * kinds, ..ModelSize::default() };
    let cells = field.soil.iter().zip(&field.sites);
    let filler = filler(field).is_some();
    let bare = cells.filter(|&(&soil, &site)| soil & !(site & filler)).count() as u64;
    size.choices += bare;
    for need in field.needs() {
        let area = |kind: usize| sites.min(field.kinds[kind].reach.area() as u64);
        let lacking = field.lacking(need) as u64;
        size.clauses += lacking;
        size.literals += lacking * (kinds + field.kinds_for(need).map(area).sum::<u64>()) + bare;
    }
    let rivals = sites * rivals(field).len() as u64;
    let limited = field.usable.iter().filter(|&&kind| field.kinds[kind].spare.is_some());
    size.clauses += rivals;
    size.literals += 2 * rivals + sites * limited.count() as u64;
    size
}

/// With one need, an unlimited item costs what bare soil costs, and serves its neighbors too. So
/// where it may stand, it stands in for `bare`. This is its place among the usable kinds.
fn filler(field: &Field<'_>) -> Option<usize> {
    let unlimited = field.usable.iter().position(|&kind| field.kinds[kind].spare.is_none());
    unlimited.filter(|_| field.needs().len() == 1)
}

/// Pairs of usable kinds that clauses must keep from sharing a cell. Where the wider serves all
/// that the other does, no clause is needed: decoding keeps the wider.
fn rivals(field: &Field<'_>) -> Vec<(usize, usize)> {
    let kind = |usable: usize| &field.kinds[field.usable[usable]];
    let pairs = (0..field.usable.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let nested = |a, b| kind(a).need == kind(b).need && kind(a).reach.contains(&kind(b).reach);
    pairs.filter(|&(a, b)| !nested(a, b)).collect()
}

/// The model of `window`, with the items of `layout` outside it held fixed.
pub(super) fn encode(
    field: &Field<'_>,
    window: &Window,
    layout: &Layout,
    budget: &Budget,
) -> Result<Encoding<Key>, Stop> {
    let region = window.grown(field.radius(), &field.extent);
    let mut builder = Builder {
        field,
        layout,
        lacks: lacks_from_outside(field, layout, window, &region),
        region,
        filler: filler(field),
        room: room(field, layout, window),
        model: Model::new(),
        start: Vec::new(),
        key: Key {
            window: window.clone(),
            choices: vec![vec![None; window.area()]; field.usable.len()],
        },
        bare: Vec::new(),
    };
    builder.add_choices(budget)?;
    builder.add_clauses(budget)?;
    builder.add_limits();
    let offset = if *window == field.extent { -(count(&field.soil) as Cost) } else { 0 };
    let Builder { model, start, key, .. } = builder;
    Ok(Encoding { model, start: Some(start), offset, key })
}

/// Per usable kind: how many of it the window may hold, if that is limited.
fn room(field: &Field<'_>, layout: &Layout, window: &Window) -> Vec<Option<usize>> {
    let room = |&kind: &usize| {
        let unused = field.kinds[kind].spare? - layout.count(kind);
        let inside = window.cells().filter(|&cell| layout.get(field.index(cell)) == Some(kind));
        Some(unused + inside.count())
    };
    field.usable.iter().map(room).collect()
}

/// Per cell of `region`: the needs that the window must meet for a crop to grow there.
fn lacks_from_outside(
    field: &Field<'_>,
    layout: &Layout,
    window: &Window,
    region: &Window,
) -> Vec<u8> {
    let fixed = |cell| if window.contains(cell) { None } else { layout.get(field.index(cell)) };
    let lacks = |cell| {
        let index = field.index(cell);
        if field.soil[index] && fixed(cell).is_none() { field.lacks[index] } else { 0 }
    };
    let mut lacks: Vec<u8> = region.cells().map(lacks).collect();
    if *window != field.extent {
        let sources = region.grown(field.radius(), &field.extent);
        for &number in &field.usable {
            let kind = &field.kinds[number];
            kind.reach.spread(
                &sources,
                |cell| fixed(cell) == Some(number),
                region,
                |span| {
                    lacks[span].iter_mut().for_each(|lacks| *lacks &= !(1 << kind.need));
                },
            );
        }
    }
    lacks
}

struct Builder<'a> {
    field: &'a Field<'a>,
    layout: &'a Layout,
    /// The window, and the cells around it that its items can serve.
    region: Window,
    /// Per cell of the region.
    lacks: Vec<u8>,
    filler: Option<usize>,
    /// Per usable kind. One with none gets no choices, which makes most windows of a plot far
    /// larger than its stock cost almost nothing.
    room: Vec<Option<usize>>,
    model: Model,
    start: Vec<bool>,
    key: Key,
    /// Per cell of the region that lacks something: the choice that gives up its crop.
    bare: Vec<Choice>,
}

impl Builder<'_> {
    fn add_choices(&mut self, budget: &Budget) -> Result<(), Stop> {
        let field = self.field;
        for (place, cell) in self.region.cells().enumerate() {
            self.poll(cell, budget)?;
            let index = field.index(cell);
            let position = position(cell);
            let site = self.key.window.place(cell).filter(|_| field.sites[index]);
            if let Some(site) = site {
                let kinds = self.key.choices.iter_mut().zip(&field.usable).zip(&self.room);
                for ((choices, &kind), _) in kinds.filter(|&(_, &room)| room != Some(0)) {
                    choices[site] = Some(self.model.add_choice(position, field.soil[index].into()));
                    self.start.push(self.layout.get(index) == Some(kind));
                }
            }
            if self.lacks[place] != 0 {
                let filler =
                    site.zip(self.filler).and_then(|(at, kind)| self.key.choices[kind][at]);
                self.bare.push(filler.unwrap_or_else(|| {
                    self.start.push(false);
                    self.model.add_choice(position, 1)
                }));
            }
        }
        Ok(())
    }

    fn add_clauses(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (field, rivals) = (self.field, rivals(self.field));
        let kinds = || field.usable.iter().map(|&kind| &field.kinds[kind]);
        let sources: Vec<Reach> = kinds().map(|kind| kind.reach.reversed()).collect();
        let mut bare = std::mem::take(&mut self.bare).into_iter();
        let mut clause: Vec<Literal> = Vec::new();
        for (place, cell) in self.region.cells().enumerate() {
            self.poll(cell, budget)?;
            let site = self.key.window.place(cell);
            let own = |usable: usize| site.and_then(|site| self.key.choices[usable][site]);
            for (a, b) in rivals.iter().filter_map(|&(a, b)| own(a).zip(own(b))) {
                self.model.add_clause([a.is(false), b.is(false)]);
            }
            if self.lacks[place] == 0 {
                continue;
            }
            let bare = bare.next().expect("each cell that lacks something has one");
            for need in field.needs().filter(|need| self.lacks[place] >> need & 1 == 1) {
                clause.clear();
                clause.push(bare.is(true));
                for (usable, kind) in kinds().enumerate() {
                    clause.extend(own(usable).filter(|&own| own != bare).map(|own| own.is(true)));
                    if kind.need == need && self.room[usable] != Some(0) {
                        for span in sources[usable].spans(cell, &self.key.window) {
                            let choices = self.key.choices[usable][span].iter().flatten();
                            clause.extend(choices.map(|choice| choice.is(true)));
                        }
                    }
                }
                if !clause.iter().any(|literal| literal.holds(&self.start)) {
                    self.start[bare.index()] = true;
                }
                self.model.add_clause(clause.iter().copied());
            }
        }
        Ok(())
    }

    fn add_limits(&mut self) {
        for (choices, &room) in self.key.choices.iter().zip(&self.room) {
            if let Some(room) = room {
                self.model.add_limit(choices.iter().flatten().map(|choice| choice.is(true)), room);
            }
        }
    }

    /// Checks the budget at the start of each row, and now and then along a long one.
    fn poll(&self, cell: Cell, budget: &Budget) -> Result<(), Stop> {
        let due = (cell.col - self.region.cols.start).is_multiple_of(256);
        if due { budget.check() } else { Ok(()) }
    }
}

/// Replaces the window's items with those of an assignment.
pub(super) fn decode(field: &Field<'_>, key: &Key, values: &[bool], layout: &mut Layout) {
    for (place, cell) in key.window.cells().enumerate() {
        let taken =
            |choices: &Vec<Option<Choice>>| choices[place].is_some_and(|c| values[c.index()]);
        let widest = key.choices.iter().position(taken);
        layout.set(field.index(cell), widest.map(|usable| field.usable[usable]));
    }
}

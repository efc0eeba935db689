//! Cuts an area out of a piece as a model of its own, with everything outside held fixed.

use super::assignment::Assignment;
use super::flood::{Floods, Verdict};
use super::fusion::Incumbent;
use crate::budget::{Budget, Work};
use crate::lists::Lists;
use crate::model::{Choice, Connected, Cost, Model};
use crate::presolve::simplify;
use crate::{POISONED, SETTINGS};
use fastrand::Rng;
use std::sync::{Arc, RwLock};

/// A thread's scratch space for cutting windows. It is all `OUTSIDE` and false between uses.
#[derive(Default)]
pub(super) struct Cutter {
    names: Vec<u32>,
    seen: Vec<bool>,
    floods: Floods,
}

const OUTSIDE: u32 = u32::MAX;

/// Offers values for a window's choices to the incumbent, and returns the cost saved.
type Fuse<'a> = Box<dyn FnMut(&[bool], &mut Rng) -> Cost + Send + 'a>;

pub(super) struct Window<'a> {
    pub model: Arc<Model>,
    /// The incumbent's values here.
    pub values: Vec<bool>,
    pub fuse: Fuse<'a>,
    /// What it took to cut it.
    pub work: Work,
}

impl<'a> Window<'a> {
    /// The window after presolve, unless the budget runs out. `write` gets the values of the whole
    /// window after each fusion and the cost that they save, and returns the real gain.
    pub fn presolved(
        model: &Model,
        mut start: Vec<bool>,
        budget: &Budget,
        mut write: impl FnMut(&[bool], Cost, &mut Rng) -> Cost + Send + 'a,
    ) -> Option<Self> {
        let work = (SETTINGS.work_to_cut + SETTINGS.work_to_presolve) * model.size();
        let before = model.evaluate(&start).expect("a valid layout meets the model of each window");
        let (mut reduced, piece) = simplify(model, &mut start, budget)?;
        let (model, values) = (piece.model.clone(), piece.read(&start));
        let mut incumbent = Incumbent::new(model.clone(), values.clone());
        let fuse = Box::new(move |values: &[bool], rng: &mut Rng| {
            incumbent
                .fuse(values.iter().enumerate().map(|(k, &value)| Choice::new(k).is(value)), rng);
            piece.write(&incumbent.state.values, &mut reduced.values);
            write(&reduced.values, before - reduced.cost - incumbent.state.cost, rng)
        });
        Some(Self { model, values, fuse, work })
    }
}

impl Cutter {
    /// The window of these choices, if there are any.
    pub fn cut(
        &mut self,
        shared: &Arc<RwLock<Incumbent>>,
        choices: Vec<Choice>,
        budget: &Budget,
    ) -> Option<Window<'static>> {
        let guard = shared.read().expect(POISONED);
        let (incumbent, whole, values) = (&guard.state, &*guard.state.model, &guard.state.values);
        let clauses_of = |choice: Choice| {
            [false, true].into_iter().flat_map(move |v| &incumbent.occurrences[choice.is(v).code()])
        };
        choices.first()?;
        self.names.resize(self.names.len().max(whole.choices()), OUTSIDE);
        self.seen.resize(self.seen.len().max(whole.clauses.len()), false);
        let mut model = Model::new();
        let mut limits: Vec<_> = incumbent.room.iter().map(|&room| (Vec::new(), room)).collect();
        for &choice in &choices {
            let own =
                model.add_choice(whole.positions[choice.index()], whole.costs[choice.index()]);
            self.names[choice.index()] = own.index() as u32;
            for value in [false, true] {
                for &(limit, weight) in &incumbent.limited_by[choice.is(value).code()] {
                    let (terms, room) = &mut limits[limit as usize];
                    terms.push((own.is(value), weight));
                    *room += i64::from(weight) * i64::from(values[choice.index()] == value);
                }
            }
        }
        limits.into_iter().for_each(|(terms, at_most)| model.add_limit(terms, at_most));
        let mut visited = Vec::new();
        for &clause in choices.iter().flat_map(|&choice| clauses_of(choice)) {
            if std::mem::replace(&mut self.seen[clause as usize], true) {
                continue;
            }
            visited.push(clause);
            let named = whole.clauses[clause as usize]
                .iter()
                .map(|&literal| (literal, self.names[literal.index()]));
            if !named.clone().any(|(literal, name)| name == OUTSIDE && literal.holds(values)) {
                let inside = named.filter(|&(_, name)| name != OUTSIDE);
                model.add_clause(
                    inside.map(|(literal, name)| Choice::new(name as usize).is(literal.value())),
                );
            }
        }
        model
            .connected
            .extend((0..whole.connected.len()).map(|k| self.contract(incumbent, k, &choices)));
        visited.iter().for_each(|&clause| self.seen[clause as usize] = false);
        choices.iter().for_each(|choice| self.names[choice.index()] = OUTSIDE);
        let values = choices.iter().map(|choice| values[choice.index()]).collect();
        let shared = shared.clone();
        drop(guard);
        let fuse = move |values: &[bool], rng: &mut Rng| {
            let proposal = choices.iter().zip(values).map(|(choice, &value)| choice.is(value));
            shared.write().expect(POISONED).fuse(proposal, rng)
        };
        if !model.connected.is_empty() {
            // The fixed outside forces much here, and often cuts off the whole window.
            return Window::presolved(&model, values, budget, move |all, _, rng| fuse(all, rng));
        }
        let work = SETTINGS.work_to_cut * model.size();
        Some(Window { work, model: Arc::new(model), values, fuse: Box::new(fuse) })
    }

    /// A window's part of a connected set. Each group of members outside becomes a hub, so that the
    /// window keeps the connections that pass around it.
    fn contract(&mut self, whole: &Assignment, number: usize, choices: &[Choice]) -> Connected {
        let (set, members) = (&whole.model.connected[number], &whole.members[number]);
        let renamed = |node: u32| {
            let member = set.nodes[node as usize].member?;
            let name = Some(self.names[member.index()]).filter(|&name| name != OUTSIDE)?;
            Some((Choice::new(name as usize).is(member.value()), node))
        };
        let is_fixed = |node: u32| members.is_in[node as usize] && renamed(node).is_none();
        let inside = choices.iter().flat_map(|choice| &members.nodes[choice.index()]).copied();
        let around = inside.clone().flat_map(|node| &set.links[node as usize]).copied();
        let mut border: Vec<u32> = around.filter(|&node| is_fixed(node)).collect();
        if border.is_empty() {
            border.extend((0..set.nodes.len() as u32).find(|&node| is_fixed(node)));
        }
        self.floods.reset(set);
        border.iter().for_each(|&node| self.floods.begin(node));
        while self.floods.spread(set, is_fixed, usize::MAX) != Verdict::Whole {}
        let mut border: Vec<_> = border.iter().map(|&n| (self.floods.flood_of(n), n)).collect();
        border.sort_unstable();
        let mut hubs = Lists::default();
        border.chunk_by(|a, b| a.0 == b.0).for_each(|hub| hubs.push(hub.iter().map(|own| own.1)));
        set.contract(&hubs, inside.filter_map(renamed).collect())
    }
}

//! Cuts an area out of a piece as a model of its own, with everything outside held fixed.

use super::incumbent::Incumbent;
use crate::model::{Choice, Literal, Model};
use std::sync::Arc;

/// A thread's scratch space for cutting windows. It is all `OUTSIDE` and false between uses.
#[derive(Default)]
pub(super) struct Cutter {
    names: Vec<u32>,
    seen: Vec<bool>,
}

const OUTSIDE: u32 = u32::MAX;

pub(super) struct Window {
    pub model: Arc<Model>,
    /// The incumbent's values here.
    pub values: Vec<bool>,
    pub choices: Vec<Choice>,
}

impl Window {
    /// What an assignment of the window says about the piece.
    pub fn proposal<'a>(&'a self, values: &'a [bool]) -> impl Iterator<Item = Literal> + 'a {
        self.choices.iter().zip(values).map(|(choice, &value)| choice.is(value))
    }
}

impl Cutter {
    pub fn cut(&mut self, incumbent: &Incumbent, choices: Vec<Choice>) -> Window {
        let (whole, values) = (&*incumbent.model, &incumbent.best.values);
        self.names.resize(self.names.len().max(whole.choices()), OUTSIDE);
        self.seen.resize(self.seen.len().max(whole.clauses.len()), false);
        let mut model = Model::new();
        let mut limits: Vec<_> =
            incumbent.room.iter().map(|&room| (Vec::new(), room as usize)).collect();
        for &choice in &choices {
            let own =
                model.push_choice(whole.positions[choice.index()], whole.costs[choice.index()]);
            self.names[choice.index()] = own.index() as u32;
            for value in [false, true] {
                for &limit in &incumbent.limited_by[choice.is(value).code()] {
                    limits[limit as usize].0.push(own.is(value));
                    limits[limit as usize].1 += usize::from(values[choice.index()] == value);
                }
            }
        }
        for (literals, at_most) in
            limits.into_iter().filter(|(literals, at_most)| literals.len() > *at_most)
        {
            model.add_limit(literals, at_most);
        }
        let mut visited = Vec::new();
        for &clause in choices.iter().flat_map(|&choice| incumbent.clauses_of(choice)) {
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
        visited.iter().for_each(|&clause| self.seen[clause as usize] = false);
        choices.iter().for_each(|choice| self.names[choice.index()] = OUTSIDE);
        Window {
            model: Arc::new(model),
            values: choices.iter().map(|choice| values[choice.index()]).collect(),
            choices,
        }
    }
}

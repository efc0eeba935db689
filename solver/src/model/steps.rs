//! The order in which a sweep decides the choices, and what each decision does to the clauses.
//!
//! A clause is *open* while only some of its choices are decided.

use crate::lists::Lists;
use crate::model::{Choice, Direction, Literal, Model};

/// A clause's place in some order of the clauses. The exact sweep picks the order of its diagram's
/// levels, and the other methods take the clauses as they come.
pub(crate) type Level = u32;

/// What one step does to one clause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Touch {
    pub level: Level,
    /// The value of the step's choice that meets the clause.
    pub met_by: bool,
    /// No earlier step touches the clause.
    pub opens: bool,
    /// No later step touches the clause.
    pub closes: bool,
}

/// One step per choice, line after line.
#[derive(Clone)]
pub(crate) struct Steps {
    pub order: Vec<Choice>,
    /// Each step's touches, by rising level.
    pub touches: Lists<Touch>,
}

impl Steps {
    /// With each clause's number as its level.
    pub fn new(model: &Model, direction: Direction) -> Self {
        Self::with_levels(model, direction.order(model), 0..model.clauses.len() as u32)
    }

    /// `order` names every choice once, and `by_level` every clause.
    pub fn with_levels(
        model: &Model,
        order: Vec<Choice>,
        by_level: impl Iterator<Item = u32> + Clone,
    ) -> Self {
        let mut step_of = vec![0; order.len()];
        order.iter().zip(0u32..).for_each(|(choice, step)| step_of[choice.index()] = step);
        let clauses = by_level.map(|clause| &model.clauses[clause as usize]);
        let touches = Self::touches(clauses, order.len(), |c| step_of[c.index()] as usize);
        Self { order, touches }
    }

    /// The touches of each of `steps` steps, for clauses that come by rising level.
    pub fn touches<'a>(
        clauses: impl Iterator<Item = &'a [Literal]> + Clone,
        steps: usize,
        step_of: impl Fn(Choice) -> usize + Copy,
    ) -> Lists<Touch> {
        let touches = clauses.zip(0..).flat_map(|(clause, level)| {
            let own = clause.iter().map(|literal| step_of(literal.choice()));
            let (first, last) = own.fold((usize::MAX, 0), |(a, b), s| (a.min(s), b.max(s)));
            clause.iter().map(move |literal| {
                let step = step_of(literal.choice());
                let (opens, closes) = (step == first, step == last);
                (step, Touch { level, met_by: literal.value(), opens, closes })
            })
        });
        Lists::group(steps, touches)
    }
}

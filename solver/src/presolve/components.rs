//! Splits a reduced model into pieces that share no clause or limit.

use super::Piece;
use super::groups::Groups;
use super::rules::Reducer;
use crate::model::{Choice, Literal, Model};
use std::sync::Arc;

/// The independent pieces, smallest first.
pub(super) fn split(reducer: &Reducer) -> Vec<Piece> {
    let choices = reducer.settled.len();
    let is_open = |literal: &Literal| reducer.settled[literal.index()].is_none();
    let clause = |k: usize| reducer.clauses[k].iter().map(|&code| Literal::from_code(code));
    let limit = |k: usize| reducer.limits[k].iter().copied().filter(is_open);

    let mut groups = Groups::new(choices);
    (0..reducer.clauses.len()).for_each(|k| groups.join(clause(k).map(Literal::index)));
    (0..reducer.limits.len()).for_each(|k| groups.join(limit(k).map(Literal::index)));

    let mut pieces: Vec<(Model, Vec<Literal>)> = Vec::new();
    let mut homes = vec![(0u32, Choice::default()); choices];
    for choice in (0..choices).filter(|&choice| reducer.settled[choice].is_none()) {
        let first = groups.first(choice);
        if first == choice {
            homes[choice].0 = pieces.len() as u32;
            pieces.push(Default::default());
        }
        let piece = homes[first].0;
        let (model, meaning) = &mut pieces[piece as usize];
        meaning.push(reducer.dear(choice));
        homes[choice] =
            (piece, model.push_choice(reducer.model.positions[choice], reducer.cost(choice)));
    }

    let rename = |literal: Literal| homes[literal.index()].1.is(literal.value());
    let home = |literal: Literal| homes[literal.index()].0 as usize;
    for k in 0..reducer.clauses.len() {
        if let Some(piece) = clause(k).next().map(home) {
            pieces[piece].0.add_clause(clause(k).map(rename));
        }
    }
    for k in 0..reducer.limits.len() {
        if let Some(piece) = limit(k).next().map(home) {
            pieces[piece].0.add_limit(limit(k).map(rename), reducer.room[k]);
        }
    }
    pieces.sort_by_key(|(model, _)| model.choices());
    pieces.into_iter().map(|(model, meaning)| Piece { model: Arc::new(model), meaning }).collect()
}

//! Clauses and limits over numbered variables, as both file formats have them.

use crate::run::Model;
use crate::{Error, limits};

/// A variable's number, counted from 1, or its negative for "not".
pub(super) type Literal = i32;

/// The first variable always holds, so that no clause is ever empty.
pub(super) const TRUE: Literal = 1;

/// The variable of a model's choice.
pub(super) fn variable(choice: usize) -> Literal {
    choice as Literal + TRUE + 1
}

pub(super) struct Formula {
    pub variables: Literal,
    /// Each clause ends with a 0.
    literals: Vec<Literal>,
    /// Literals with weights, and the most that those which hold may add up to.
    pub limits: Vec<(Vec<(Literal, i64)>, i64)>,
}

impl Formula {
    /// A formula with a variable for each of `choices`.
    pub fn new(choices: usize) -> Self {
        Self { variables: variable(choices) - 1, literals: vec![TRUE, 0], limits: Vec::new() }
    }

    pub fn fresh(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    /// Adds a clause with no variable twice, unless it always holds.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) -> Result<(), Error> {
        let mut clause: Vec<Literal> = literals.into_iter().filter(|&own| own != -TRUE).collect();
        clause.sort_unstable_by_key(|&literal| (literal.abs(), literal));
        clause.dedup();
        if !clause.contains(&TRUE) && clause.windows(2).all(|pair| pair[0] != -pair[1]) {
            self.literals.extend(clause.is_empty().then_some(-TRUE));
            self.literals.extend(clause.into_iter().chain([0]));
        }
        if self.literals.len() > limits::MODEL_LITERALS { Err(Model::too_large()) } else { Ok(()) }
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Literal]> {
        self.literals.split(|&literal| literal == 0).filter(|clause| !clause.is_empty())
    }
}

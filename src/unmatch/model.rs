//! A window of a board as a model: a choice per cell and other kind, a clause per spot and kind.
//!
//! With no choice taken, the board is the given one, so the solver needs only the clauses near
//! its matches. A cell may take several kinds at once unless that is forbidden: each of them
//! makes no match, so any will do.

use super::moves::Move;
use super::{FILL, Problem, is_token};
use crate::run::{Encoding, ModelSize, Window, position};
use crate::{Cell, Grid};
use gridwright_solver::{Budget, Choice, Literal, Model, Stop};
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

/// What the choices stand for.
pub(super) struct Key {
    /// Each cell that may change, and what it holds when none of its choices is taken.
    bases: Vec<(Cell, u8)>,
    /// The cell and kind of each choice. Any later choices select moves.
    choices: Vec<(Cell, u8)>,
}

impl Key {
    pub fn decode(&self, values: &[bool], board: &mut Grid) {
        let taken = self.choices.iter().zip(values).filter(|(_, taken)| **taken);
        for &(cell, kind) in self.bases.iter().chain(taken.map(|(choice, _)| choice)) {
            board[cell] = kind;
        }
    }
}

/// About how large the model of the whole board is, with or without all moves.
pub(super) fn size(problem: &Problem, with_moves: bool) -> ModelSize {
    let is_filled = |symbol: &&u8| is_token(**symbol) || **symbol == FILL;
    let cells = problem.given.values().iter().filter(is_filled).count() as u64;
    let kinds = problem.kinds.len() as u64;
    let (spots, spot_cells) = problem.patterns.sizes();
    let (spots, spot_cells, others) = (spots as u64, spot_cells as u64, kinds.saturating_sub(1));
    let (mut choices, mut clauses, mut literals) = (others, spots * kinds, spot_cells * 2 * others);
    if with_moves || problem.rules.keep_counts {
        clauses += kinds * others / 2;
        literals += kinds * others + 2 * others;
    }
    if with_moves {
        let moves = 3 * spot_cells * kinds;
        choices += moves;
        clauses += moves * spot_cells / spots.max(1);
        literals += 3 * moves * spot_cells / spots.max(1);
    }
    let [choices, clauses, literals] = [choices, clauses, literals].map(|each| each * cells);
    ModelSize { choices, clauses, literals }
}

pub(super) struct Encoder<'a> {
    problem: &'a Problem,
    /// Holds outside the window, and is the starting point inside it.
    board: &'a Grid,
    window: &'a Window,
    model: Model,
    key: Key,
    handles: Vec<Choice>,
    /// For each cell of the window, its base kind and its choices, unless it is fixed.
    free: Vec<Option<(u8, Range<u32>)>>,
    start: Vec<bool>,
}

impl<'a> Encoder<'a> {
    /// Makes the choices of all cells in `window` but the `pinned` ones.
    pub fn new(problem: &'a Problem, board: &'a Grid, window: &'a Window, pinned: &[Cell]) -> Self {
        let (mut model, mut key) = (Model::new(), Key { bases: Vec::new(), choices: Vec::new() });
        let (mut handles, mut start, mut free) = (Vec::new(), Vec::new(), Vec::new());
        for cell in window.cells() {
            let options = problem.options(cell);
            if options.is_empty() || pinned.contains(&cell) {
                free.push(None);
                continue;
            }
            let is_given = problem.given[cell] != FILL;
            let base = if is_given { problem.given[cell] } else { board[cell] };
            let first = handles.len() as u32;
            for &kind in options.iter().filter(|&&kind| kind != base) {
                handles.push(model.add_choice(position(cell), i16::from(is_given)));
                key.choices.push((cell, kind));
                start.push(board[cell] == kind);
            }
            key.bases.push((cell, base));
            free.push(Some((base, first..handles.len() as u32)));
        }
        Self { problem, board, window, model, key, handles, free, start }
    }

    fn free(&self, cell: Cell) -> Option<(u8, Range<usize>)> {
        let (base, choices) = self.free[self.window.place(cell)?].as_ref()?;
        Some((*base, choices.start as usize..choices.end as usize))
    }

    /// Adds literals of which one holds when `cell` lacks `kind`. False if it lacks it for sure.
    fn lacks(&self, cell: Cell, kind: u8, literals: &mut Vec<Literal>) -> bool {
        let Some((base, mut choices)) = self.free(cell) else { return self.board[cell] == kind };
        if base == kind {
            literals.extend(self.handles[choices].iter().map(|choice| choice.is(true)));
            return true;
        }
        let choice = choices.find(|&index| self.key.choices[index].1 == kind);
        literals.extend(choice.map(|index| self.handles[index].is(false)));
        choice.is_some()
    }

    pub fn forbid_matches(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (problem, mut clause) = (self.problem, Vec::new());
        let extent = Window::whole(self.board.rows(), self.board.cols());
        let anchors = self.window.grown(problem.rules.run, &extent);
        for anchor in anchors.cells() {
            if anchor.col == anchors.cols.start {
                budget.check()?;
            }
            for spot in problem.patterns.at(anchor) {
                for &kind in &problem.kinds {
                    clause.clear();
                    if spot.cells().all(|cell| self.lacks(cell, kind, &mut clause)) {
                        self.model.add_clause(clause.iter().copied());
                    }
                }
            }
        }
        Ok(())
    }

    pub fn allow_one_kind_per_cell(&mut self) {
        for (_, choices) in self.free.iter().flatten() {
            let choices = &self.handles[choices.start as usize..choices.end as usize];
            for (index, first) in choices.iter().enumerate() {
                for second in &choices[index + 1..] {
                    self.model.add_clause([first.is(false), second.is(false)]);
                }
            }
        }
    }

    /// No kind gains more than it does in `balanced`. The gains sum to nothing, so none loses more.
    pub fn keep_counts(&mut self, balanced: &Grid) {
        let given = &self.problem.given;
        for &kind in &self.problem.kinds {
            let choices = self.key.choices.iter().zip(&self.handles);
            let (mut literals, mut at_most) = (Vec::new(), 0);
            for (&(cell, into), choice) in choices.filter(|((cell, _), _)| given[*cell] != FILL) {
                if into == kind || given[cell] == kind {
                    literals.push(choice.is(into == kind));
                    at_most += usize::from((balanced[cell] == into) == (into == kind));
                }
            }
            self.model.add_limit(literals, at_most);
        }
    }

    /// Requires one of the moves. Each must be possible, and the window the whole board.
    pub fn require_one<'m>(
        &mut self,
        moves: impl Iterator<Item = Result<Move<'m>, Stop>>,
    ) -> Result<(), Stop> {
        let (mut selectors, mut lacking) = (Vec::new(), Vec::new());
        let mut seen = HashSet::new();
        for swap in moves {
            let swap = swap?;
            // Several swaps may need the very same tokens.
            if !seen.insert((swap.cells().collect::<BTreeSet<_>>(), swap.kind)) {
                continue;
            }
            let selector =
                self.model.add_choice(swap.cells().min().map(position).unwrap_or_default(), 0);
            self.start.push(swap.is_on(self.board));
            selectors.push(selector.is(true));
            lacking.clear();
            for cell in swap.cells() {
                self.lacks(cell, swap.kind, &mut lacking);
            }
            lacking.iter().for_each(|&lacks| self.model.add_clause([selector.is(false), !lacks]));
        }
        self.model.add_clause(selectors);
        Ok(())
    }

    pub fn finish(self) -> Encoding<Key> {
        Encoding { model: self.model, start: Some(self.start), offset: 0, key: self.key }
    }
}

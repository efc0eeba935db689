//! A board under repair, and the linear passes that work on it. No pass makes a new match, except
//! `fill` where it has no choice.

use super::bound::pieces;
use super::{FILL, Problem, is_token};
use crate::{Cell, Grid};
use fastrand::Rng;
use std::cmp::Reverse;

/// The most rounds of handing tokens from one kind to another. Nearly all are placed in the first.
const BALANCE_ROUNDS: usize = 4;

pub(super) struct Draft<'a> {
    problem: &'a Problem,
    rng: &'a mut Rng,
    board: Grid,
    /// Cells that must stay as they are.
    pinned: &'a [Cell],
    /// For each kind, how many more the given tokens' cells hold than they did, if that matters.
    surplus: [isize; 128],
}

impl<'a> Draft<'a> {
    pub fn new(problem: &'a Problem, board: Grid, pinned: &'a [Cell], rng: &'a mut Rng) -> Self {
        let mut surplus = [0; 128];
        if problem.rules.keep_counts {
            let (now, before) = (pieces(problem, &board), pieces(problem, &problem.given));
            surplus = std::array::from_fn(|kind| now[kind] as isize - before[kind] as isize);
        }
        Self { problem, rng, board, pinned, surplus }
    }

    pub fn into_board(self) -> Grid {
        self.board
    }

    fn options(&self, cell: Cell) -> &'a [u8] {
        if self.pinned.contains(&cell) { &[] } else { self.problem.options(cell) }
    }

    fn is_safe(&self, cell: Cell, kind: u8) -> bool {
        self.problem.patterns.completed(&self.board, cell, kind).next().is_none()
    }

    fn surplus(&self, kind: u8) -> isize {
        self.surplus[usize::from(kind)]
    }

    fn set(&mut self, cell: Cell, kind: u8) {
        if self.problem.rules.keep_counts && self.problem.given[cell] != FILL {
            self.surplus[usize::from(self.board[cell])] -= 1;
            self.surplus[usize::from(kind)] += 1;
        }
        self.board[cell] = kind;
    }

    /// A random kind that makes no match in `cell`, from those in shortest supply.
    fn safe_kind(&mut self, cell: Cell) -> Option<u8> {
        let is_counted = self.problem.given[cell] != FILL;
        let mut best = None;
        for &kind in self.options(cell) {
            let rank = (if is_counted { self.surplus(kind) } else { 0 }, self.rng.u32(..), kind);
            if best.is_none_or(|best| rank < best) && self.is_safe(cell, kind) {
                best = Some(rank);
            }
        }
        best.map(|(_, _, kind)| kind)
    }

    /// Gives each `?` a random kind, one that makes no match if it can. Returns whether all could.
    pub fn fill(&mut self) -> bool {
        let mut all_safe = true;
        for cell in self.board.cells() {
            if self.board[cell] == FILL {
                let kind = self.safe_kind(cell);
                all_safe &= kind.is_some();
                self.board[cell] = kind.unwrap_or(self.problem.fills[0]);
            }
        }
        all_safe
    }

    /// Breaks each match that one safe change can break. Returns whether that was all of them.
    pub fn mend(&mut self) -> bool {
        let (problem, mut all_mended) = (self.problem, true);
        for anchor in self.board.cells() {
            for spot in problem.patterns.at(anchor) {
                if !spot.is_match(&self.board) {
                    continue;
                }
                let matched = self.board[anchor];
                let fixes = spot.cells().rev().filter_map(|cell| {
                    let kind = self.safe_kind(cell)?;
                    let cost = i8::from(problem.is_change(cell, kind))
                        - i8::from(problem.is_change(cell, matched));
                    let broken = problem.patterns.completed(&self.board, cell, matched).count();
                    Some(((cost, Reverse(broken), self.surplus(kind)), cell, kind))
                });
                match fixes.min_by_key(|&(rank, ..)| rank) {
                    Some((_, cell, kind)) => self.set(cell, kind),
                    None => all_mended = false,
                }
            }
        }
        all_mended
    }

    /// Undoes each change that can be undone.
    pub fn restore(&mut self) {
        for cell in self.board.cells() {
            let given = self.problem.given[cell];
            let is_changed = self.problem.is_change(cell, self.board[cell]);
            if is_changed && !self.pinned.contains(&cell) && self.is_safe(cell, given) {
                self.set(cell, given);
            }
        }
    }

    /// Draws each `?` cell again, which breaks up a regular pattern.
    pub fn stir(&mut self) {
        for cell in self.board.cells() {
            if self.problem.given[cell] == FILL
                && let Some(kind) = self.safe_kind(cell)
            {
                self.board[cell] = kind;
            }
        }
    }

    /// Brings each kind back to its count, in cells that have changed anyway if it can.
    /// Returns whether it did.
    pub fn balance(&mut self) -> bool {
        let is_balanced = |draft: &Self| draft.surplus.iter().all(|&surplus| surplus == 0);
        for only_changed in [true, false].repeat(BALANCE_ROUNDS) {
            if is_balanced(self) {
                break;
            }
            for cell in self.board.cells() {
                let (given, now) = (self.problem.given[cell], self.board[cell]);
                if is_token(given)
                    && self.surplus(now) > 0
                    && (given != now || !only_changed)
                    && let Some(kind) = self.safe_kind(cell).filter(|&kind| self.surplus(kind) < 0)
                {
                    self.set(cell, kind);
                }
            }
        }
        is_balanced(self)
    }
}

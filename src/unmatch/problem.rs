//! A board and its rules, checked and put into the form that the rest of the job reads.

use super::kinds::{implied_kinds, kinds_in, listed_kinds};
use super::patterns::Patterns;
use super::{Answer, Check, FILL, Rules, SYMBOLS, is_token, job, score};
use crate::grid::MARKS;
use crate::{Cell, Error, Grid, Options, Progress, fault, limits};

/// A board and its rules.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) given: Grid,
    pub(super) rules: Rules,
    pub(super) patterns: Patterns,
    /// The kinds that a token may become, in order.
    pub(super) kinds: Vec<u8>,
    /// The kinds that a `?` may become, in order.
    pub(super) fills: Vec<u8>,
}

impl Problem {
    /// States the problem.
    ///
    /// # Errors
    /// If the board is empty or too large, a symbol is unknown, the kinds of token are in doubt,
    /// or the rules do not fit the board.
    pub fn new(board: Grid, rules: Rules) -> Result<Self, Error> {
        rules.validate()?;
        limits::cells(board.rows(), board.cols(), limits::CELLS_TO_OPTIMIZE)?;
        let is_known = |symbol| is_token(symbol) || b".#?".contains(&symbol);
        board.check_symbols("board", is_known, SYMBOLS)?;
        if let Some(mask) = &rules.locked {
            mask.check_size("mask of locked cells", &board, "board")?;
            mask.check_mask("mask")?;
        }
        let on_board = kinds_in(board.values());
        let fills = match &rules.tokens {
            Some(tokens) => listed_kinds(tokens, &on_board)?,
            None => implied_kinds(&board, &on_board)?,
        };
        let kinds = kinds_in(&[on_board, fills.clone()].concat());
        let patterns = Patterns::new(&rules, board.rows(), board.cols());
        Ok(Self { given: board, rules, patterns, kinds, fills })
    }

    /// The board as it was given.
    pub fn board(&self) -> &Grid {
        &self.given
    }

    /// The rules that the problem was stated with.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Finds the board with the fewest changes, or proves that there is none.
    pub fn solve(&self, options: &Options) -> Answer {
        self.solve_with(options, |_| {})
    }

    /// Like [`solve`](Self::solve), with reports on the way.
    pub fn solve_with(
        &self,
        options: &Options,
        mut on_progress: impl FnMut(&Progress<'_, Answer>),
    ) -> Answer {
        job::solve(self, options, &mut on_progress)
    }

    /// Scores a board of the user's own, and lists each rule that it breaks.
    ///
    /// # Errors
    /// If it has another size than the given board.
    pub fn check(&self, board: &Grid) -> Result<Check, Error> {
        board.check_size("answer", &self.given, "board")?;
        Ok(score::check(self, board))
    }

    /// The answer for a board from elsewhere, such as an earlier run, without any search.
    ///
    /// # Errors
    /// If it has another size than the given board, or breaks a rule.
    pub fn adopt(&self, board: &Grid) -> Result<Answer, Error> {
        fault::refuse_any(&self.check(board)?.faults)?;
        Ok(job::adopt(self, board))
    }

    pub(super) fn is_locked(&self, cell: Cell) -> bool {
        self.rules.locked.as_ref().is_some_and(|mask| MARKS.contains(&mask[cell]))
    }

    /// Whether a cell holds a given token that may change.
    pub(super) fn is_piece(&self, cell: Cell) -> bool {
        is_token(self.given[cell]) && !self.is_locked(cell)
    }

    /// The kinds that the answer may choose from for a cell: none if it is fixed.
    pub(super) fn options(&self, cell: Cell) -> &[u8] {
        match self.given[cell] {
            FILL => &self.fills,
            _ if self.is_piece(cell) => &self.kinds,
            _ => &[],
        }
    }

    /// Whether a cell can hold `kind` in some answer.
    pub(super) fn allows(&self, cell: Cell, kind: u8) -> bool {
        self.given[cell] == kind || self.options(cell).contains(&kind)
    }

    /// Whether `kind` in this cell counts as a change.
    pub(super) fn is_change(&self, cell: Cell, kind: u8) -> bool {
        self.given[cell] != kind && self.given[cell] != FILL
    }

    pub(super) fn changes(&self, board: &Grid) -> usize {
        let cells = self.given.values().iter().zip(board.values());
        cells.filter(|&(&given, &now)| given != now && given != FILL).count()
    }
}

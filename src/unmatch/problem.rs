//! A board and its rules, checked and put into the form that the rest of the job reads.

use super::patterns::Patterns;
use super::{Answer, Check, FILL, is_token, job, score};
use crate::grid::MARKS;
use crate::{Cell, Error, Grid, Options, Progress};

/// What counts as a match, and what may be done about it. By default: three in a row or column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// So many equal tokens in a line are a match. At least 2.
    pub run: usize,
    /// Diagonal lines match too.
    pub diagonals: bool,
    /// Four equal tokens in a 2×2 square match too.
    pub squares: bool,
    /// The kinds that fill `?` cells; by default those on the board. A token may change into
    /// any of these, or into any kind on the board.
    pub tokens: Option<String>,
    /// A mask of the board's size: `*`, `#` or `1` where a token neither changes nor swaps.
    pub locked: Option<Grid>,
    /// The given tokens are only rearranged, so that each kind keeps its count among them.
    pub keep_counts: bool,
    /// Some swap of two unlocked neighbors must make a match.
    pub playable: bool,
}

impl Default for Rules {
    fn default() -> Self {
        let (diagonals, squares, tokens, locked, keep_counts, playable) = Default::default();
        Self { run: 3, diagonals, squares, tokens, locked, keep_counts, playable }
    }
}

impl Rules {
    /// Finds the faults that do not depend on any board. [`Problem::new`] finds them too.
    ///
    /// # Errors
    /// If the run is too short, or the tokens are no list of kinds.
    pub fn validate(&self) -> Result<(), Error> {
        if self.run < 2 {
            let fault = format!("a run of {} is no match", self.run);
            return Err(Error::new(fault, "use a run of 2 or more"));
        }
        self.tokens.as_deref().map_or(Ok(()), |tokens| listed_kinds(tokens, &[]).map(drop))
    }
}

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
    /// If a symbol is unknown, the kinds of token are in doubt, or the rules do not fit the board.
    pub fn new(board: Grid, rules: Rules) -> Result<Self, Error> {
        rules.validate()?;
        let remedy = "use a letter or digit for a token, `.` for a hole, `#` for a blocker and \
                      `?` for a cell to fill";
        board.check_symbols(
            "board",
            |symbol| is_token(symbol) || b".#?".contains(&symbol),
            remedy,
        )?;
        if let Some(mask) = &rules.locked {
            check_size(mask, "mask of locked cells", &board)?;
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
        check_size(board, "answer", &self.given)?;
        Ok(score::check(self, board))
    }

    /// The answer for a board from elsewhere, such as an earlier run, without any search.
    ///
    /// # Errors
    /// If it has another size than the given board, or breaks a rule.
    pub fn adopt(&self, board: &Grid) -> Result<Answer, Error> {
        match self.check(board)?.faults.into_iter().next() {
            Some(fault) => Err(fault.into_error()),
            None => Ok(job::adopt(self, board)),
        }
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

fn check_size(grid: &Grid, name: &str, board: &Grid) -> Result<(), Error> {
    let [size, wanted] = [grid, board].map(|grid| format!("{}×{}", grid.rows(), grid.cols()));
    if size != wanted {
        let fault = format!("the {name} has {size} cells, but the board has {wanted}");
        return Err(Error::new(fault, "give both the same rows and columns"));
    }
    Ok(())
}

fn kinds_in(symbols: &[u8]) -> Vec<u8> {
    let mut seen = [false; 256];
    symbols.iter().for_each(|&symbol| seen[usize::from(symbol)] = true);
    (0..=u8::MAX).filter(|&symbol| seen[usize::from(symbol)] && is_token(symbol)).collect()
}

/// Commas and spaces may stand between the kinds. Names and slips of case would pass for more kinds.
fn listed_kinds(tokens: &str, on_board: &[u8]) -> Result<Vec<u8>, Error> {
    let remedy = "list one letter or digit per kind, as in `--tokens RGBY`";
    if let Some(odd) = tokens.chars().find(|&c| !c.is_ascii_alphanumeric() && !", ".contains(c)) {
        return Err(Error::new(format!("`{}` cannot be a token", odd.escape_debug()), remedy));
    }
    let kinds = kinds_in(tokens.as_bytes());
    if kinds.is_empty() {
        return Err(Error::new("the list of tokens is empty", remedy));
    }
    let words: Vec<&str> = tokens.split([',', ' ']).filter(|word| !word.is_empty()).collect();
    if let Some(name) = words.iter().find(|word| word.len() > 1 && words.len() > 1) {
        return Err(Error::new(format!("`{name}` cannot be a token"), remedy));
    }
    if let Some(twice) =
        kinds.iter().map(|&k| char::from(k)).find(|&k| tokens.matches(k).count() > 1)
    {
        return Err(Error::new(format!("the token `{twice}` is listed twice"), remedy));
    }
    let unlisted = on_board.iter().filter(|kind| !kinds.contains(kind));
    for held in unlisted {
        // A board that uses both cases itself shows that its author tells them apart.
        let has_case_of = |kind: &u8| {
            on_board.iter().any(|other| {
                other.is_ascii_alphabetic()
                    && other.is_ascii_lowercase() == kind.is_ascii_lowercase()
            })
        };
        let is_miscased = |kind: &&u8| kind.eq_ignore_ascii_case(held) && !has_case_of(kind);
        if let Some(&listed) = kinds.iter().find(is_miscased) {
            let (listed, held) = (char::from(listed), char::from(*held));
            let fault = format!("the token `{listed}` is listed, but the board has `{held}`");
            return Err(Error::new(fault, "match the board's case, or list both if they differ"));
        }
    }
    Ok(kinds)
}

fn implied_kinds(board: &Grid, on_board: &[u8]) -> Result<Vec<u8>, Error> {
    match on_board {
        b"X" | b"O" => Ok(b"OX".to_vec()),
        b"0" | b"1" | b"01" => Err(Error::new(
            "a board of only `0` and `1` looks like a mask of holes",
            "add `--tokens 01` if they are tokens, or else write `.` for a hole and `?` to fill",
        )),
        [] if board.values().contains(&FILL) => Err(Error::new(
            "the board has no token to fill its `?` cells with",
            "list the kinds, as in `--tokens RGBY`",
        )),
        _ => Ok(on_board.to_vec()),
    }
}

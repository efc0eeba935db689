//! What counts as a match, and which changes are allowed.

use super::kinds::listed_kinds;
use crate::{Error, Grid, limits};

/// What counts as a match, and what may be done about it. By default: three in a row or column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// So many equal tokens in a line are a match. From 2 to 32.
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
    /// Finds the faults that do not depend on any board. [`Problem::new`](super::Problem::new)
    /// finds them too.
    ///
    /// # Errors
    /// If the run is too short or too long, or the tokens are no list of kinds.
    pub fn validate(&self) -> Result<(), Error> {
        if self.run < 2 {
            let fault = format!("a run of {} is no match", self.run);
            return Err(Error::new(fault, "use a run of 2 or more"));
        }
        if self.run > limits::RUN {
            let fault = format!("a run of {} is over the limit", self.run);
            return Err(Error::new(fault, format!("use a run of {} or fewer", limits::RUN)));
        }
        self.tokens.as_deref().map_or(Ok(()), |tokens| listed_kinds(tokens, &[]).map(drop))
    }
}

//! Pieces, and what must hold of them.

use super::drawing::{Offset, Reach};
use super::rules_file;
use crate::constraints::Allowed;
use crate::run::Goal;
use crate::{Error, Shape};
use std::fmt;
use std::sync::Arc;

/// The symbols that any grid may show: a plot's, and `-` for a frame or an open edge.
pub(super) const GROUND: &[u8] = b".#-@+_~=:";

/// The letters of a farm's crops and built-in items, so that a farm's layout is a valid grid.
const FARM_LETTERS: &[u8] = b"XOWSQINCDJ";

/// The remedy for an unknown symbol in a grid.
pub(crate) const SYMBOLS: &str =
    "use `.` for open ground, `#` for blocked, `@` for home, or a symbol that the rules name";

/// The contents of a rules file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) goal: Goal,
    /// Whether the last row is followed by the first, and the same for columns.
    pub(super) wrap: [bool; 2],
    pub(super) pieces: Arc<[Piece]>,
    pub(super) poses: Arc<[Pose]>,
    pub(super) rules: Arc<[Rule]>,
}

impl Rules {
    /// Reads a rules file.
    ///
    /// # Errors
    /// On bad TOML, an unknown key, a value that makes no sense, or a file past the
    /// [limits](crate::limits); each with its line.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::from_toml_with(text, str::parse)
    }

    /// Like [`from_toml`](Self::from_toml), where `shape` looks up each shape by its name.
    ///
    /// # Errors
    /// Those of `from_toml`, and those of `shape`.
    pub fn from_toml_with(
        text: &str,
        shape: impl Fn(&str) -> Result<Shape, Error>,
    ) -> Result<Self, Error> {
        rules_file::parse(text, &shape)
    }

    /// The kinds of piece.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Whether the goal is the most, and not the fewest.
    pub(crate) fn wants_most(&self) -> bool {
        self.goal == Goal::Most
    }

    /// Whether the objective is simply how many pieces there are, of the kinds on offer.
    pub(crate) fn counts_pieces(&self) -> bool {
        self.pieces.iter().all(|piece| piece.value == usize::from(piece.is_on_offer()))
    }

    /// The rules that count what is near.
    pub(super) fn counts(&self) -> impl Iterator<Item = &Count> {
        self.rules.iter().filter_map(|rule| match &rule.demand {
            Demand::Count(count) => Some(count),
            _ => None,
        })
    }

    /// The members, the step and the doors of the one connection that has `from`.
    pub(super) fn entrance(&self) -> Option<(Symbols, &Reach, Symbols)> {
        self.rules.iter().find_map(|rule| match &rule.demand {
            Demand::Connected { members, by, from } => Some((*members, by, (*from)?)),
            _ => None,
        })
    }

    /// The symbols of the pieces.
    pub(super) fn piece_symbols(&self) -> Symbols {
        self.pieces.iter().map(|piece| piece.symbol).collect()
    }

    /// The symbols that have a meaning even where the grid holds none of them.
    pub(super) fn declared(&self) -> Symbols {
        let own = self.pieces.iter().flat_map(|piece| piece.on.iter().chain([piece.symbol]));
        own.chain(GROUND.iter().copied()).collect()
    }

    /// The symbols that the rules speak of.
    pub(super) fn named(&self) -> impl Iterator<Item = u8> {
        self.rules.iter().flat_map(|rule| rule.named.iter().map(|named| named.0))
    }

    /// Every symbol that a grid may hold under these rules.
    pub(crate) fn symbols(&self) -> Symbols {
        self.declared().iter().chain(self.named()).chain(FARM_LETTERS.iter().copied()).collect()
    }
}

/// A kind of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// What answers call it.
    pub name: String,
    /// What the cells under it show.
    pub symbol: u8,
    /// What each one adds to the objective.
    pub value: usize,
    /// The most that there may be, built ones included.
    pub stock: Option<usize>,
    /// The Minecraft block that stands on each of its cells.
    pub block: Option<String>,
    /// The Minecraft block that replaces the ground under it.
    pub floor: Option<String>,
    /// How many cells it covers.
    pub size: usize,
    pub(super) on: Symbols,
    pub(super) line: usize,
}

impl Piece {
    /// Whether new ones may be placed. Otherwise it is only ever built, and so part of the grid.
    pub(super) fn is_on_offer(&self) -> bool {
        self.on != Symbols::default()
    }

    /// The symbols of the ground that it may cover.
    pub fn ground(&self) -> impl Iterator<Item = u8> {
        self.on.iter()
    }
}

/// One way that a piece may lie.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Pose {
    pub piece: usize,
    /// Row by row. The first is (0, 0): the anchor.
    pub offsets: Vec<Offset>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Rule {
    pub line: usize,
    /// Each symbol that it names, once, with the line that does.
    pub named: Vec<(u8, usize)>,
    pub demand: Demand,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Demand {
    Count(Count),
    /// The poses of a pattern, each with its first cell at (0, 0).
    Never(Vec<Vec<(Offset, u8)>>),
    Connected {
        members: Symbols,
        by: Reach,
        /// The doors, if only what they could reach takes part.
        from: Option<Symbols>,
    },
}

/// Each piece or uncovered cell that shows one of `each` has an allowed number of `counted` near.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Count {
    pub each: Symbols,
    pub near: Reach,
    pub counted: Symbols,
    pub allowed: Allowed,
    /// Whether built pieces are exempt. They are counted all the same.
    pub only_new: bool,
}

/// It prints as a phrase, such as ``the rule on line 7 (`.@` is connected)``.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the rule on line {} (", self.line)?;
        match &self.demand {
            Demand::Count(Count { each, counted, allowed, .. }) => {
                write!(f, "each {each} has {allowed} of {counted} near)")
            }
            Demand::Never(_) => f.write_str("a pattern never appears)"),
            Demand::Connected { members, .. } => write!(f, "{members} is connected)"),
        }
    }
}

/// A set of ASCII symbols. It prints between backticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Symbols(u128);

impl Symbols {
    pub fn has(self, symbol: u8) -> bool {
        symbol.is_ascii() && self.0 >> symbol & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..128).filter(move |&symbol| self.has(symbol))
    }
}

impl FromIterator<u8> for Symbols {
    fn from_iter<I: IntoIterator<Item = u8>>(symbols: I) -> Self {
        let ascii = symbols.into_iter().filter(u8::is_ascii);
        Self(ascii.fold(0, |set, symbol| set | 1 << symbol))
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.iter().map(char::from).collect::<String>())
    }
}

//! What any job's answer shows, and what the writers of files ask of it.

use crate::formats::{self, Format, JsonObject, Scene, Table};
use crate::run::Goal;
use crate::{Cell, Error, Grid, Place, Report, arrange, farm, paint};
use std::borrow::Cow;

/// The answer of any job. Only this crate implements it.
#[expect(private_bounds, reason = "the writers are the crate's own")]
pub trait Answer: Writable + Send + Sync {
    /// How good it is.
    fn report(&self) -> &Report;

    /// The same layout under another report, such as one that was saved with it.
    fn with_report(&self, report: Report) -> Box<dyn Answer>;

    /// All that there is to say of it, but for its cells.
    fn view(&self) -> View<'_>;

    /// The answers that it is made of, if several were asked for. Its own cells are the first one's.
    fn parts(&self) -> Vec<&dyn Answer> {
        Vec::new()
    }

    /// Its cells, unless there is nothing to show.
    fn grid(&self) -> Option<Cow<'_, Grid>>;

    /// What a cell of that grid is to the user, given its symbol there.
    fn role(&self, cell: Cell, symbol: u8) -> Role;

    /// Tells where pieces part: two with one symbol that share a side have different tints. It is 0
    /// for a cell that is a thing of its own.
    fn tint(&self, _: Cell) -> u8 {
        0
    }

    /// The answer as lines of text, where it is a list and not a grid.
    fn lines(&self) -> Option<String> {
        None
    }

    /// The text to save for [`Problem::adopt`](super::Problem::adopt): its lines, or all its cells.
    fn layout(&self) -> Option<String> {
        let cells = || Some(String::from_utf8_lossy(self.grid()?.values()).into_owned());
        self.report().objective.and_then(|_| self.lines().or_else(cells))
    }

    /// The formats that can hold it.
    fn formats(&self) -> Vec<Format> {
        let grid = self.grid();
        let admits = |format: &Format| match &grid {
            Some(grid) => self.admits(*format, grid).is_ok(),
            None => *format == Format::Json,
        };
        Format::ALL.iter().copied().filter(admits).collect()
    }
}

/// The part of an [`Answer`] that stays inside the crate.
pub(crate) trait Writable {
    /// The job's name in JSON, and which way its objective points.
    fn job(&self) -> (&'static str, Goal);
    /// Adds the job's own JSON keys. Rows and columns count from 0.
    fn write_keys(&self, object: &mut JsonObject) -> serde_json::Result<()>;
    /// The picture of its grid.
    fn scene(&self, grid: &Grid) -> Scene;

    /// Writes CSV or TSV.
    fn write_table(&self, grid: &Grid, table: &mut Table) -> csv::Result<()> {
        formats::write_cells(grid, table)
    }

    /// The farm to build in Minecraft, if it is one.
    fn farm(&self) -> Option<&farm::Answer> {
        None
    }

    /// The same for an arrangement.
    fn arrangement(&self) -> Option<&arrange::Answer> {
        None
    }

    /// Checks that a format can hold it, given its grid.
    fn admits(&self, format: Format, grid: &Grid) -> Result<(), Error> {
        match self.arrangement() {
            Some(answer) => format.admits_pieces(grid, answer.rules().pieces()),
            None => format.admits(grid, self.farm().map_or(&[], |farm| &farm.kinds)),
        }
    }
}

/// An answer in words and figures.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct View<'a> {
    /// One line: what was found, and how good it is.
    pub summary: String,
    /// More lines, such as each goal, what to craft, and what to move.
    pub details: Vec<String>,
    /// What is left of each material that the player named.
    pub materials: &'a [(String, usize)],
    /// The materials in a save's chests that would craft a better plan, as the setting `have`.
    pub materials_to_plan: &'a [(String, usize)],
    /// The built items that a replan moves. Their kinds are places in `tallies`.
    pub relocations: &'a [farm::Move],
    /// What the user may not expect of it.
    pub warning: Option<String>,
    /// Why there is no answer, or why soil is left bare. The summary says so too.
    pub reason: Option<String>,
    /// The lines of the rules and the cell that the reason names.
    pub blamed: Vec<Place>,
    /// The shopping list.
    pub tallies: Vec<Tally>,
    /// Soil left bare, cells that were filled, or ink that no stroke reaches.
    pub rest: usize,
    /// Two tokens whose swap makes a match.
    pub swap: Option<[Cell; 2]>,
    /// How many such swaps there are, if a number was asked for.
    pub moves: Option<usize>,
    /// The strokes, if it has any.
    pub strokes: &'a [paint::Stroke],
    /// The color of each stroke, as its symbol in the grid, if the picture has several.
    pub colors: &'a [u8],
    /// The least feature sizes of ink and of blank, if the picture was measured.
    pub sizes: Option<[usize; 2]>,
}

/// How often a kind of item, or a brush, is used.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The item's or the brush's.
    pub name: String,
    /// How many there are in all.
    pub count: usize,
    /// How many of them stood already.
    pub built: usize,
}

impl Tally {
    /// A tally for each name. A use is an index into the names, and whether it stood already.
    pub(crate) fn of<'a>(
        names: impl Iterator<Item = &'a str>,
        uses: impl Iterator<Item = (usize, bool)>,
    ) -> Vec<Self> {
        let mut all: Vec<_> =
            names.map(|name| Self { name: name.into(), count: 0, built: 0 }).collect();
        for (index, is_built) in uses {
            all[index].count += 1;
            all[index].built += usize::from(is_built);
        }
        all
    }

    /// Such as `5 keg (K)`, or `5 keg (K: 2 kept, 3 new)`.
    pub(crate) fn in_words(&self, symbol: u8) -> String {
        let (Self { name, count, built }, symbol) = (self, char::from(symbol));
        match built {
            0 => format!("{count} {name} ({symbol})"),
            _ => format!("{count} {name} ({symbol}: {built} kept, {} new)", count - built),
        }
    }
}

/// What a cell of an answer is to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A token or ink, as it was given.
    Plain,
    /// It takes no part: blocked, a hole, or blank.
    Background,
    /// Soil that grows nothing.
    Bare,
    /// Natural water.
    Water,
    /// Soil that grows a crop.
    Crop,
    /// Soil whose crop grows already.
    Living,
    /// An item that stood already.
    Built,
    /// An item that is yet to be built.
    New,
    /// A token that changed.
    Changed,
    /// A token in a cell that was to be filled.
    Filled,
    /// What makes the problem impossible.
    Fault,
}

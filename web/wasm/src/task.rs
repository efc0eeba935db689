//! A drawing and its settings, and the problem that they state.

use crate::job::Problem;
use gridwright::{Error, Grid, Options, farm, paint, unmatch};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The bit of a cell that locks its token. Symbols are ASCII, which leaves it free.
pub const LOCKED: u8 = 0x80;
/// What a browser's tab can count on, of the 4 GiB that WebAssembly can address.
const MEMORY_LIMIT: usize = 1 << 30;

/// A grid of symbols, row by row.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Drawing {
    pub rows: usize,
    pub cols: usize,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub cells: Vec<u8>,
}

impl Drawing {
    pub fn of(grid: &Grid) -> Self {
        Self { rows: grid.rows(), cols: grid.cols(), cells: grid.values().to_vec() }
    }

    fn grid(&self, symbol: impl Fn(u8) -> u8) -> Result<Grid, Error> {
        Grid::from_values(self.rows, self.cols, self.cells.iter().copied().map(symbol).collect())
    }
}

/// The command's flags. Share links hold these as JSON, so a new field needs a default.
#[derive(Deserialize, Serialize, Tsify)]
#[serde(tag = "job", rename_all = "lowercase")]
pub enum Settings {
    Farm(FarmSettings),
    Unmatch(UnmatchSettings),
    Paint(PaintSettings),
}

#[derive(Deserialize, Serialize, Tsify)]
pub struct FarmSettings {
    pub items: Vec<Offer>,
    /// The text of a rules file, which takes the place of `items`.
    pub rules: Option<String>,
}

#[derive(Deserialize, Serialize, Tsify)]
pub struct Offer {
    pub name: String,
    pub stock: Option<u32>,
}

#[derive(Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct UnmatchSettings {
    pub run: usize,
    pub diagonals: bool,
    pub squares: bool,
    /// Empty for the kinds on the board.
    pub tokens: String,
    pub keep_counts: bool,
    pub playable: bool,
    pub seed: u32,
}

#[derive(Deserialize, Serialize, Tsify)]
pub struct PaintSettings {
    pub brushes: Vec<String>,
    pub inside: bool,
}

impl FarmSettings {
    pub fn rules(&self) -> Result<farm::Rules, Error> {
        if let Some(text) = &self.rules {
            return farm::Rules::from_toml(text);
        }
        let item = |offer: &Offer| {
            let stock = offer.stock.map(|stock| stock as usize);
            offer.name.parse().map(|item: farm::Item| item.with_stock(stock))
        };
        farm::Rules::new(self.items.iter().map(item).collect::<Result<Vec<_>, _>>()?)
    }
}

impl UnmatchSettings {
    fn rules(&self, drawing: &Drawing) -> Result<unmatch::Rules, Error> {
        let mut rules = unmatch::Rules::default();
        rules.run = self.run;
        rules.diagonals = self.diagonals;
        rules.squares = self.squares;
        rules.tokens = Some(self.tokens.clone()).filter(|tokens| !tokens.is_empty());
        rules.keep_counts = self.keep_counts;
        rules.playable = self.playable;
        if drawing.cells.iter().any(|cell| cell & LOCKED != 0) {
            rules.locked = Some(drawing.grid(|cell| if cell & LOCKED == 0 { b'.' } else { b'*' })?);
        }
        Ok(rules)
    }
}

impl PaintSettings {
    pub fn rules(&self) -> Result<paint::Rules, Error> {
        let mut rules = paint::Rules::default();
        rules.brushes = self.brushes.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
        rules.centers = if self.inside { paint::Centers::Inside } else { paint::Centers::Anywhere };
        Ok(rules)
    }
}

#[derive(Deserialize, Serialize, Tsify)]
pub struct Task {
    pub settings: Settings,
    pub drawing: Drawing,
}

impl Task {
    pub fn problem(&self) -> Result<Problem, Error> {
        let grid = self.drawing.grid(|cell| cell & !LOCKED)?;
        Ok(match &self.settings {
            Settings::Farm(farm) => Problem::Farm(farm::Problem::new(grid, farm.rules()?)?),
            Settings::Unmatch(board) => {
                Problem::Unmatch(unmatch::Problem::new(grid, board.rules(&self.drawing)?)?)
            }
            Settings::Paint(paint) => Problem::Paint(paint::Problem::new(grid, paint.rules()?)?),
        })
    }

    pub fn options(&self) -> Options {
        let seed = if let Settings::Unmatch(board) = &self.settings { board.seed } else { 0 };
        Options::default().threads(1).memory_limit(MEMORY_LIMIT).seed(seed.into())
    }
}

//! A plot whose symbols have been checked, with the kinds of item that count on it.

use super::rules::{GROUND, admit, needs};
use super::{Item, Rules};
use crate::grid::MOST_CELLS;
use crate::{Cell, Error, Grid, Place};

/// Whether a crop can grow on a cell with this symbol.
pub(super) fn is_soil(symbol: u8) -> bool {
    matches!(symbol, b'.' | b'X' | b'+')
}

/// Whether a new item may stand on a cell with this symbol.
pub(super) fn is_site(symbol: u8) -> bool {
    matches!(symbol, b'.' | b'X' | b'_')
}

#[derive(Clone, Debug)]
pub(super) struct Plot {
    pub symbols: Grid,
    /// The offered kinds, then those that are only built, whose stock is what stands.
    pub kinds: Vec<Item>,
    /// Per kind: how many stand on the plot already.
    pub built: Vec<usize>,
    pub needs: Vec<String>,
}

impl Plot {
    pub fn new(symbols: Grid, rules: &Rules) -> Result<Self, Error> {
        if !(1..=MOST_CELLS).contains(&symbols.values().len()) {
            let fault = format!("a plot cannot be {}x{}", symbols.rows(), symbols.cols());
            return Err(Error::new(fault, format!("use from 1 to {MOST_CELLS} cells")));
        }
        check_symbols(&symbols, rules)?;
        let mut counts = [0; 256];
        symbols.values().iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
        let count = |item: &Item| counts[usize::from(item.symbol())];

        let mut kinds = rules.offered.clone();
        let water = &Item::built_in()[0];
        if kinds.is_empty() && rules.known().all(|item| item == water || count(item) == 0) {
            kinds.push(water.clone());
        }
        for item in rules.known().filter(|item| count(item) > 0) {
            if kinds.iter().all(|kind| kind.symbol() != item.symbol()) {
                let place = find(&symbols, |symbol| symbol == item.symbol());
                admit(&kinds, item).map_err(|error| error.at(Place::Cell(place.unwrap())))?;
                kinds.push(item.clone().with_stock(count(item)));
            }
        }
        for kind in &kinds {
            if let Some(stock) = kind.stock().filter(|&stock| stock < count(kind)) {
                let (built, name) = (count(kind), kind.name());
                return Err(Error::new(
                    format!("the plot holds {built} {name}, but the stock is {stock}"),
                    format!("stock includes what is built, so make it at least {built}"),
                ));
            }
        }
        let built = kinds.iter().map(count).collect();
        let needs = needs(&kinds).into_iter().map(str::to_owned).collect();
        Ok(Self { symbols, kinds, built, needs })
    }

    /// The kind that a symbol stands for.
    pub fn kind_of(&self, symbol: u8) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.symbol() == symbol)
    }

    /// The place in `needs` of the need that an item meets.
    pub fn need_of(&self, item: &Item) -> usize {
        self.needs.iter().position(|need| need == item.need()).expect("every need is listed")
    }
}

/// Refuses a grid with a symbol that the rules give no meaning.
pub(super) fn check_symbols(grid: &Grid, rules: &Rules) -> Result<(), Error> {
    let symbols = rules.symbols();
    let mut known = [false; 256];
    symbols.iter().for_each(|&symbol| known[usize::from(symbol)] = true);
    let Some(cell) = find(grid, |symbol| !known[usize::from(symbol)]) else { return Ok(()) };
    let fault = format!("`{}` has no meaning in a plot", grid[cell].escape_ascii());
    let letters = symbols[GROUND.len()..].escape_ascii();
    let remedy = format!("use `.` soil, `#` blocked, `+`, `_`, `~`, or an item of `{letters}`");
    Err(Error::new(fault, remedy).at(Place::Cell(cell)))
}

fn find(grid: &Grid, wanted: impl Fn(u8) -> bool) -> Option<Cell> {
    let index = grid.values().iter().position(|&symbol| wanted(symbol))?;
    Some(Cell { row: index / grid.cols(), col: index % grid.cols() })
}

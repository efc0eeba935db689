//! A plot whose symbols have been checked, with the kinds of item that count on it.

use super::rules::{admit, needs};
use super::{Item, Rules};
use crate::{Error, Grid, Place, limits};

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
        limits::cells(symbols.rows(), symbols.cols(), limits::CELLS_TO_OPTIMIZE)?;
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
                let cell = symbols.find(|symbol| symbol == item.symbol()).expect("it was counted");
                admit(&kinds, item).map_err(|error| error.at(Place::Cell(cell)))?;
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
    let mut known = [false; 256];
    rules.symbols().iter().for_each(|&symbol| known[usize::from(symbol)] = true);
    grid.check_symbols("plot", |symbol| known[usize::from(symbol)], &rules.symbols_in_words())
}

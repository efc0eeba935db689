//! The plain scorer: what a layout grows, and which rules it breaks. It reads the rules alone,
//! and shares nothing with the code that finds layouts.

use super::plot::{Plot, is_site, is_soil};
use super::rules::GROUND;
use crate::{Cell, Fault, Grid};

/// What a layout grows.
pub(super) struct Harvest {
    pub crops: Grid<bool>,
    pub count: usize,
    /// Soil with neither an item nor a crop.
    pub bare: Vec<Cell>,
    /// Per need: how much of the bare soil lacks it.
    pub lacking: Vec<usize>,
}

/// Scores `layout`: the plot's grid, with items' letters where they stand.
pub(super) fn harvest(plot: &Plot, layout: &Grid) -> Harvest {
    let served = served(plot, layout);
    let mut harvest = Harvest {
        crops: layout.map(|_| false),
        count: 0,
        bare: Vec::new(),
        lacking: vec![0; plot.needs.len()],
    };
    for cell in layout.cells() {
        if !is_soil(plot.symbols[cell]) || !GROUND.contains(&layout[cell]) {
            continue;
        }
        if served.iter().all(|need| need[cell]) {
            harvest.crops[cell] = true;
            harvest.count += 1;
        } else {
            harvest.bare.push(cell);
            for (lacking, need) in harvest.lacking.iter_mut().zip(&served) {
                *lacking += usize::from(!need[cell]);
            }
        }
    }
    harvest
}

/// Per need: the cells in reach of something that meets it.
fn served(plot: &Plot, layout: &Grid) -> Vec<Grid<bool>> {
    let (rows, cols) = (layout.rows() as isize, layout.cols() as isize);
    let mut served = vec![layout.map(|_| false); plot.needs.len()];
    for kind in &plot.kinds {
        let (served, reach) = (&mut served[plot.need_of(kind)], kind.reach().runs());
        let serves = |&symbol: &u8| symbol == kind.symbol() || kind.is_natural() && symbol == b'~';
        for row in 0..rows {
            // Sources side by side, like a pond's, are taken together.
            let mut end = 0;
            for stretch in layout.row(row as usize).chunk_by(|a, b| serves(a) == serves(b)) {
                let start = end;
                end += stretch.len() as isize;
                if !serves(&stretch[0]) {
                    continue;
                }
                for run in reach.iter().filter(|run| (0..rows).contains(&(row + run.down))) {
                    let left = (start + run.right).clamp(0, cols) as usize;
                    let right = (end - 1 + run.right + run.len as isize).clamp(0, cols) as usize;
                    served.row_mut((row + run.down) as usize)[left..right].fill(true);
                }
            }
        }
    }
    served
}

/// Every broken rule, row by row. A crop need not be marked `X`, but each `X` must be a crop.
pub(super) fn faults(plot: &Plot, layout: &Grid, harvest: &Harvest) -> Vec<Fault> {
    let mut counts = plot.built.clone();
    let mut faults = Vec::new();
    for cell in layout.cells() {
        let (was, is) = (plot.symbols[cell], layout[cell]);
        let (old, new) = (char::from(was), char::from(is));
        let fault = if is == b'X' && is_soil(was) {
            (!harvest.crops[cell]).then(|| "a crop is marked, but a need is not met".to_owned())
        } else if is == was || is == b'.' && is_soil(was) {
            None
        } else if let Some(kind) = plot.kind_of(was) {
            Some(format!("the built {} (`{old}`) must stay", plot.kinds[kind].name()))
        } else if GROUND.contains(&is) {
            Some(format!("the plot has `{old}` here, which cannot become `{new}`"))
        } else if !is_site(was) {
            Some(format!("no item may stand on `{old}`"))
        } else if let Some(kind) = plot.kind_of(is) {
            counts[kind] += 1;
            let (name, stock) = (plot.kinds[kind].name(), plot.kinds[kind].stock());
            let passed = stock.filter(|&stock| counts[kind] > stock);
            passed.map(|stock| format!("this {name} is beyond the stock of {stock}"))
        } else {
            Some(format!("the item `{new}` is not on offer"))
        };
        faults.extend(fault.map(|rule| Fault::at(cell, rule)));
    }
    faults
}

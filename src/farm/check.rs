//! The verdict on a user's own layout.

use super::field::{Field, Layout};
use super::plot::Plot;
use super::score;
use super::tidy::Tally;
use crate::words::counted;
use crate::{Cell, Error, Fault, Grid, Report, fault};

/// What a user's layout grows, which rules it breaks, and what it wastes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The crops that its items serve, whether or not they are marked `X`.
    pub objective: usize,
    /// Each broken rule, row by row. The layout is valid if there is none.
    pub faults: Vec<Fault>,
    /// Soil that holds no item and lacks a need.
    pub unserved: Vec<Cell>,
    /// New items that could each go, alone, without losing a crop. Empty if a rule is broken.
    pub removable: Vec<Cell>,
}

impl Check {
    pub(super) fn new(plot: &Plot, grid: &Grid) -> Result<Self, Error> {
        grid.check_size("layout", &plot.symbols, "plot")?;
        let harvest = score::harvest(plot, grid);
        let faults = score::faults(plot, grid, &harvest);
        let removable = if faults.is_empty() { removable(plot, grid) } else { Vec::new() };
        Ok(Self { objective: harvest.count, faults, unserved: harvest.bare, removable })
    }

    /// One line on the layout and, if it is valid, on how it compares with a solve's best.
    pub fn summary(&self, best: Option<&Report>) -> String {
        if !self.faults.is_empty() {
            return fault::broken(&self.faults);
        }
        let (crops, removable) =
            (counted(self.objective, "crop"), counted(self.removable.len(), "removable item"));
        let score = format!("{crops}, {} soil unserved, {removable}", self.unserved.len());
        let Some((found, bound)) = best.and_then(|best| best.objective.zip(best.bound)) else {
            return score;
        };
        match (found.saturating_sub(self.objective), bound.saturating_sub(self.objective)) {
            (_, 0) => format!("{score}: no layout grows more"),
            (0, most) => {
                format!("{score}: no better layout was found, and none grows over {most} more")
            }
            (more, most) if more == most => format!("{score}: the best layout grows {more} more"),
            (more, most) => format!("{score}: the best layout grows from {more} to {most} more"),
        }
    }
}

fn removable(plot: &Plot, grid: &Grid) -> Vec<Cell> {
    let field = Field::new(plot);
    let layout = Layout::read(&field, grid);
    Tally::new(&field, layout).removable().map(|index| field.cell(index)).collect()
}

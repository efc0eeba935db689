//! The verdict on a user's own layout.

use super::answer::crops;
use super::field::{Field, Layout};
use super::plot::{Plot, is_site};
use super::score;
use super::tidy::Tally;
use crate::{Cell, Error, Fault, Grid, Report};

/// What a user's layout grows, which rules it breaks, and what it wastes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The crops that its items serve, whether or not they are marked `X`.
    pub crops: usize,
    /// Each broken rule, row by row. The layout is valid if there is none.
    pub faults: Vec<Fault>,
    /// Soil that holds no item and lacks a need.
    pub unserved: Vec<Cell>,
    /// New items that could each go, alone, without losing a crop. Empty if a rule is broken.
    pub removable: Vec<Cell>,
}

impl Check {
    pub(super) fn new(plot: &Plot, grid: &Grid) -> Result<Self, Error> {
        let size = |grid: &Grid| format!("{}x{}", grid.rows(), grid.cols());
        if size(grid) != size(&plot.symbols) {
            let fault =
                format!("the layout is {}, but the plot is {}", size(grid), size(&plot.symbols));
            return Err(Error::new(fault, "copy the whole plot, and write the items into it"));
        }
        let harvest = score::harvest(plot, grid);
        let faults = score::faults(plot, grid, &harvest);
        let removable = if faults.is_empty() { removable(plot, grid) } else { Vec::new() };
        Ok(Self { crops: harvest.count, faults, unserved: harvest.bare, removable })
    }

    /// One line on the layout and, if it is valid, on how it compares with the best one found.
    pub fn summary(&self, best: &Report) -> String {
        if !self.faults.is_empty() {
            let count = self.faults.len();
            return format!("the layout breaks {count} rule{}", if count == 1 { "" } else { "s" });
        }
        let (found, bound) = (best.objective.unwrap_or(0), best.bound.unwrap_or(usize::MAX));
        let (more, most) = (found.saturating_sub(self.crops), bound.saturating_sub(self.crops));
        let comparison = match (more, most) {
            (_, 0) => "no layout grows more".to_owned(),
            (0, _) => format!("no better layout was found, and none grows over {most} more"),
            _ if more == most => format!("the best layout grows {more} more"),
            _ => format!("the best layout found grows {more} more, and none over {most} more"),
        };
        let (unserved, removable) = (self.unserved.len(), self.removable.len());
        format!(
            "{}, {unserved} soil unserved, {removable} removable: {comparison}",
            crops(self.crops)
        )
    }
}

fn removable(plot: &Plot, grid: &Grid) -> Vec<Cell> {
    let field = Field::new(plot);
    let mut layout = Layout::empty(&field);
    for cell in grid.cells().filter(|&cell| is_site(plot.symbols[cell])) {
        layout.set(field.index(cell), plot.kind_of(grid[cell]));
    }
    Tally::new(&field, layout).removable().map(|index| field.cell(index)).collect()
}

//! A scored layout, and its shopping list.

use super::Item;
use super::plot::Plot;
use super::rules::GROUND;
use super::score;
use crate::run::Ending;
use crate::words::counted;
use crate::{Cell, Grid, Report};

/// One item of a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placed {
    /// Its place in [`Answer::kinds`].
    pub kind: usize,
    /// Where it stands.
    pub cell: Cell,
    /// Whether the plot held it already.
    pub built: bool,
}

/// A layout that keeps every rule, and from which no new item can go without losing a crop.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How good it is. The objective is the number of crops.
    pub report: Report,
    /// The plot as it was given.
    pub plot: Grid,
    /// The plot with items' letters, and `X` for crops. It reads back as the same plot with these
    /// items built, so a `+` stays `+`, with or without a crop.
    pub grid: Grid,
    /// Where crops grow.
    pub crops: Grid<bool>,
    /// The kinds of item that were offered or built.
    pub kinds: Vec<Item>,
    /// Every item, row by row.
    pub items: Vec<Placed>,
    /// How much soil holds neither an item nor a crop.
    pub bare: usize,
    /// The needs that no layout can meet on any soil.
    pub unmet: Vec<String>,
    /// Per need that some bare soil lacks: its name, and how much does.
    lacking: Vec<(String, usize)>,
}

impl Answer {
    /// Scores `grid`, which holds items but no crops yet.
    pub(super) fn new(plot: &Plot, mut grid: Grid, unmet: &[usize], ending: Ending) -> Self {
        let harvest = score::harvest(plot, &grid);
        assert_eq!(score::faults(plot, &grid, &harvest), [], "a layout breaks the rules");
        let mut items = Vec::new();
        for cell in grid.cells() {
            if harvest.crops[cell] && grid[cell] == b'.' {
                grid[cell] = b'X';
            } else if !GROUND.contains(&grid[cell]) {
                let built = grid[cell] == plot.symbols[cell];
                items.extend(plot.kind_of(grid[cell]).map(|kind| Placed { kind, cell, built }));
            }
        }
        let lacking = plot.needs.iter().cloned().zip(harvest.lacking);
        Self {
            plot: plot.symbols.clone(),
            grid,
            crops: harvest.crops,
            kinds: plot.kinds.clone(),
            items,
            bare: harvest.bare.len(),
            unmet: unmet.iter().map(|&need| plot.needs[need].clone()).collect(),
            lacking: lacking.filter(|&(_, cells)| cells > 0).collect(),
            report: ending.report(Some(harvest.count)),
        }
    }

    /// One line: the crops, each item's count and symbol, the soil left bare, and how good that
    /// is. For example `196 crops, 60 water (O): optimal, 0.01 s`.
    pub fn summary(&self) -> String {
        let mut list = vec![counted(self.report.objective.unwrap_or(0), "crop")];
        for (kind, item) in self.kinds.iter().enumerate() {
            let all = || self.items.iter().filter(|placed| placed.kind == kind);
            let (count, kept) = (all().count(), all().filter(|placed| placed.built).count());
            let (name, symbol) = (item.name(), char::from(item.symbol()));
            list.push(match kept {
                0 => format!("{count} {name} ({symbol})"),
                _ => format!("{count} {name} ({symbol}: {kept} kept, {} new)", count - kept),
            });
        }
        if self.bare > 0 {
            list.push(format!("{} soil left bare ({})", self.bare, self.why_bare()));
        }
        format!("{}: {}", list.join(", "), self.report)
    }

    fn why_bare(&self) -> String {
        if !self.unmet.is_empty() {
            return format!("the need for {} cannot be met", self.unmet.join(" and "));
        }
        let lacking = self.lacking.iter().map(|(need, cells)| match *cells == self.bare {
            true => format!("no {need}"),
            false => format!("no {need} on {cells}"),
        });
        lacking.collect::<Vec<_>>().join(", ")
    }
}

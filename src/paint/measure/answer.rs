//! A picture to measure, and its measurement.

use super::{Thinnest, admit, measure, with_gauges};
use crate::paint::picture::Picture;
use crate::paint::{self, check_size};
use crate::{Error, Fault, Grid, Options, Report};
use gridwright_solver::Budget;
use std::sync::Arc;

pub(crate) const TONES: [&str; 2] = ["ink", "blank"];
/// Marks the thinnest ink and blank in a drawing. Read back, each is its tone again.
pub(crate) const MARKS: [u8; 2] = [paint::Answer::UNREACHABLE, b'0'];

/// A picture to measure.
pub(crate) struct Measuring {
    pub picture: Arc<Picture>,
    wraps: bool,
}

impl Measuring {
    pub fn new(grid: &Grid, wraps: bool) -> Result<Self, Error> {
        check_size(grid.rows(), grid.cols())?;
        let picture = Arc::new(Picture::new(grid)?);
        admit(&picture).map(|()| Self { picture, wraps })
    }

    pub fn solve(&self, options: &Options) -> Measurement {
        let budget = options.clone().threads(1).budget();
        let (thinnest, stop) = match measure(&self.picture.ink, self.wraps, &budget) {
            Ok((thinnest, stop)) => (Some(thinnest), stop),
            Err(stop) => (None, stop),
        };
        let report = Report::decided(thinnest.as_ref().map(|_| true), stop, &budget);
        Measurement { report, picture: Arc::clone(&self.picture), thinnest }
    }

    /// Each cell that falls short of the `wanted` sizes of ink and of blank.
    pub fn check(&self, wanted: [usize; 2]) -> Vec<Fault> {
        let (ink, mut faults) = (&self.picture.ink, Vec::new());
        with_gauges(ink, self.wraps, &Budget::default(), |gauges| {
            for ((gauge, tone), wanted) in gauges.into_iter().zip(TONES).zip(wanted) {
                let size = gauge.size().expect("the budget has no limit");
                if size < wanted {
                    let (mut thin, _) = gauge.under(wanted.min(ink.rows().max(ink.cols())));
                    thin.add_all(&gauge.under(size + 1).0);
                    let rule = format!("the {tone} here is under {wanted} cells wide");
                    faults.extend(thin.cells().map(|cell| Fault::at(cell, &rule)));
                }
            }
        });
        faults
    }
}

/// The least feature sizes of a picture.
#[derive(Clone, Debug)]
pub struct Measurement {
    pub(crate) report: Report,
    picture: Arc<Picture>,
    pub(crate) thinnest: Option<[Thinnest; 2]>,
}

impl Measurement {
    /// The sizes of ink and of blank, unless a limit came first.
    pub fn sizes(&self) -> Option<[usize; 2]> {
        self.thinnest.as_ref().map(|both| both.each_ref().map(|tone| tone.size))
    }

    /// How many cells keep those from being higher.
    pub fn thinnest_count(&self) -> usize {
        self.tones().map(|(_, thinnest)| thinnest.cells.count()).sum()
    }

    pub(crate) fn tones(&self) -> impl Iterator<Item = (&str, &Thinnest)> {
        TONES.into_iter().zip(self.thinnest.iter().flatten())
    }

    pub(crate) fn summary(&self) -> String {
        if self.thinnest.is_none() {
            return self.report.to_string();
        }
        let words = |(tone, Thinnest { size, cells }): (_, &Thinnest)| match cells.cells().next() {
            Some(cell) => format!("{tone} {size} (at {cell})"),
            None => format!("{tone} {size} (the picture's length)"),
        };
        let sizes: Vec<_> = self.tones().map(words).collect();
        format!("least feature size: {}, {}", sizes.join(", "), self.report.timing())
    }

    /// The picture, with the thinnest cells marked.
    pub(crate) fn drawing(&self) -> Grid {
        let mut grid = self.picture.to_grid();
        for ((_, thinnest), mark) in self.tones().zip(MARKS) {
            thinnest.cells.cells().for_each(|cell| grid[cell] = mark);
        }
        grid
    }
}

//! The least feature size of ink and of blank, as imageruler's default method finds it (Chen,
//! Christiansen, Fan and others, "Validation and characterization of algorithms and software for
//! photonics inverse design", 2024).
//!
//! A size is met if each cell lies in a disc of its own tone, of that width or up to nine wider.
//! Cells on the edge of a large feature are forgiven, and a disc may hang over the picture's edge.

mod answer;
mod discs;
mod forgiven;
mod line;
mod ruler;

pub use answer::Measurement;
pub(crate) use answer::{MARKS, Measuring, TONES};

use super::picture::Picture;
use crate::grid::{BitGrid, Outside};
use crate::{Error, Place};
use gridwright_solver::{Budget, Stop};
use line::Line;
use ruler::Ruler;

/// The longest side of a picture that is not a single line. Discs get as wide as that.
const LONGEST_SIDE: usize = 1 << 16;

/// The thinnest features of one tone.
#[derive(Clone, Debug)]
pub(crate) struct Thinnest {
    pub size: usize,
    /// The cells that keep the size from being higher: none if it is the picture's own length, and
    /// only some if a limit ended the search for them.
    pub cells: BitGrid,
}

/// A way to measure one tone of a picture.
trait Gauge {
    fn size(&mut self) -> Result<usize, Stop>;
    /// The cells that fall short of a size. If a limit comes first, those known so far.
    fn under(&mut self, size: usize) -> (BitGrid, Stop);
}

/// Hands the gauges of ink and of blank to `read`.
fn with_gauges<T>(
    ink: &BitGrid,
    wraps: bool,
    budget: &Budget,
    read: impl FnOnce([&mut dyn Gauge; 2]) -> T,
) -> T {
    let blank = &ink.clone().inverted();
    if ink.rows().min(ink.cols()) == 1 {
        let [mut first, mut second] = [ink, blank].map(|cells| Line { cells, wraps });
        return read([&mut first, &mut second]);
    }
    let outside = if wraps { Outside::Wrapped } else { Outside::Empty };
    let [strict_ink, strict_blank] = forgiven::all_but([ink, blank], outside);
    let mut first = Ruler::new(strict_ink, blank, outside, budget);
    read([&mut first, &mut Ruler::new(strict_blank, ink, outside, budget)])
}

/// The thinnest ink and blank, unless a limit came before their sizes were known.
fn measure(ink: &BitGrid, wraps: bool, budget: &Budget) -> Result<([Thinnest; 2], Stop), Stop> {
    with_gauges(ink, wraps, budget, |[ink, blank]| {
        let (sizes, mut stop) = ([ink.size()?, blank.size()?], Stop::Proved);
        let mut thinnest = |gauge: &mut dyn Gauge, size: usize| {
            let (cells, why) = gauge.under(size + 1);
            stop = if why == Stop::Proved { stop } else { why };
            Thinnest { size, cells }
        };
        Ok(([thinnest(ink, sizes[0]), thinnest(blank, sizes[1])], stop))
    })
}

/// Refuses a picture that cannot be measured.
fn admit(picture: &Picture) -> Result<(), Error> {
    let (rows, cols) = (picture.rows(), picture.cols());
    if let Some(cell) = picture.either.as_ref().and_then(|either| either.cells().next()) {
        let error = Error::new("‹measure› cannot take a `?`", "make each cell ink or blank");
        return Err(error.at(Place::Cell(cell)));
    }
    if rows.min(cols) > 1 && rows.max(cols) > LONGEST_SIDE {
        let fault = format!("a picture of {rows}×{cols} has a side over {LONGEST_SIDE} cells");
        return Err(Error::limit(fault, "measure it in shorter parts"));
    }
    Ok(())
}

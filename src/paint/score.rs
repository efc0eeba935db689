//! The plain scorer: paints the strokes cell by cell. It shares nothing with the opening.

use super::{Centers, Rules, Stroke};
use crate::{Cell, Fault, Grid, Report, fault};

/// The verdict on a list of strokes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The number of strokes.
    pub objective: usize,
    /// Each rule that is broken. The strokes are right if there is none.
    pub faults: Vec<Fault>,
}

impl Check {
    /// One line on the answer and, if it is valid, on how it compares with the `best` one found.
    pub fn summary(&self, best: Option<&Report>) -> String {
        fault::verdict(&self.faults, self.objective, "stroke", best)
    }
}

pub(super) fn check(picture: &Grid, rules: &Rules, strokes: &[Stroke]) -> Check {
    let cell_at = |row: isize, col: isize| picture.step(Cell { row: 0, col: 0 }, row, col);
    let mut painted = picture.map(|_| false);
    let mut faults = Vec::new();
    for (number, &Stroke { row, col, brush }) in (1_usize..).zip(strokes) {
        let center = cell_at(row, col);
        let Some(brush) = rules.brushes.get(brush) else {
            faults.push(Fault::new(center, format!("stroke {number} uses a brush not on offer")));
            continue;
        };
        if center.is_none() && rules.centers == Centers::Inside {
            let (row, col) = (row.saturating_add(1), col.saturating_add(1));
            let what = format!("stroke {number} is centered off the picture, at {row} {col}");
            faults.push(Fault::new(None, what));
        }
        for &(down, right) in brush.offsets() {
            let Some(cell) = cell_at(row.saturating_add(down), col.saturating_add(right)) else {
                continue;
            };
            if picture[cell] == b'.' && !painted[cell] {
                faults.push(Fault::new(Some(cell), format!("stroke {number} paints a blank cell")));
            }
            painted[cell] = true;
        }
    }
    let missed = picture.cells().filter(|&cell| picture[cell] == b'*' && !painted[cell]);
    faults.extend(missed.map(|cell| Fault::new(Some(cell), "no stroke paints this inked cell")));
    Check { objective: strokes.len(), faults }
}

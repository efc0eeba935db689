//! Straight ways across the grid.

use crate::model::{Model, Position};

/// So many rows down and columns right at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(i32, i32);

impl Direction {
    pub const DOWN: Self = Self(1, 0);
    pub const RIGHT: Self = Self(0, 1);
    /// Diagonals cut across corridors that rows and columns run along.
    pub const AXES: [Self; 4] = [Self::DOWN, Self::RIGHT, Self(1, 1), Self(1, -1)];

    /// Whichever of down and right keeps fewer clauses open, and its [`Self::breadth`].
    pub fn narrowest(model: &Model) -> (Self, f64) {
        let [down, right] = [Self::DOWN, Self::RIGHT].map(|axis| (axis, axis.breadth(model)));
        if down.1 <= right.1 { down } else { right }
    }

    pub fn is_diagonal(self) -> bool {
        self.0 != 0 && self.1 != 0
    }

    pub fn reversed(self) -> Self {
        Self(-self.0, -self.1)
    }

    /// Which line of the sweep a position is on.
    pub fn line(self, at: Position) -> i64 {
        i64::from(self.0) * i64::from(at.row) + i64::from(self.1) * i64::from(at.col)
    }

    /// How far along its line a position is.
    pub fn across(self, at: Position) -> i64 {
        Self(-self.1, self.0).line(at)
    }

    /// About how many clauses are open where a sweep this way is at its widest.
    pub fn breadth(self, model: &Model) -> f64 {
        let extent = |lines: &mut dyn Iterator<Item = i64>| {
            lines.fold((i64::MAX, i64::MIN), |(a, b), line| (a.min(line), b.max(line)))
        };
        let (first, last) = extent(&mut model.positions.iter().map(|&at| self.line(at)));
        let coarseness = (last - first) / model.choices() as i64 + 1;
        let mut changes = vec![0; ((last - first) / coarseness) as usize + 1];
        for clause in model.clauses.iter() {
            let (opens, closes) = extent(
                &mut clause.iter().map(|literal| self.line(model.positions[literal.index()])),
            );
            changes[((opens - first) / coarseness) as usize] += 1;
            changes[((closes - first) / coarseness) as usize] -= 1;
        }
        let open = changes.iter().scan(0, |open, change| {
            *open += change;
            Some(f64::from(*open))
        });
        // A line that holds many choices is wide even if no clause leaves it.
        let crowd = model.choices() as f64 / changes.len() as f64;
        open.map(|open| open.powi(8)).sum::<f64>().powf(0.125).max(crowd)
    }
}

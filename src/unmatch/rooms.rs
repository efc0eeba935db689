//! The separate rooms of a board that can have a move. A room is the tokens that touch side by side.

use super::{Problem, moves};
use crate::{Cell, Grid};

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Rooms {
    /// The room of each cell.
    numbers: Grid<u32>,
    /// For each room, its cells that can move.
    pub cells_of: Vec<Vec<Cell>>,
}

impl Rooms {
    pub fn new(problem: &Problem) -> Self {
        let given = &problem.given;
        let mut is_open = given.map(|symbol| !b".#".contains(symbol));
        let (mut numbers, mut cells_of) = (given.map(|_| NONE), Vec::new());
        for first in given.cells() {
            let mut cells: Vec<Cell> = is_open.flood(first, |cell| given.sides(cell)).collect();
            cells.retain(|&cell| problem.is_movable(cell));
            let can_end_on =
                |&cell: &Cell| moves::onto(problem, cell).any(|swap| !swap.holds_match(problem));
            if cells.iter().any(can_end_on) {
                cells.iter().for_each(|&cell| numbers[cell] = cells_of.len() as u32);
                cells_of.push(cells);
            }
        }
        Self { numbers, cells_of }
    }

    pub fn len(&self) -> usize {
        self.cells_of.len()
    }

    /// The room of a cell that can move, if that room can have a move.
    pub fn of(&self, cell: Cell) -> Option<usize> {
        Some(self.numbers[cell]).filter(|&number| number != NONE).map(|number| number as usize)
    }
}

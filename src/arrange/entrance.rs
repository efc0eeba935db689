//! What a `connected` rule with `from` can reach at all. The rest of the grid takes no part.
//!
//! ```text
//! #######      #######
//! #..#.K#  →   #..#  #     No rule sees the sealed floor, or the machine on it.
//! #@#####      #@#####
//! ```

use super::board::Board;
use super::drawing::Reach;
use super::layout::Layout;
use super::rules::{Count, Symbols};
use crate::{Cell, Grid};
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::mem;

/// The ground of a cell that is out of reach. No rule can name it.
pub(super) const UNSEEN: u8 = 0;

/// Hides the members, and the built pieces that need one near, which no layout could join to a door.
pub(super) fn hide_unreached(board: &mut Board) {
    let rules = board.rules.clone();
    let Some((members, by, from)) = rules.entrance() else { return };
    let (is_reached, doors) = reached(board, members, by, from);
    let needs_members = |count: &&Count| {
        count.allowed.min > 0 && !count.only_new && count.counted.iter().all(|it| members.has(it))
    };
    let is_sealed = |&cell: &Cell| members.has(board.ground[cell]) && !is_reached[cell];
    let mut hidden: Vec<Cell> = board.ground.cells().filter(is_sealed).collect();
    for at in Layout::split(board, &board.ground).placements(board) {
        let own: Vec<Cell> = board.under(at).collect();
        let is_stranded = |count: &Count| {
            count.each.has(board.piece(at.pose).symbol)
                && !board.near(&own, &count.near).into_iter().any(|cell| is_reached[cell])
        };
        if rules.counts().filter(needs_members).any(is_stranded) {
            hidden.extend(own);
        }
    }
    hidden.into_iter().for_each(|cell| board.ground[cell] = UNSEEN);
    board.doors = doors;
}

/// The cells that could be members and be joined to a door, and one door of each such area. On a
/// grid with no door, they are those of the largest area.
fn reached(board: &Board, members: Symbols, by: &Reach, from: Symbols) -> (Grid<bool>, Vec<Cell>) {
    let ground = &board.ground;
    let is_placed = board.built.iter().any(|symbol| members.has(symbol));
    let mut is_left = ground.map(|&symbol| members.has(symbol));
    for cell in ground.cells().filter(|_| is_placed) {
        is_left[cell] |= board.over(cell).any(|at| members.has(board.piece(at.pose).symbol));
    }
    let mut doors: Vec<Cell> = ground.cells().filter(|&cell| from.has(ground[cell])).collect();
    let mut is_reached = is_left.clone();
    doors.retain(|&door| take_area(board, by, &mut is_left, door) > 0);
    if doors.is_empty() {
        let size = |cell| (Reverse(take_area(board, by, &mut is_left, cell)), cell);
        let (_, largest) = ground.cells().map(size).min().expect("a grid has cells");
        is_left = is_reached.clone();
        take_area(board, by, &mut is_left, largest);
    }
    ground.cells().for_each(|cell| is_reached[cell] &= !is_left[cell]);
    (is_reached, doors)
}

/// Takes the cells that steps join to `first` out of those that are left, and counts them.
fn take_area(board: &Board, by: &Reach, is_left: &mut Grid<bool>, first: Cell) -> usize {
    let mut due = VecDeque::from_iter(mem::take(&mut is_left[first]).then_some(first));
    let mut size = 0;
    while let Some(cell) = due.pop_front() {
        let next = board.watching(&[cell], by).into_iter();
        due.extend(next.filter(|&next| mem::take(&mut is_left[next])));
        size += 1;
    }
    size
}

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
    let mut hidden: Vec<Cell> = board.ground.cells().collect();
    hidden.retain(|&cell| members.has(board.ground[cell]) && !is_reached[cell]);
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
    let mut area_of = |first: Cell| {
        let mut area = Vec::from_iter(std::mem::take(&mut is_left[first]).then_some(first));
        let mut done = 0;
        while let Some(&cell) = area.get(done) {
            let next = board.watching(&[cell], by).into_iter();
            area.extend(next.filter(|&next| std::mem::take(&mut is_left[next])));
            done += 1;
        }
        area
    };
    let entered = ground.cells().filter(|&cell| from.has(ground[cell])).map(&mut area_of);
    let mut areas: Vec<Vec<Cell>> = entered.filter(|area| !area.is_empty()).collect();
    let doors = areas.iter().map(|area| area[0]).collect();
    if areas.is_empty() {
        areas.extend(ground.cells().map(area_of).min_by_key(|area| std::cmp::Reverse(area.len())));
    }
    let mut is_reached = ground.map(|_| false);
    areas.into_iter().flatten().for_each(|cell| is_reached[cell] = true);
    (is_reached, doors)
}

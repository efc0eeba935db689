//! The moves of a board, for the plain scorer: it tries every swap, and uses no pattern or model.

use super::score::{is_matched, lines};
use super::{FILL, Problem, is_token};
use crate::words::counted;
use crate::{Cell, Fault, Grid};

/// Each swap of two unlocked neighbors that makes a match.
pub(super) fn matching_swaps<'a>(
    problem: &'a Problem,
    board: &'a Grid,
) -> impl Iterator<Item = [Cell; 2]> + 'a {
    let pairs = board.cells().flat_map(|cell| {
        [(0, 1), (1, 0)].map(|(down, right)| Some([cell, board.step(cell, down, right)?]))
    });
    let mut swapped = board.clone();
    pairs.flatten().filter(move |&[a, b]| {
        let moves = |cell| is_token(board[cell]) && !problem.is_locked(cell);
        if !moves(a) || !moves(b) || board[a] == board[b] {
            return false;
        }
        (swapped[a], swapped[b]) = (board[b], board[a]);
        let matches = [a, b].iter().any(|&cell| is_matched(&swapped, &problem.rules, cell));
        (swapped[a], swapped[b]) = (board[a], board[b]);
        matches
    })
}

/// How a board with these swaps falls short of the moves that the rules want.
pub(super) fn faults(problem: &Problem, swaps: &[[Cell; 2]]) -> Vec<Fault> {
    let (given, mut faults) = (&problem.given, Vec::new());
    let Some(wanted) = problem.moves else { return faults };
    let count = counted(swaps.len(), "move");
    if swaps.len() < wanted.min {
        faults.push(Fault::new(None, format!("the board has {count}, and needs {}", wanted.min)));
    }
    if let Some(max) = wanted.max.filter(|&max| swaps.len() > max) {
        faults.push(Fault::new(None, format!("the board has {count}, and may have {max}")));
    }
    if wanted.min == 0 {
        return faults;
    }
    let mut unseen = given.map(|&symbol| is_token(symbol) || symbol == FILL);
    swaps.iter().for_each(|&[cell, _]| drop(flood(&mut unseen, cell)));
    let mut locks = given.clone();
    given.cells().filter(|&cell| !problem.is_locked(cell)).for_each(|cell| locks[cell] = b'.');
    for first in given.cells() {
        if flood(&mut unseen, first).into_iter().any(|to| could_match_at(problem, &mut locks, to)) {
            faults.push(Fault::at(first, "this room could have a move, and has none"));
        }
    }
    faults
}

/// Takes the room around a cell out of `unseen`.
fn flood(unseen: &mut Grid<bool>, first: Cell) -> Vec<Cell> {
    let (mut room, mut next) = (Vec::new(), vec![first]);
    while let Some(cell) = next.pop() {
        if std::mem::take(&mut unseen[cell]) {
            room.push(cell);
            next.extend(unseen.sides(cell));
        }
    }
    room
}

/// Whether tokens of one kind could stand so that a swap onto `to` matches, and nothing matches
/// before it. `locks` holds only the locked tokens.
fn could_match_at(problem: &Problem, locks: &mut Grid, to: Cell) -> bool {
    let (given, rules, run) = (&problem.given, &problem.rules, problem.rules.run as isize);
    let moves = |cell: &Cell| !b".#".contains(&given[*cell]) && !problem.is_locked(*cell);
    let line =
        |(down, right), start: isize| (start..start + run).map(|k| (k * down, k * right)).collect();
    let lines = lines(rules)
        .iter()
        .flat_map(|&(down, right, _)| (1 - run..=0).map(move |start| line((down, right), start)));
    let corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter(|_| rules.squares);
    let squares = corners.map(|(down, right)| vec![(0, 0), (0, right), (down, 0), (down, right)]);
    let on_board = |offsets: Vec<(isize, isize)>| -> Option<Vec<Cell>> {
        offsets.into_iter().map(|(down, right)| given.step(to, down, right)).collect()
    };
    let mut stands = |cells: &[Cell], kind: u8| {
        let before: Vec<u8> =
            cells.iter().map(|&cell| std::mem::replace(&mut locks[cell], kind)).collect();
        let is_quiet = !cells.iter().any(|&cell| is_matched(locks, rules, cell));
        cells.iter().zip(before).for_each(|(&cell, symbol)| locks[cell] = symbol);
        is_quiet && cells.iter().all(|&cell| problem.allows(cell, kind))
    };
    moves(&to)
        && lines.chain(squares).filter_map(on_board).any(|spot| {
            given.sides(to).filter(moves).filter(|from| !spot.contains(from)).any(|from| {
                let cells: Vec<Cell> =
                    spot.iter().map(|&cell| if cell == to { from } else { cell }).collect();
                problem.kinds.iter().any(|&kind| stands(&cells, kind))
            })
        })
}

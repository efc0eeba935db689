//! The ways in which a board can offer a swap that matches, and planting one where it has none.

use super::Problem;
use super::bound::{Packing, pieces};
use super::draft::Draft;
use super::patterns::Spot;
use crate::{Cell, Grid};
use fastrand::Rng;

/// The moves that are ranked for planting. A board with more has plenty of good ones among them.
const RANKED: usize = 1 << 14;
/// Each try at planting repairs the whole board. The tries may visit about this many cells.
const PLANTING_CELLS: usize = 1 << 16;
/// The tries that even the largest board gets.
const FEWEST_TRIES: usize = 3;
/// Longer lines are not looked at for a match in a move's own cells. It takes the fourth power of
/// their length, and only saves the solver from finding that out.
const LONGEST_SCREENED: usize = 5;

/// A token of `kind` that swaps `from` one cell `to` its neighbor, and so completes `spot`.
///
/// The token it swaps with needs no condition: it is of another kind on any board with no match.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move<'a> {
    from: Cell,
    to: Cell,
    spot: Spot<'a>,
    pub kind: u8,
}

impl<'a> Move<'a> {
    /// The cells that must hold the kind.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone + 'a {
        self.spot.cells().map(move |cell| if cell == self.to { self.from } else { cell })
    }

    pub fn is_on(self, board: &Grid) -> bool {
        self.cells().all(|cell| board[cell] == self.kind)
    }

    /// Whether its cells match already, with or without locked tokens.
    pub fn holds_match(self, problem: &Problem) -> bool {
        let has_kind = |cell| {
            self.cells().any(|own| own == cell)
                || problem.given[cell] == self.kind && problem.is_locked(cell)
        };
        self.cells()
            .any(|cell| problem.patterns.through(cell).any(|spot| spot.cells().all(has_kind)))
    }

    /// No answer that offers this move has fewer changes.
    pub fn bound(self, problem: &Problem, packing: &Packing) -> usize {
        let changed = self.cells().filter(|&cell| problem.is_change(cell, self.kind));
        let unpacked = changed.clone().filter(|&cell| !packing.cells.contains(cell)).count();
        let traded = if problem.rules.keep_counts { 2 * changed.count() } else { 0 };
        (packing.matches + unpacked).max(traded)
    }
}

/// One swap with each spot that it could complete, as a move of the kind that `board` has there.
pub(super) fn between<'a>(
    problem: &'a Problem,
    board: &Grid,
    from: Cell,
    to: Cell,
) -> impl Iterator<Item = Move<'a>> + use<'a> {
    let (kind, can_swap) = (board[from], problem.is_movable(from) && problem.is_movable(to));
    let spots = problem.patterns.through(to).take_while(move |_| can_swap);
    spots.filter(move |spot| spot.cells().all(|cell| cell != from)).map(move |spot| Move {
        from,
        to,
        spot,
        kind,
    })
}

/// The same for each swap onto a cell.
pub(super) fn swaps_onto<'a>(
    problem: &'a Problem,
    board: &'a Grid,
    to: Cell,
) -> impl Iterator<Item = Move<'a>> {
    board.sides(to).flat_map(move |from| between(problem, board, from, to))
}

/// Whether two neighbors of a board with no match make one by swapping.
pub(super) fn is_legal(problem: &Problem, board: &Grid, [a, b]: [Cell; 2]) -> bool {
    let completes = |from: Cell, to: Cell| {
        let holds = |cell| cell == to || board[cell] == board[from] && cell != from;
        problem.patterns.through(to).any(|spot| spot.cells().all(holds))
    };
    board[a] != board[b]
        && problem.is_movable(a)
        && problem.is_movable(b)
        && (completes(a, b) || completes(b, a))
}

/// The same swap and spot with each kind that its cells may hold.
pub(super) fn of_each_kind<'a>(
    problem: &'a Problem,
    swap: Move<'a>,
) -> impl Iterator<Item = Move<'a>> {
    let moves = problem.kinds.iter().map(move |&kind| Move { kind, ..swap });
    moves.filter(|swap| swap.cells().all(|cell| problem.allows(cell, swap.kind)))
}

/// Every move onto a cell that holes and locks allow.
pub(super) fn onto(problem: &Problem, to: Cell) -> impl Iterator<Item = Move<'_>> {
    swaps_onto(problem, &problem.given, to).flat_map(|swap| of_each_kind(problem, swap))
}

/// The first move that `board` offers.
pub(super) fn offered<'a>(problem: &'a Problem, board: &'a Grid) -> Option<Move<'a>> {
    board.cells().flat_map(|to| swaps_onto(problem, board, to)).find(|swap| swap.is_on(board))
}

/// Every move that holes, locks and the supply of pieces allow.
pub(super) fn all(problem: &Problem) -> impl Iterator<Item = Move<'_>> {
    let supply = problem.rules.keep_counts.then(|| pieces(problem, &problem.given));
    let is_supplied = move |swap: &Move| {
        let needed = swap.cells().filter(|&cell| problem.is_piece(cell));
        supply.as_ref().is_none_or(|supply| needed.count() <= supply[usize::from(swap.kind)])
    };
    (problem.given.cells().flat_map(|to| onto(problem, to)))
        .filter(is_supplied)
        .filter(|swap| problem.rules.run > LONGEST_SCREENED || !swap.holds_match(problem))
}

/// `board`, which has no match, with a move planted at the fewest changes that a few tries find.
pub(super) fn planted(problem: &Problem, board: &Grid, bound: usize, seed: u64) -> Option<Grid> {
    let mut rng = Rng::with_seed(seed);
    let mut moves: Vec<Move> = all(problem).take(RANKED).collect();
    rng.shuffle(&mut moves);
    moves.sort_by_cached_key(|swap| {
        let added = |cell| {
            i32::from(problem.is_change(cell, swap.kind))
                - i32::from(problem.is_change(cell, board[cell]))
        };
        swap.cells().map(added).sum::<i32>() + i32::from(board[swap.to] == swap.kind)
    });
    let mut best: Option<(usize, Grid)> = None;
    for swap in moves.into_iter().take(FEWEST_TRIES.max(PLANTING_CELLS / board.values().len())) {
        let (mut attempt, pinned) = (board.clone(), swap.cells().collect::<Vec<_>>());
        pinned.iter().for_each(|&cell| attempt[cell] = swap.kind);
        let mut draft = Draft::new(problem, attempt, &pinned, &mut rng);
        if !draft.mend() {
            continue;
        }
        draft.restore();
        if !draft.balance() {
            continue;
        }
        let attempt = draft.into_board();
        let changes = problem.changes(&attempt);
        if changes <= bound {
            return Some(attempt);
        }
        if best.as_ref().is_none_or(|&(fewest, _)| changes < fewest) {
            best = Some((changes, attempt));
        }
    }
    best.map(|(_, board)| board)
}

//! The part of a model that asks for moves: any one, or a number of them.

use super::Encoder;
use crate::grid::Window;
use crate::unmatch::level::Level;
use crate::unmatch::moves::{self, Move};
use gridwright_solver::{Literal, Stop};
use std::collections::{BTreeSet, HashSet};

impl Encoder<'_> {
    /// Requires one of the moves. Each must be possible, and the window the whole board.
    pub fn require_one<'m>(
        &mut self,
        moves: impl Iterator<Item = Result<Move<'m>, Stop>>,
    ) -> Result<(), Stop> {
        let (mut selectors, mut pattern) = (Vec::new(), Vec::new());
        let mut seen = HashSet::new();
        for swap in moves {
            let swap = swap?;
            // Several swaps may need the very same tokens.
            if !seen.insert((swap.cells().collect::<BTreeSet<_>>(), swap.kind)) {
                continue;
            }
            let first = swap.cells().min().expect("a move has cells");
            let selector = self.model.choice(first, 0, swap.is_on(self.board));
            selectors.push(selector.is(true));
            pattern.clear();
            for cell in swap.cells() {
                self.holds(cell, swap.kind, &mut pattern);
            }
            pattern.iter().for_each(|&part| self.model.cover([selector.is(false), part]));
        }
        self.model.cover(selectors);
        Ok(())
    }

    /// Keeps the number of legal swaps as the rules want it, with one in each room. A swap has a
    /// choice, which needs one of its moves to count towards the fewest, and which each move takes.
    pub fn count_moves(&mut self) -> Result<(), Stop> {
        let (problem, board) = (self.problem, self.board);
        let Some(wanted) = problem.moves else { return Ok(()) };
        let extent = Window::whole(board.rows(), board.cols());
        let near = self.window.grown(problem.rules.run + 1, &extent);
        let room = |cell| problem.rooms.as_ref()?.of(cell);
        // The swaps of each room, until one far from the window serves it.
        let mut by_room =
            vec![Some(Vec::new()); problem.rooms.as_ref().map_or(0, |rooms| rooms.len())];
        let (mut swaps, mut far) = (Vec::new(), 0);
        if near != extent {
            let level = Level::new(problem, board.clone(), true);
            for [cell, _] in level.swaps_from(0).filter(|&[cell, _]| !near.contains(cell)) {
                far += 1;
                room(cell).into_iter().for_each(|room| by_room[room] = None);
            }
        }
        let pairs = near.cells().flat_map(|a| board.sides(a).map(move |b| (a, b)));
        for (a, b) in pairs.filter(|(a, b)| a < b) {
            self.model.poll()?;
            let ways =
                moves::between(problem, board, a, b).chain(moves::between(problem, board, b, a));
            let ways =
                ways.flat_map(|swap| moves::of_each_kind(problem, swap)).filter_map(|swap| {
                    let mut pattern = Vec::new();
                    let can_hold =
                        swap.cells().all(|cell| self.holds(cell, swap.kind, &mut pattern));
                    can_hold.then(|| (pattern, swap.is_on(board)))
                });
            let ways: Vec<(Vec<Literal>, bool)> = ways.collect();
            if ways.is_empty() {
                continue;
            }
            let is_legal = self.model.choice(a, 0, ways.iter().any(|way| way.1)).is(true);
            let mut reasons = vec![!is_legal];
            for (pattern, is_on) in ways {
                if wanted.max.is_some() {
                    self.model.forbid(pattern.iter().copied().chain([!is_legal]));
                }
                if wanted.min > 0 {
                    let reason = self.model.choice(a, 0, is_on).is(true);
                    pattern.iter().for_each(|&part| self.model.cover([!reason, part]));
                    reasons.push(reason);
                }
            }
            if wanted.min > 0 {
                self.model.cover(reasons);
            }
            room(a)
                .and_then(|room| by_room[room].as_mut())
                .into_iter()
                .for_each(|own| own.push(is_legal));
            swaps.push(is_legal);
        }
        by_room.into_iter().flatten().for_each(|swaps| self.model.cover(swaps));
        let spare = (swaps.len() + far) as i64 - i64::try_from(wanted.min).unwrap_or(i64::MAX);
        self.model.limit(spare, swaps.iter().map(|&is_legal| (!is_legal, 1)));
        wanted.max.into_iter().for_each(|max| {
            self.model.at_most((max - far).min(swaps.len()), swaps.iter().copied())
        });
        Ok(())
    }
}

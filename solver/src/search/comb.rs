//! First assignments whose members lie on parallel lines, as the streets of a planned town do.
//!
//! ```text
//! OOOOOO##OOOO     The lines are joined by shortest paths. Then every other node is left out,
//! .O...OOOO...     the farthest first. One that the rules need stays, with its way to the lines.
//! .O..........
//! OOOOOOOOOOOO
//! ```

use crate::SETTINGS;
use crate::budget::{Poll, Work};
use crate::cdcl::Propagator;
use crate::model::{Choice, Connected, Direction, Model, Solution};
use fastrand::Rng;
use std::collections::VecDeque;

#[derive(Clone, Copy)]
struct Comb {
    direction: Direction,
    /// From one line to the next.
    spacing: i64,
    offset: i64,
}

/// The first turn tries each spacing, and then the best one in every place. Later ones try any comb.
pub(super) fn search(
    model: &Model,
    is_first: bool,
    rng: &mut Rng,
    work: &mut Work,
    go_on: Poll,
) -> Option<Solution> {
    let mut state = Propagator::with_clauses(model);
    let mut attempt = |comb: Comb| {
        go_on().then_some(())?;
        *work += SETTINGS.work_to_order * model.size();
        state.backtrack(0, |_| {});
        Some((model.solution(comb.assignment(model, &mut state)?)?, comb.spacing))
    };
    if !is_first {
        let (direction, spacing) =
            (Direction::AXES[rng.usize(..4)], rng.i64(1..=SETTINGS.widest_comb));
        return Some(attempt(Comb { direction, spacing, offset: rng.i64(0..spacing) })?.0);
    }
    let spaced = |spacing| Comb { direction: Direction::DOWN, spacing, offset: spacing / 2 };
    let combs = (1..=SETTINGS.widest_comb).map(spaced);
    let (best, spacing) = combs.filter_map(&mut attempt).min_by_key(|own| own.0.cost)?;
    // On a large grid the place of the lines hardly matters.
    let offsets = if model.size() < SETTINGS.huge_size { spacing } else { 1 };
    let shifted = |offset| Direction::STRAIGHT.map(|direction| Comb { direction, spacing, offset });
    let others = (0..offsets).flat_map(shifted).filter_map(attempt).map(|own| own.0);
    others.chain([best]).min_by_key(|solution| solution.cost)
}

impl Comb {
    /// The result may still fall apart.
    fn assignment(self, model: &Model, state: &mut Propagator) -> Option<Vec<bool>> {
        for set in &model.connected {
            let is_in = |node: usize, state: &Propagator| match set.nodes[node].member {
                Some(member) => (!state.is_open(member)).then(|| state.holds(member)),
                None => Some(true),
            };
            let is_wanted = |node: usize| {
                let line = self.direction.line(set.nodes[node].position);
                is_in(node, state).unwrap_or(line.rem_euclid(self.spacing) == self.offset)
            };
            let tree = Tree::new(set, is_wanted, |node| is_in(node, state) != Some(false))?;
            let join = |node: usize, state: &mut Propagator| {
                set.nodes[node].member.map_or(Some(()), |member| state.prefer(member))
            };
            let mut joined = tree.order.iter().filter(|&&node| tree.distances[node] == 0);
            joined.try_for_each(|&node| join(node, state))?;
            for &node in tree.order.iter().rev() {
                set.nodes[node].member.map_or(Some(()), |member| state.prefer(!member))?;
                if is_in(node, state) == Some(true) {
                    join(tree.parents[node], state)?;
                }
            }
        }
        let gains = (0..model.choices()).filter(|&choice| model.costs[choice] < 0);
        let rest = (0..model.choices()).map(|choice| Choice::new(choice).is(false));
        let mut all = gains.map(|choice| Choice::new(choice).is(true)).chain(rest);
        all.try_for_each(|literal| state.prefer(literal))?;
        Some(state.values())
    }
}

/// Some wanted nodes, each joined to those before it by a shortest path (Takahashi and Matsuyama,
/// 1980), and the way to them from all other nodes.
struct Tree {
    /// By node: the steps to a joined node, and the first of those steps.
    distances: Vec<u32>,
    parents: Vec<usize>,
    /// The nodes that can be reached, nearest first.
    order: Vec<usize>,
}

impl Tree {
    /// Paths keep to the nodes that are open. `None` if no node is wanted.
    fn new(
        set: &Connected,
        is_wanted: impl Fn(usize) -> bool,
        is_open: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        let count = set.nodes.len();
        // A hub comes first. With none, the largest part of the grid is the one to cover.
        let parts = set.groups(&is_open);
        let part =
            if set.hubs() > 0 { parts.iter().next() } else { parts.iter().max_by_key(|p| p.len()) };
        let root = part?.iter().map(|&node| node as usize).find(|&node| is_wanted(node))?;
        let (mut distances, mut parents) = (vec![u32::MAX; count], vec![root; count]);
        // By distance: the nodes whose neighbors are still to be looked at.
        let (mut due, mut nearest) = (vec![VecDeque::from([root])], 0);
        distances[root] = 0;
        while let Some(nodes) = due.get_mut(nearest) {
            let Some(node) = nodes.pop_front() else {
                nearest += 1;
                continue;
            };
            for other in set.links[node].iter().map(|&other| other as usize) {
                let distance = distances[node] + 1;
                if distance >= distances[other] || !is_open(other) {
                    continue;
                }
                (distances[other], parents[other]) = (distance, node);
                if !is_wanted(other) {
                    due.resize(due.len().max(distance as usize + 1), VecDeque::new());
                    due[distance as usize].push_back(other);
                    continue;
                }
                let mut back = other;
                while std::mem::take(&mut distances[back]) > 0 {
                    due[0].push_back(back);
                    (back, nearest) = (parents[back], 0);
                }
            }
        }
        let mut order: Vec<usize> = (0..count).filter(|&node| distances[node] < u32::MAX).collect();
        order.sort_by_key(|&node| distances[node]);
        Some(Self { distances, parents, order })
    }
}

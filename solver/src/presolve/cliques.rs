//! Restates pairs that exclude each other as cliques (Padberg, 1973).
//!
//! The eight cells of a row that queens must not share make 28 clauses of two. A relaxation meets
//! them all with half a queen on every cell, four in all. The limit "at most one of these" allows one.

use crate::lists::Lists;
use crate::model::{Literal, Model};
use std::sync::Arc;

/// Which literals cannot hold together.
struct Conflicts {
    /// By literal code, sorted.
    rivals: Lists<Literal>,
    /// By place in `rivals`: a clique holds the pair.
    is_covered: Vec<bool>,
}

impl Conflicts {
    fn new(model: &Model) -> Self {
        let pairs = model.clauses.iter().filter(|clause| clause.len() == 2);
        let both_ways = pairs.flat_map(|c| [((!c[0]).code(), !c[1]), ((!c[1]).code(), !c[0])]);
        let mut rivals = Lists::group(2 * model.choices(), both_ways);
        (0..rivals.len()).for_each(|code| rivals[code].sort_unstable());
        Self { is_covered: vec![false; rivals.total()], rivals }
    }

    fn place(&self, a: Literal, b: Literal) -> Option<usize> {
        Some(self.rivals.span(a.code()).start + self.rivals[a.code()].binary_search(&b).ok()?)
    }

    /// Only the place of a pair's lesser literal is marked.
    fn cover(&mut self, sorted: &[Literal]) {
        for (rank, &first) in sorted.iter().enumerate() {
            for &second in &sorted[rank + 1..] {
                self.place(first, second).into_iter().for_each(|k| self.is_covered[k] = true);
            }
        }
    }

    /// A clique with these two that no literal can join, sorted.
    fn grow(&self, first: Literal, second: Literal) -> Vec<Literal> {
        let (mut clique, mut candidates) = (vec![first], self.rivals[first.code()].to_vec());
        let mut next = Some(second);
        while let Some(member) = next {
            clique.push(member);
            candidates.retain(|&other| {
                other.choice() != member.choice() && self.place(member, other).is_some()
            });
            next = candidates.pop();
        }
        clique.sort_unstable();
        clique
    }
}

/// The same problem, with a limit in place of the pairs of each clique. The cliques are a greedy
/// cover of the pairs.
pub(crate) fn with_cliques(model: &Model) -> Model {
    let mut conflicts = Conflicts::new(model);
    let mut tight = Model { clauses: Lists::default(), ..model.clone() };
    let is_covered = |conflicts: &Conflicts, pair: &[Literal]| {
        let place = conflicts.place((!pair[0]).min(!pair[1]), (!pair[0]).max(!pair[1]));
        place.is_some_and(|place| conflicts.is_covered[place])
    };
    for pair in model.clauses.iter().filter(|clause| clause.len() == 2) {
        if !is_covered(&conflicts, pair) {
            let clique = conflicts.grow(!pair[0], !pair[1]);
            if clique.len() > 2 {
                conflicts.cover(&clique);
                tight.add_limit(clique.into_iter().map(|literal| (literal, 1)), 1);
            }
        }
    }
    let kept = model.clauses.iter().filter(|c| c.len() != 2 || !is_covered(&conflicts, c));
    kept.for_each(|clause| tight.add_clause(clause.iter().copied()));
    tight
}

/// The model with cliques if those stand for most of its clauses, and otherwise as it is.
pub(crate) fn tightened(model: &Arc<Model>) -> Arc<Model> {
    let tight = is_mostly_pairs(model).then(|| with_cliques(model));
    tight
        .filter(|tight| 2 * tight.clauses.len() < model.clauses.len())
        .map_or_else(|| model.clone(), Arc::new)
}

/// Whether most of the clauses only keep two literals apart, as in a packing.
pub(crate) fn is_mostly_pairs(model: &Model) -> bool {
    2 * model.clauses.iter().filter(|clause| clause.len() == 2).count() > model.clauses.len()
}

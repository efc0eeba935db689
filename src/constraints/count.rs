//! Counts of literals: any of them, and any set of allowed totals.

use super::Constraints;
use crate::Cell;
use gridwright_solver::{Literal, ModelSize};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

/// The most clauses that may forbid a range of totals in place of limits: for a range at either
/// end, and for one in the middle, where limits need an auxiliary choice.
const MOST_CLAUSES: (u64, u64) = (32, 80);

/// The totals that a count may have. It prints as a phrase, such as `at least 2`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Allowed {
    pub min: usize,
    pub max: Option<usize>,
    /// Sorted.
    pub not: Vec<usize>,
}

impl Allowed {
    pub fn new(min: usize, max: Option<usize>, mut not: Vec<usize>) -> Self {
        not.sort_unstable();
        not.dedup();
        Self { min, max, not }
    }

    pub fn has(&self, total: usize) -> bool {
        (self.min..=self.max.unwrap_or(total)).contains(&total)
            && self.not.binary_search(&total).is_err()
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (0, None) => f.write_str("any number"),
            (_, Some(0)) => f.write_str("none"),
            (min, None) => write!(f, "at least {min}"),
            (0, Some(max)) => write!(f, "at most {max}"),
            (min, Some(max)) if min == max => write!(f, "exactly {min}"),
            (min, Some(max)) => write!(f, "{min} to {max}"),
        }?;
        let not: Vec<String> = self.not.iter().map(usize::to_string).collect();
        if not.is_empty() { Ok(()) } else { write!(f, " but {}", not.join(" or ")) }
    }
}

impl Constraints<'_> {
    /// A literal that holds exactly if one of these does.
    pub fn any(&mut self, cell: Cell, literals: &[Literal]) -> Literal {
        let holds = literals.iter().any(|literal| literal.holds(&self.start));
        let any = self.choice(cell, 0, holds).is(true);
        literals.iter().for_each(|&literal| self.cover([!literal, any]));
        self.cover(literals.iter().copied().chain([!any]));
        any
    }

    /// One of `unless` holds, or else `allows` the number of `terms` that hold. Terms may repeat.
    pub fn count(
        &mut self,
        cell: Cell,
        unless: &[Literal],
        terms: &[Literal],
        allows: impl Fn(usize) -> bool,
    ) {
        let all = terms.len();
        for gap in gaps(all, &allows) {
            let (may_be_below, may_be_above) = (gap.start > 0, gap.end <= all);
            if clauses_for(all, &gap).is_some() {
                self.forbid_totals(unless, terms, gap);
                continue;
            }
            let total = terms.iter().filter(|term| term.holds(&self.start)).count();
            let is_above =
                (may_be_below && may_be_above).then(|| self.choice(cell, 0, total >= gap.end));
            let or_else = |side| unless.iter().copied().chain(is_above.map(|is| is.is(side)));
            if may_be_below {
                self.at_most_unless(gap.start - 1, terms.iter().copied(), or_else(true));
            }
            if may_be_above {
                self.at_most_unless(all - gap.end, terms.iter().map(|&term| !term), or_else(false));
            }
        }
    }

    /// Estimates the size that [`count`](Self::count) adds to a model for this number of terms.
    pub fn count_size(terms: usize, allows: impl Fn(usize) -> bool) -> ModelSize {
        let mut size = ModelSize::default();
        for gap in gaps(terms, &allows) {
            let (length, is_inner) = match gap {
                _ if gap.start == 0 => (terms + 1 - gap.end, false),
                _ if gap.end > terms => (gap.start, false),
                _ => (terms, true),
            };
            let (choices, rules, length) = match clauses_for(terms, &gap) {
                Some(clauses) => (0, clauses, length),
                None => (u64::from(is_inner), 1 + u64::from(is_inner), terms),
            };
            size.choices += choices;
            size.clauses += rules;
            size.literals += rules * (1 + length as u64);
        }
        size
    }

    /// Bounds the number of terms that hold, unless one of `unless` holds. This is a big-M
    /// constraint: each literal of `unless` weighs as much as the terms could exceed the bound by.
    fn at_most_unless(
        &mut self,
        most: usize,
        terms: impl ExactSizeIterator<Item = Literal>,
        unless: impl Iterator<Item = Literal>,
    ) {
        let excess = (terms.len() - most) as i64;
        // A limit names each choice once, so the weights are summed for taking it.
        let (mut weights, mut total) = (BTreeMap::new(), most as i64);
        let weighted = terms.map(|term| (term, 1)).chain(unless.map(|escape| (escape, -excess)));
        for (literal, weight) in weighted {
            *weights.entry(literal.choice()).or_insert(0) +=
                if literal.value() { weight } else { -weight };
            total -= if literal.value() { 0 } else { weight };
        }
        total -= weights.values().map(|&weight: &i64| weight.min(0)).sum::<i64>();
        let terms = weights
            .into_iter()
            .map(|(choice, weight)| (choice.is(weight > 0), weight.unsigned_abs() as u32));
        self.limit(total, terms);
    }

    /// Forbids a range of totals by a clause for each way to have one.
    fn forbid_totals(&mut self, unless: &[Literal], terms: &[Literal], gap: Range<usize>) {
        let all = terms.len();
        // Each clause is about a subset: whether it wants one of those to hold, or one of the rest.
        let mut state = |size: usize, inside: bool, outside: Option<bool>| {
            for_each_subset(all, size, |subset| {
                let own = terms.iter().enumerate().filter_map(|(place, &term)| {
                    let wanted = if subset.contains(&place) { Some(inside) } else { outside }?;
                    Some(if wanted { term } else { !term })
                });
                self.cover(unless.iter().copied().chain(own));
            });
        };
        match gap {
            _ if gap.start == 0 => state(all + 1 - gap.end, true, None),
            _ if gap.end > all => state(gap.start, false, None),
            _ => gap.for_each(|total| state(total, false, Some(true))),
        }
    }
}

/// The longest ranges of totals, up to `all`, that are not allowed.
fn gaps(all: usize, allows: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut gaps: Vec<Range<usize>> = Vec::new();
    for total in (0..=all).filter(|&total| !allows(total)) {
        match gaps.last_mut() {
            Some(gap) if gap.end == total => gap.end += 1,
            _ => gaps.push(total..total + 1),
        }
    }
    gaps
}

/// How many clauses [`Constraints::forbid_totals`] takes for a gap, unless limits are the better way.
fn clauses_for(all: usize, gap: &Range<usize>) -> Option<u64> {
    let subsets = |size: usize| {
        let choose = |ways: u64, k| {
            Some(ways * (all - k) as u64 / (k + 1) as u64).filter(|&ways| ways < 1 << 32)
        };
        (0..size.min(all - size)).try_fold(1, choose).unwrap_or(1 << 32)
    };
    let (clauses, most) = match gap {
        _ if gap.start == 0 => (subsets(all + 1 - gap.end), MOST_CLAUSES.0),
        _ if gap.end > all => (subsets(gap.start), MOST_CLAUSES.0),
        _ => (gap.clone().map(subsets).sum(), MOST_CLAUSES.1),
    };
    // "None" is a pair for each term, among which the solver finds cliques.
    (clauses <= most || *gap == (1..all + 1)).then_some(clauses)
}

/// Visits each way to pick `size` of the numbers below `all`.
fn for_each_subset(all: usize, size: usize, mut visit: impl FnMut(&[usize])) {
    let mut subset: Vec<usize> = (0..size).collect();
    loop {
        visit(&subset);
        let Some(last) = (0..size).rfind(|&place| subset[place] < all - size + place) else {
            return;
        };
        let next = subset[last] + 1;
        subset[last..].iter_mut().zip(next..).for_each(|(own, next)| *own = next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridwright_solver::{Budget, Hints, solve};

    /// Tests both encodings of a count. The solver picks the auxiliary choices.
    #[test]
    fn a_count_holds_exactly_for_its_totals() {
        let (mut rng, budget) = (fastrand::Rng::with_seed(1), Budget::default());
        for _ in 0..1500 {
            let (all, cell) = (rng.usize(..14), Cell { row: 0, col: 0 });
            let (min, not) = (rng.usize(..=all), vec![rng.usize(..=2 * all)]);
            let allowed = Allowed::new(min, rng.bool().then(|| rng.usize(min..=all)), not);
            let (mut model, share) = (Constraints::new(&budget), rng.f32());
            let values: Vec<bool> = (0..all).map(|_| rng.f32() < share).collect();
            let choices: Vec<_> = values.iter().map(|&is| model.choice(cell, 0, is)).collect();
            choices.iter().zip(&values).for_each(|(choice, &is)| model.cover([choice.is(is)]));
            // A choice may come again, with either sign, among the terms and the ways out.
            let mut draw = |count: usize| -> Vec<Literal> {
                (0..count).map(|_| choices[rng.usize(..all)].is(rng.u8(..5) > 0)).collect()
            };
            let (terms, unless) = (draw(all), draw(all.min(min % 3)));
            model.count(cell, &unless, &terms, |total| allowed.has(total));
            let holding = |all: &[Literal]| all.iter().filter(|own| own.holds(&values)).count();
            let is_allowed = holding(&unless) > 0 || allowed.has(holding(&terms));
            let encoding = model.finish((), 0);
            assert_eq!(encoding.model.evaluate(&encoding.start).is_some(), is_allowed);
            let best = solve(encoding.model, Hints::default(), &budget, &mut |_| {}).best;
            assert_eq!(best.is_some(), is_allowed, "{allowed} of {values:?}");
        }
    }
}

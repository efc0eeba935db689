//! Turns into clauses what a file format cannot state: connected sets, and for MaxSAT, limits.

use super::formula::{self, Formula, Literal, TRUE};
use crate::Error;
use gridwright_solver::{self as solver, Model, Node};
use std::collections::BTreeMap;

/// A formula with the same optimum, whose first variables are the model's choices.
pub(super) fn lowered(model: &Model, clauses_only: bool) -> Result<Formula, Error> {
    let mut formula = Formula::new(model.choices());
    model.clauses().try_for_each(|clause| formula.clause(clause.iter().copied().map(number)))?;
    for (terms, most) in model.limits() {
        let terms: Vec<_> =
            terms.iter().map(|&(term, weight)| (number(term), weight.into())).collect();
        match most {
            ..0 => formula.clause([])?,
            _ if clauses_only => limit(&mut formula, &terms, most)?,
            _ => formula.limits.push((terms, most)),
        }
    }
    model.connected_sets().try_for_each(|nodes| connect(&mut formula, &nodes))?;
    Ok(formula)
}

fn number(literal: solver::Literal) -> Literal {
    let variable = formula::variable(literal.choice().index());
    if literal.value() { variable } else { -variable }
}

/// The sequential weight counter of Hölldobler, Manthey and Steinke (2012). After each term it has
/// a variable for each sum that some of the terms so far reach, and that could still grow too large.
fn limit(formula: &mut Formula, terms: &[(Literal, i64)], most: i64) -> Result<(), Error> {
    let mut left: i64 = terms.iter().map(|term| term.1).sum();
    let mut sums = BTreeMap::from([(0, TRUE)]);
    for &(term, weight) in terms {
        left -= weight;
        for (sum, reached) in std::mem::take(&mut sums) {
            for (sum, also) in [(sum, TRUE), (sum + weight, term)] {
                let next = match sum {
                    _ if sum + left <= most => continue,
                    _ if sum > most => -TRUE,
                    _ => *sums
                        .entry(sum)
                        .or_insert_with(|| if sum == 0 { TRUE } else { formula.fresh() }),
                };
                formula.clause([-reached, -also, next])?;
            }
        }
    }
    Ok(())
}

/// Gives each node a depth, in binary. Each member but one, the root, has a member beside it that
/// lies less deep, so following those leads to the root.
fn connect(formula: &mut Formula, nodes: &[(Node, &[u32])]) -> Result<(), Error> {
    let member = |place: usize| nodes[place].0.member.map_or(TRUE, number);
    let bits = nodes.len().next_power_of_two().ilog2();
    let depths: Vec<Vec<Literal>> =
        nodes.iter().map(|_| (0..bits).map(|_| formula.fresh()).collect()).collect();
    // The root is a node that is always a member, or else the first member.
    let root = nodes.iter().position(|(node, _)| node.member.is_none());
    let mut follows_a_member = if root.is_some() { TRUE } else { -TRUE };
    for (place, (_, links)) in nodes.iter().enumerate().filter(|&(place, _)| Some(place) != root) {
        let mut clause = vec![-member(place), -follows_a_member];
        for parent in links.iter().map(|&parent| parent as usize) {
            let is_parent = formula.fresh();
            formula.clause([-is_parent, member(parent)])?;
            exceeds(formula, is_parent, &depths[place], &depths[parent])?;
            clause.push(is_parent);
        }
        formula.clause(clause)?;
        if root.is_none() {
            let next = formula.fresh();
            formula.clause([-follows_a_member, next])?;
            formula.clause([-member(place), next])?;
            follows_a_member = next;
        }
    }
    Ok(())
}

/// If `when` holds, one binary number is greater than another. The highest bit comes first.
fn exceeds(
    formula: &mut Formula,
    when: Literal,
    own: &[Literal],
    other: &[Literal],
) -> Result<(), Error> {
    let mut is_undecided = when;
    for (&own, &other) in own.iter().zip(other) {
        let next = formula.fresh();
        for clause in [[own, -other], [own, next], [-other, next]] {
            formula.clause(clause.into_iter().chain([-is_undecided]))?;
        }
        is_undecided = next;
    }
    formula.clause([-is_undecided])
}

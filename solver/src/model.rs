//! The problem: choices with costs and positions, clauses over them, and limits.

use crate::lists::Lists;
use std::ops::Not;

/// A sum of costs.
pub type Cost = i64;

/// Where a choice lies on the grid. Positions guide the solver and never change the optimum.
///
/// Some tables grow with the rectangle around a piece, so number rows and columns without large gaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Counted downwards.
    pub row: i32,
    /// Counted rightwards.
    pub col: i32,
}

/// A yes/no decision. Choices are numbered from 0 in the order of their creation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Choice(u32);

impl Choice {
    #[inline]
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// This choice's place in [`Solution::values`].
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The statement that this choice has the given value.
    #[inline]
    pub fn is(self, value: bool) -> Literal {
        Literal(self.0 << 1 | u32::from(value))
    }
}

/// The statement that a choice is taken, or that it is not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(u32);

impl Literal {
    /// A dense number, for tables with an entry per literal.
    #[inline]
    pub(crate) fn code(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn from_code(code: u32) -> Self {
        Self(code)
    }

    /// The index of this literal's choice.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.choice().index()
    }

    /// The choice that this speaks of.
    #[inline]
    pub fn choice(self) -> Choice {
        Choice(self.0 >> 1)
    }

    /// The value of the choice that makes this true.
    #[inline]
    pub fn value(self) -> bool {
        self.0 & 1 == 1
    }

    /// Whether this is true under an assignment.
    #[inline]
    pub fn holds(self, values: &[bool]) -> bool {
        values[self.index()] == self.value()
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// At most `at_most` of the literals may hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Limit {
    pub literals: Vec<Literal>,
    pub at_most: usize,
}

impl Limit {
    /// How many more literals may hold. It is negative if the limit is broken.
    pub fn room(&self, values: &[bool]) -> i64 {
        self.at_most as i64 - self.used(values) as i64
    }

    pub fn used(&self, values: &[bool]) -> usize {
        self.literals.iter().filter(|literal| literal.holds(values)).count()
    }
}

/// An assignment that meets every clause and limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The value of each choice.
    pub values: Vec<bool>,
    /// The total cost of the choices taken.
    pub cost: Cost,
}

/// Minimize the total cost of the choices taken, subject to clauses and limits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Model {
    pub(crate) costs: Vec<i32>,
    pub(crate) positions: Vec<Position>,
    pub(crate) clauses: Lists<Literal>,
    pub(crate) limits: Vec<Limit>,
}

impl Model {
    /// A model with no choices.
    pub fn new() -> Self {
        Self::default()
    }

    /// About how many bytes it takes to build and search a model of this size.
    pub fn bytes_to_solve(choices: u64, clauses: u64, literals: u64) -> u64 {
        (choices + clauses) * 64 + literals * 24
    }

    /// Adds a choice that costs `cost` when taken. Several may share a position.
    pub fn add_choice(&mut self, position: Position, cost: i16) -> Choice {
        self.push_choice(position, cost.into())
    }

    pub(crate) fn push_choice(&mut self, position: Position, cost: i32) -> Choice {
        self.costs.push(cost);
        self.positions.push(position);
        Choice::new(self.costs.len() - 1)
    }

    /// Requires at least one of the literals to hold.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clauses.push(literals);
    }

    /// Allows at most `at_most` of the literals to hold. Each choice may appear once.
    pub fn add_limit(&mut self, literals: impl IntoIterator<Item = Literal>, at_most: usize) {
        self.limits.push(Limit { literals: literals.into_iter().collect(), at_most });
    }

    /// The number of choices.
    pub fn choices(&self) -> usize {
        self.costs.len()
    }

    /// The cost of an assignment, or `None` if it breaks a clause or a limit.
    pub fn evaluate(&self, values: &[bool]) -> Option<Cost> {
        let valid = values.len() == self.choices()
            && self.clauses.iter().all(|clause| met(clause, values))
            && self.limits.iter().all(|limit| limit.used(values) <= limit.at_most);
        valid.then(|| self.cost_of(values))
    }

    pub(crate) fn cost_of(&self, values: &[bool]) -> Cost {
        self.costs
            .iter()
            .zip(values)
            .map(|(&cost, &taken)| Cost::from(cost * i32::from(taken)))
            .sum()
    }

    /// The cheaper value of every choice, whatever the clauses say.
    pub(crate) fn cheapest(&self) -> Vec<bool> {
        self.costs.iter().map(|&cost| cost < 0).collect()
    }

    /// The highest cost, or 1 if that is more: the scale of the costs.
    pub(crate) fn dearest(&self) -> i32 {
        self.costs.iter().copied().fold(1, i32::max)
    }

    /// A measure of the work that one pass over the model takes.
    pub(crate) fn size(&self) -> u64 {
        let limited: usize = self.limits.iter().map(|limit| limit.literals.len()).sum();
        (self.choices() + self.clauses.len() + self.clauses.total() + limited) as u64
    }

    /// The span of a typical short clause, among those that cover more than one position.
    pub(crate) fn short_span(mut spans: Vec<u32>) -> u32 {
        spans.retain(|&span| span > 1);
        let rank = spans.len() / 3;
        if spans.is_empty() { 2 } else { *spans.select_nth_unstable(rank).1 }
    }

    /// For each literal's code, the clauses that hold it, in order.
    pub(crate) fn occurrences(&self) -> Lists<u32> {
        occurrences(self.choices(), self.clauses.iter())
    }

    /// For each literal's code, the limits that count it, in order.
    pub(crate) fn limited_by(&self) -> Lists<u32> {
        occurrences(self.choices(), self.limits.iter().map(|limit| &limit.literals[..]))
    }
}

fn occurrences<'a>(
    choices: usize,
    lists: impl Iterator<Item = &'a [Literal]> + Clone,
) -> Lists<u32> {
    let keyed =
        lists.enumerate().flat_map(|(k, list)| list.iter().map(move |l| (l.code(), k as u32)));
    Lists::group(2 * choices, keyed)
}

/// Whether an assignment meets a clause.
#[inline]
pub(crate) fn met(clause: &[Literal], values: &[bool]) -> bool {
    clause.iter().any(|literal| literal.holds(values))
}

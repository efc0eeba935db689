//! Sorts a model's rules into columns that run along the search, and joins columns into strips.

use super::automaton::Label;
use super::compile::Rule;
use super::terms::Terms;
use crate::SETTINGS;
use crate::lists::Lists;
use crate::model::{Choice, Direction, Limit, Literal, Model, Solution, extent, weight_of};
use crate::presolve::with_cliques;

pub(super) struct Columns {
    /// With cliques, and with its choices numbered in the order of the search.
    pub model: Model,
    /// For each of those, the choice of the model as it was given.
    pub order: Vec<Choice>,
    /// Limits that would swell any strip, such as a stock. The search counts and prices them itself.
    pub long: Vec<Limit>,
    pub terms: Terms,
    /// The other rules by the column of their middle, each column from start to end.
    rules: Lists<Entry>,
    /// By choice: the places in `rules` of the clauses that begin with it, and the limits with it.
    rules_at: Lists<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    Clause(u32),
    Limit(u32),
    Product { step: u32, bit: u8 },
}

impl Columns {
    pub fn new(given: &Model) -> Self {
        let [down, right] = Direction::STRAIGHT.map(|axis| axis.breadth(given));
        let is_wide = SETTINGS.sideways_handicap * right < down;
        let direction = if is_wide { Direction::RIGHT } else { Direction::DOWN };
        let order = direction.order(given);
        let mut model = renumbered(&with_cliques(given), &order);
        let long = take_long_limits(&mut model);
        let terms = Terms::new(&model, &long);
        let (rules, rules_at) = Default::default();
        let mut columns = Self { model, order, long, terms, rules, rules_at };
        columns.place_rules(direction);
        columns
    }

    fn place_rules(&mut self, direction: Direction) {
        let Self { model, terms, .. } = &*self;
        let clauses = (0..model.clauses.len() as u32).map(Entry::Clause);
        let limits = (0..model.limits.len() as u32).map(Entry::Limit);
        let products = terms.products.iter().zip(0..).flat_map(|(own, step)| {
            (1..=own.len() as u8).map(move |bit| Entry::Product { step, bit })
        });
        let across = extent(model.positions.iter().map(|&at| direction.across(at)));
        let lines = extent(model.positions.iter().map(|&at| direction.line(at)));
        let place = |rule: Entry| {
            let cells = || self.scope(rule).map(|choice| model.positions[choice]);
            let column = middle(cells().map(|at| direction.across(at)).collect(), across);
            (column, middle(cells().map(|at| direction.line(at)).collect(), lines), rule)
        };
        let mut placed: Vec<_> = clauses.chain(limits).chain(products).map(place).collect();
        placed.sort_unstable();
        let keyed = placed.iter().zip(0..).flat_map(|(&(.., rule), place)| {
            let most = if let Entry::Limit(_) = rule { usize::MAX } else { 1 };
            self.scope(rule).take(most).map(move |choice| (choice, place))
        });
        self.rules_at = Lists::group(model.choices(), keyed);
        placed.chunk_by(|a, b| a.0 == b.0).for_each(|own| self.rules.push(own.iter().map(|r| r.2)));
    }

    /// A rule's literals and label if it is a clause or a product, or else its terms.
    fn contents(&self, rule: Entry) -> (&[Literal], Label, &[(Literal, u32)]) {
        match rule {
            Entry::Clause(clause) => (&self.model.clauses[clause as usize], 0, &[]),
            Entry::Limit(limit) => (&[], 0, &self.model.limits[limit as usize].terms),
            Entry::Product { step, bit } => {
                (&self.terms.products[step as usize][usize::from(bit) - 1], 1 << bit, &[])
            }
        }
    }

    fn scope(&self, rule: Entry) -> impl Iterator<Item = usize> + Clone {
        let (clause, _, terms) = self.contents(rule);
        clause.iter().chain(terms.iter().map(|term| &term.0)).map(|literal| literal.index())
    }

    pub fn len(&self) -> usize {
        self.rules.len()
    }

    /// The rules of one of `strips` strips: those of its columns, and whatever other rules say about
    /// the same choices, since that costs no states.
    pub fn strip(&self, strip: usize, strips: usize) -> Vec<Rule<'_>> {
        let columns = strip * self.len() / strips..(strip + 1) * self.len() / strips;
        let owned = columns.flat_map(|column| &self.rules[column]);
        let mut is_inside = vec![false; self.model.choices()];
        let mut places: Vec<u32> = Vec::new();
        for choice in owned.flat_map(|&rule| self.scope(rule)) {
            if !std::mem::replace(&mut is_inside[choice], true) {
                places.extend(&self.rules_at[choice]);
            }
        }
        places.sort_unstable();
        places.dedup();
        let within = |rule: Entry| {
            let (clause, label, terms) = self.contents(rule);
            let Entry::Limit(limit) = rule else {
                return self
                    .scope(rule)
                    .all(|c| is_inside[c])
                    .then_some(Rule::Clause(clause, label));
            };
            let terms: Vec<_> = terms.iter().copied().filter(|t| is_inside[t.0.index()]).collect();
            let at_most = self.model.limits[limit as usize].at_most;
            (weight_of(&terms) > at_most).then_some(Rule::Limit(Limit { terms, at_most }))
        };
        places.into_iter().filter_map(|place| within(self.rules.items()[place as usize])).collect()
    }
}

/// Takes out the limits that have far more terms than most rules, or a great many partial sums.
fn take_long_limits(model: &mut Model) -> Vec<Limit> {
    let limits = model.limits.iter().map(|limit| limit.terms.len());
    let mut lengths: Vec<usize> = model.clauses.iter().map(<[_]>::len).chain(limits).collect();
    let middle = lengths.len() / 2;
    let usual = if middle == 0 { 0 } else { *lengths.select_nth_unstable(middle).1 };
    let (most, times_usual) = SETTINGS.long_limit;
    let is_long = |limit: &Limit| {
        let sums = limit.at_most.min(weight_of(&limit.terms) - limit.at_most);
        limit.terms.len() > most.max(times_usual * usual)
            || sums > most as i64 && !model.is_local(limit)
    };
    let long;
    (long, model.limits) = model.limits.iter().cloned().partition(is_long);
    long
}

/// The middle of the shortest range around some places. That may run round the ends of the extent,
/// as on a torus.
fn middle(mut places: Vec<i64>, (first, last): (i64, i64)) -> i64 {
    places.sort_unstable();
    let (period, low, high) = (last - first + 1, places[0], places[places.len() - 1]);
    let round_the_ends = places.windows(2).map(|pair| (pair[1], pair[0] + period));
    let ranges = [(low, high)].into_iter().chain(round_the_ends);
    let (low, high) = ranges.min_by_key(|(low, high)| high - low).unwrap_or_default();
    ((low + high).div_euclid(2) - first) % period
}

/// The same model with choice `order[k]` as choice `k`.
fn renumbered(given: &Model, order: &[Choice]) -> Model {
    let (mut model, mut names) = (Model::new(), vec![Choice::default(); order.len()]);
    for choice in order.iter().map(|choice| choice.index()) {
        names[choice] = model.add_choice(given.positions[choice], given.costs[choice]);
    }
    let rename = |literal: Literal| names[literal.index()].is(literal.value());
    given.clauses.iter().for_each(|clause| model.add_clause(clause.iter().copied().map(rename)));
    for Limit { terms, at_most } in &given.limits {
        model.add_limit(terms.iter().map(|&(literal, weight)| (rename(literal), weight)), *at_most);
    }
    for set in &given.connected {
        let open = set.literals().map(|(member, node)| (rename(member), node));
        let hubs = set.groups(|node| set.nodes[node].member.is_none());
        model.connected.push(set.contract(&hubs, open.collect()));
    }
    model.witness = given.witness.as_ref().map(|Solution { values, cost }| Solution {
        values: order.iter().map(|choice| values[choice.index()]).collect(),
        cost: *cost,
    });
    model
}

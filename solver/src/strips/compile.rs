//! Compiles a strip's rules to an automaton.
//!
//! A few clauses are compiled directly, with the set of unmet ones as the state. Any other mix of
//! rules is the product of its two halves. Each half is reduced first, so a hundred clauses that
//! together only count a cell's neighbors cost no more states than the count.

use super::automaton::{Automaton, Builder, FIRST_LIVE, Label};
use crate::SETTINGS;
use crate::budget::{Poll, Work};
use crate::model::{Choice, Limit, Literal, Refusal, Slots, Steps, Touch, weight_of};

/// A set of open clauses.
type Set = u128;

pub(super) enum Rule<'a> {
    /// With a label other than 0 the clause may be broken, and the arc that breaks it gets the label.
    Clause(&'a [Literal], Label),
    Limit(Limit),
}

/// An automaton, and the choice of each of its steps.
pub(super) struct Compiled {
    pub automaton: Automaton,
    pub choices: Vec<Choice>,
}

pub(super) struct Compiler<'a> {
    /// Of any one automaton, before it is reduced.
    pub most_states: usize,
    pub work: &'a mut Work,
    pub go_on: Poll<'a>,
}

impl Compiler<'_> {
    /// The steps go by rising choice. Rules that share choices should be near each other in the list.
    pub fn compile(&mut self, rules: &[Rule]) -> Result<Compiled, Refusal> {
        if let [Rule::Limit(limit)] = rules {
            return self.limit(limit);
        }
        if let Some((clauses, labels, order)) = bundle(rules) {
            let step_of = |choice| order.partition_point(|&other| other < choice);
            let touches = Steps::touches(clauses.iter().copied(), order.len(), step_of);
            *self.work += SETTINGS.work_to_cut * touches.total() as Work;
            return self.clauses(Steps { order, touches }, &labels);
        }
        let (first, second) = rules.split_at(rules.len() / 2);
        let halves = [self.compile(first)?, self.compile(second)?];
        self.product(&halves)
    }

    /// Books a layer of `count` states, and adds them to `total`.
    fn admit(&mut self, count: usize, total: &mut usize) -> Result<(), Refusal> {
        *total += count;
        *self.work += SETTINGS.work_per_compiled.0 + SETTINGS.work_per_compiled.1 * count as Work;
        let goes_on = *total <= self.most_states && (count < 1000 || (self.go_on)());
        if goes_on { Ok(()) } else { Err(Refusal::TooLarge) }
    }

    /// A state is the room that is left, as far as the later terms could use it.
    fn limit(&mut self, Limit { terms, at_most }: &Limit) -> Result<Compiled, Refusal> {
        let (mut builder, mut total) = (Builder::new(*at_most, Vec::new()), 0);
        let mut later = weight_of(terms);
        for &(literal, weight) in terms {
            later -= i64::from(weight);
            let count = builder.step(false, |room, value| {
                let room = room - i64::from(weight) * i64::from(literal.value() == value);
                (room >= 0).then_some((room.min(later), 0))
            })?;
            self.admit(count, &mut total)?;
        }
        let choices = terms.iter().map(|term| term.0.choice()).collect();
        Ok(Compiled { automaton: builder.reduce(), choices })
    }

    /// A state is the set of open clauses that are unmet. `labels` has one for each clause.
    pub fn clauses(&mut self, steps: Steps, labels: &[Label]) -> Result<Compiled, Refusal> {
        let label = |touch: &Touch| labels[touch.level as usize] * Label::from(touch.closes);
        let terms = steps.touches.iter().map(|own| own.iter().fold(1, |all, t| all | label(t)));
        let has_products = labels.iter().any(|&label| label != 0);
        let terms = if has_products { terms.collect() } else { Vec::new() };
        let (mut builder, mut total) = (Builder::new(0, terms), 0);
        let mut slots = Slots::<Set>::new(labels.len());
        for touches in steps.touches.iter() {
            let effect = slots.step(touches).ok_or(Refusal::TooLarge)?;
            let products = touches.iter().filter(|touch| label(touch) != 0);
            let products: Vec<_> = products.map(|touch| (slots.bit(touch), label(touch))).collect();
            let is_distinct = products.is_empty() && effect.keeps_untaken_distinct();
            let count = builder.step(is_distinct, |unmet, value| {
                let (mut unmet, mut holding) = (effect.apply(unmet, value).0, 0);
                for &(clause, label) in &products {
                    holding |= label * Label::from(unmet & clause != 0);
                    unmet &= !clause;
                }
                (unmet & effect.due(value) == 0).then_some((unmet, holding))
            })?;
            self.admit(count, &mut total)?;
        }
        Ok(Compiled { automaton: builder.reduce(), choices: steps.order })
    }

    /// A state is a pair of the halves' states.
    fn product(&mut self, halves: &[Compiled; 2]) -> Result<Compiled, Refusal> {
        let mut choices = [&halves[0].choices[..], &halves[1].choices].concat();
        choices.sort();
        choices.dedup();
        let layers_of = |choice| {
            let halves = halves.each_ref();
            halves.map(|half| Some(half.automaton.layer(half.choices.binary_search(choice).ok()?)))
        };
        let layers: Vec<_> = choices.iter().map(layers_of).collect();
        let terms = layers.iter().map(|both| both.iter().flatten().fold(1, |all, l| all | l.terms));
        let has_products = halves.iter().any(|half| half.automaton.has_products());
        let terms = if has_products { terms.collect() } else { Vec::new() };
        let start = (FIRST_LIVE << 16 | FIRST_LIVE) as u32;
        let (mut builder, mut total) = (Builder::new(start, terms), 0);
        for both in &layers {
            let count = builder.step(false, |pair, value| {
                let next = |half: usize, state: usize| match &both[half] {
                    Some(layer) => Some((layer.next(state, value)?, layer.label(state, value))),
                    None => Some((state, 0)),
                };
                let (a, b) = (next(0, pair as usize >> 16)?, next(1, pair as usize & 0xFFFF)?);
                Some(((a.0 << 16 | b.0) as u32, a.1 | b.1))
            })?;
            self.admit(count, &mut total)?;
        }
        Ok(Compiled { automaton: builder.reduce(), choices })
    }
}

type Bundle<'a> = (Vec<&'a [Literal]>, Vec<Label>, Vec<Choice>);

/// The rules' clauses, labels and choices, if they are one clause or few enough to compile directly.
fn bundle<'a>(rules: &[Rule<'a>]) -> Option<Bundle<'a>> {
    if rules.len() > Set::BITS as usize {
        return None;
    }
    let (mut clauses, mut labels, mut choices) = Bundle::default();
    for rule in rules {
        let &Rule::Clause(clause, label) = rule else { return None };
        clauses.push(clause);
        labels.push(label);
        for choice in clause.iter().map(|literal| literal.choice()) {
            if let Err(place) = choices.binary_search(&choice) {
                choices.insert(place, choice);
            }
        }
        if choices.len() > SETTINGS.most_bundled && rules.len() > 1 {
            return None;
        }
    }
    Some((clauses, labels, choices))
}

//! Bounds a model by the sum of its strips' exact optima.
//!
//! A choice has a copy in each strip that uses it, and the copies share its cost. Any sharing gives a
//! true bound, and the more the strips agree on their choices, the higher that is. So each strip in
//! turn trades cost with a common pool until their odds for the choice come closer, while the
//! temperature falls.

use super::automaton::Automaton;
use super::cuts::Cuts;
use super::odds::Odds;
use super::priced::{Priced, parts};
use super::shares::Shares;
use crate::budget::Work;
use crate::model::{Choice, Cost, Literal, Model};
use crate::prices::Prices;
use crate::steps::{self, Steps};

/// The temperature is the cost that halves the odds, as a part of the highest cost. It starts at the
/// first of these and ends at the second, divided by the number of rounds. Colder shares bound better
/// but move more slowly.
const HOTTEST: f32 = 0.021;
const COLDEST: f32 = 0.045;
/// The pool's temperature beside a strip's. A warmer pool passes cost on sooner, and blurs the bound.
const POOL_WEIGHT: f32 = 0.55;
/// The most that a share moves in a visit, in temperatures.
const MOST_RISE: f32 = 7.0;
/// How much of a round's change the next one repeats, after the first rounds' large ones.
const MOMENTUM: f32 = 0.82;
const CALM_ROUNDS: usize = 5;
/// How often the bound is summed: at first, and in the last third, when it has passed that of narrower
/// strips and a stop would lose its gains.
const ROUNDS_PER_SUM: (usize, usize) = (12, 4);
/// The work of cutting a model and of copying out a strip, per unit of [`Model::size`].
const CUTTING_WORK_PER_SIZE: Work = 30;
const COPYING_WORK_PER_SIZE: Work = 32;
/// The work of repricing, per literal of a limit.
const WORK_PER_LIMITED: Work = 8;

struct Strip {
    automaton: Automaton,
    /// By step.
    choices: Vec<Choice>,
    shares: Shares,
}

pub(super) struct Strips {
    cuts: Cuts,
    strips: Vec<Strip>,
    /// By choice: the cost that no strip holds, and the number of copies.
    pool: Shares,
    copies: Vec<u32>,
    limit_prices: Shares,
    odds: Odds,
    /// The highest cost, which temperatures are relative to.
    scale: f32,
    rounds: u32,
    /// How many visits have been made.
    visits: usize,
    strip_bytes: usize,
    /// No assignment costs less.
    pub bound: Cost,
    pub work: Work,
}

impl Strips {
    /// Strips that will be visited `rounds` times each.
    pub fn new(model: &Model, prices: &Prices, cuts: Cuts, rounds: u32) -> Self {
        let priced = price_the_rest(model, prices, &cuts, &prices.limits);
        Self {
            pool: Shares::new((0..model.choices()).map(|choice| priced.cost(choice)).collect()),
            copies: vec![0; model.choices()],
            limit_prices: Shares::new(prices.limits.clone()),
            strips: Vec::new(),
            odds: Odds::new(),
            scale: model.dearest() as f32,
            rounds,
            visits: 0,
            strip_bytes: 0,
            bound: 0,
            work: CUTTING_WORK_PER_SIZE * model.size(),
            cuts,
        }
    }

    pub fn bytes(&self) -> usize {
        self.strip_bytes + self.odds.bytes()
    }

    pub fn states(&self) -> usize {
        self.strips.iter().map(|strip| strip.automaton.states()).sum()
    }

    pub fn is_over(&self) -> bool {
        self.visits >= self.rounds as usize * self.cuts.directions.len()
    }

    /// Builds or visits one strip, holding at most `bytes`. `None` if it cannot be built.
    pub fn step(
        &mut self,
        model: &Model,
        prices: &Prices,
        bytes: usize,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<()> {
        if self.strips.len() < self.cuts.directions.len() {
            return self.build(model, prices, bytes.checked_sub(self.bytes())?, go_on);
        }
        let (round, strip) = (self.visits / self.strips.len(), self.visits % self.strips.len());
        let cooling = COLDEST / self.rounds as f32 / HOTTEST;
        let temperature =
            self.scale * HOTTEST * cooling.powf(round as f32 / (self.rounds - 1) as f32);
        if strip == 0 {
            let momentum = if round < CALM_ROUNDS { 0.0 } else { MOMENTUM };
            self.strips.iter_mut().for_each(|strip| strip.shares.push(momentum));
            self.pool.push(momentum);
            self.limit_prices.push(momentum);
            self.reprice(model, temperature);
        }
        self.visit(strip, temperature);
        self.visits += 1;
        let rounds_per_sum =
            if 3 * round < 2 * self.rounds as usize { ROUNDS_PER_SUM.0 } else { ROUNDS_PER_SUM.1 };
        if self.is_over() || self.visits.is_multiple_of(rounds_per_sum * self.strips.len()) {
            self.bound = self.sum(model, prices).max(self.bound);
        }
        Some(())
    }

    /// The next strip, with shares in proportion to the prices of its clauses.
    fn build(
        &mut self,
        whole: &Model,
        prices: &Prices,
        bytes: usize,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<()> {
        let clauses = &self.cuts.clauses[self.strips.len()];
        let literals = clauses.iter().flat_map(|&clause| &whole.clauses[clause as usize]);
        let mut choices: Vec<Choice> = literals.map(|literal| literal.choice()).collect();
        choices.sort_unstable();
        choices.dedup();
        let (mut model, mut worth) = (Model::new(), vec![0.0; choices.len()]);
        for choice in &choices {
            model.push_choice(whole.positions[choice.index()], 0);
        }
        for &clause in clauses {
            // Each clause is in two strips.
            let price = prices.clauses[clause as usize] / 2.0;
            model.add_clause(whole.clauses[clause as usize].iter().map(|literal| {
                let own = choices.partition_point(|&other| other < literal.choice());
                worth[own] += if literal.value() { price } else { -price };
                Choice::new(own).is(literal.value())
            }));
        }
        let steps = Steps::new(&model, self.cuts.directions[self.strips.len()]);
        self.work += (COPYING_WORK_PER_SIZE + steps::WORK_PER_SIZE) * model.size();
        let strip = Strip {
            automaton: Automaton::new(&steps, clauses.len(), bytes, &mut self.work, go_on)?,
            choices: steps.order.iter().map(|own| choices[own.index()]).collect(),
            shares: Shares::new(steps.order.iter().map(|own| worth[own.index()]).collect()),
        };
        for (choice, share) in strip.choices.iter().zip(&strip.shares.now) {
            self.pool.now[choice.index()] -= share;
            self.copies[choice.index()] += 1;
        }
        self.strip_bytes +=
            strip.automaton.bytes() + size_of::<(Choice, f32, f32)>() * strip.choices.len();
        self.strips.push(strip);
        Some(())
    }

    fn visit(&mut self, strip: usize, temperature: f32) {
        let Strip { automaton, choices, shares } = &mut self.strips[strip];
        let costs: Vec<f32> = shares.now.iter().map(|share| share / temperature).collect();
        self.work += self.odds.visit(automaton, &costs, &mut |step, against| {
            let pool = &mut self.pool.now[choices[step].index()];
            let lead = *pool / temperature - POOL_WEIGHT * against;
            let rise = (lead / (1.0 + POOL_WEIGHT)).clamp(-MOST_RISE, MOST_RISE);
            shares.now[step] += rise * temperature;
            *pool -= rise * temperature;
            rise
        });
    }

    /// Moves each limit's price towards where the pool's odds just fill it, by a Newton step.
    fn reprice(&mut self, model: &Model, temperature: f32) {
        let (pool, warmth) = (&mut self.pool.now, POOL_WEIGHT * temperature);
        let sign = |literal: &Literal| if literal.value() { 1.0 } else { -1.0 };
        for (limit, price) in model.limits.iter().zip(&mut self.limit_prices.now) {
            let (mut used, mut spread) = (0.0, 1.0);
            for literal in &limit.literals {
                let chance = 1.0 / (1.0 + (sign(literal) * pool[literal.index()] / warmth).exp2());
                (used, spread) = (used + chance, spread + chance * (1.0 - chance));
            }
            let rise =
                warmth * ((used - limit.at_most as f32) / spread).clamp(-MOST_RISE, MOST_RISE);
            let rise = rise.max(-*price);
            *price += rise;
            limit.literals.iter().for_each(|literal| pool[literal.index()] += sign(literal) * rise);
            self.work += WORK_PER_LIMITED * limit.literals.len() as Work;
        }
    }

    /// The bound under the present shares. They are rounded, and what is then left of each cost is
    /// dealt out, so they add up exactly whatever floating point has made of them.
    fn sum(&mut self, model: &Model, prices: &Prices) -> Cost {
        let mut left = price_the_rest(model, prices, &self.cuts, &self.limit_prices.now);
        let mut copies = self.copies.clone();
        for strip in &self.strips {
            for (choice, &share) in strip.choices.iter().zip(&strip.shares.now) {
                left.costs[choice.index()] -= parts(share);
            }
        }
        let mut least = 0;
        for strip in &self.strips {
            let deal = |(choice, &share): (&Choice, &f32)| {
                let part = left.costs[choice.index()] / Cost::from(copies[choice.index()]);
                left.costs[choice.index()] -= part;
                copies[choice.index()] -= 1;
                parts(share) + part
            };
            let costs: Vec<Cost> = strip.choices.iter().zip(&strip.shares.now).map(deal).collect();
            least += strip.automaton.least(&costs, &mut self.work);
        }
        left.bound(least)
    }
}

/// Prices the rules that no strip holds: some clauses, and the limits.
fn price_the_rest(model: &Model, prices: &Prices, cuts: &Cuts, limits: &[f32]) -> Priced {
    Priced::new(model, |k| if cuts.is_priced[k] { prices.clauses[k] } else { 0.0 }, limits)
}

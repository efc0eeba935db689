//! Clause weighting: a local search that stays just below the best cost and repairs what is broken.
//!
//! Rules that stay broken grow heavier, until breaking others is the lesser evil. On open ground
//! this grows regular patterns, which re-solving windows cannot do.

use super::roster::Roster;
use crate::budget::Work;
use crate::lists::Lists;
use crate::model::{Choice, Cost, Model};
use fastrand::Rng;
use std::sync::Arc;

/// The work of a move, and of each score that it updates.
const WORK_PER_MOVE: Work = 100;
const WORK_PER_UPDATE: Work = 3;
/// How many broken clauses grow heavier in a move. All of them would make large windows slow.
const WEIGHED_PER_MOVE: usize = 2;
/// Which choice to give up is decided among so many of the latest to be relieved, and a sample of all.
const RELIEVED: usize = 8;
/// How many literals of a broken limit are compared.
const LIMIT_SAMPLE: usize = 48;

#[derive(Clone, Copy)]
struct ClauseState {
    /// How many of its literals hold, and the exclusive or of their choices.
    holding: u32,
    holders: u32,
    weight: i64,
}

pub(super) struct Weighting {
    model: Arc<Model>,
    occurrences: Lists<u32>,
    limited_by: Lists<u32>,
    pub values: Vec<bool>,
    cost: Cost,
    /// By choice: the weight of the clauses that a flip would mend, less those that it would break.
    scores: Vec<i64>,
    flipped_at: Vec<u32>,
    clauses: Vec<ClauseState>,
    /// By limit: how many literals hold beyond what it allows, and its weight.
    limits: Vec<(i64, i64)>,
    broken: Roster,
    /// The choices that are taken at a cost.
    paid: Roster,
    /// The latest choices that ceased to be the only one to meet a clause.
    relieved: [u32; RELIEVED],
    reliefs: usize,
    /// How many other paid choices are weighed for giving up.
    pub sample: usize,
    all_cost_alike: bool,
    moves: u32,
    pub work: Work,
}

impl Weighting {
    fn new(model: Arc<Model>, values: Vec<bool>) -> Self {
        let mut scores = vec![0; model.choices()];
        let mut clauses = Vec::with_capacity(model.clauses.len());
        for clause in model.clauses.iter() {
            let holders = clause.iter().filter(|literal| literal.holds(&values));
            let (holding, holders) =
                holders.fold((0, 0), |(n, all), l| (n + 1, all ^ l.index() as u32));
            match holding {
                0 => clause.iter().for_each(|literal| scores[literal.index()] += 1),
                1 => scores[holders as usize] -= 1,
                _ => {}
            }
            clauses.push(ClauseState { holding, holders, weight: 1 });
        }
        Self {
            occurrences: model.occurrences(),
            limited_by: model.limited_by(),
            cost: model.cost_of(&values),
            scores,
            flipped_at: vec![0; model.choices()],
            limits: model
                .limits
                .iter()
                .map(|limit| (limit.used(&values) as i64 - limit.at_most as i64, 1))
                .collect(),
            broken: Roster::of(clauses.len(), |clause| clauses[clause].holding == 0),
            paid: Roster::of(model.choices(), |choice| values[choice] && model.costs[choice] > 0),
            all_cost_alike: model.costs.windows(2).all(|pair| pair[0] == pair[1]),
            clauses,
            values,
            moves: 2,
            relieved: [0; RELIEVED],
            reliefs: 0,
            sample: 32,
            work: 10 * model.size(),
            model,
        }
    }

    pub fn broken_clauses(&self) -> usize {
        self.broken.members().len()
    }

    fn is_valid(&self) -> bool {
        self.broken.members().is_empty() && self.limits.iter().all(|&(excess, _)| excess <= 0)
    }

    /// Starts from an assignment, with each broken clause mended in turn by its best flip.
    pub fn greedy(model: Arc<Model>, values: Vec<bool>) -> Self {
        let mut weighting = Self::new(model, values);
        weighting.mend_all();
        weighting
    }

    fn mend_all(&mut self) {
        for clause in 0..self.clauses.len() {
            if self.clauses[clause].holding == 0 {
                let choice =
                    self.best_of(self.model.clauses[clause].iter().map(|literal| literal.index()));
                choice.into_iter().for_each(|choice| self.flip(choice));
            }
        }
    }

    /// Searches until the work reaches `until`, or the assignment is valid and cheaper than `target`.
    pub fn seek(&mut self, target: Cost, until: Work, rng: &mut Rng) -> Option<Cost> {
        while self.work < until {
            self.moves = self.moves.wrapping_add(1);
            self.work += WORK_PER_MOVE + 2 * self.sample as Work;
            while self.cost >= target {
                let Some(choice) = self.least_missed(rng) else {
                    self.work = until;
                    return None;
                };
                self.flip(choice);
            }
            let broken = self.broken.members();
            let (head, tail) = broken.split_at(if broken.len() > WEIGHED_PER_MOVE {
                rng.usize(..broken.len())
            } else {
                0
            });
            for &clause in tail.iter().chain(head).take(WEIGHED_PER_MOVE) {
                self.clauses[clause as usize].weight += 1;
                let literals = &self.model.clauses[clause as usize];
                literals.iter().for_each(|literal| self.scores[literal.index()] += 1);
                self.work += WORK_PER_UPDATE * literals.len() as Work;
            }
            self.limits.iter_mut().for_each(|(excess, weight)| *weight += i64::from(*excess > 0));
            if self.is_valid() {
                return Some(self.cost);
            }
            self.mend(rng);
        }
        None
    }

    /// Makes the best flip that helps one broken rule.
    fn mend(&mut self, rng: &mut Rng) {
        let limit = rng.usize(..self.limits.len().max(1));
        let choice = if self.limits.get(limit).is_some_and(|&(excess, _)| excess > 0) {
            let literals = &self.model.limits[limit].literals;
            self.work += WORK_PER_UPDATE * literals.len() as Work;
            let (start, end) = literals.split_at(rng.usize(..literals.len()));
            self.best_of(
                end.iter()
                    .chain(start)
                    .filter(|l| l.holds(&self.values))
                    .take(LIMIT_SAMPLE)
                    .map(|l| l.index()),
            )
        } else {
            let Some(clause) = self.broken.pick(rng) else { return };
            self.best_of(self.model.clauses[clause].iter().map(|literal| literal.index()))
        };
        choice.into_iter().for_each(|choice| self.flip(choice));
    }

    /// The paid choice, of a sample, whose loss does the least harm.
    fn least_missed(&self, rng: &mut Rng) -> Option<usize> {
        let paid = self.paid.members();
        let (head, tail) = paid.split_at(rng.usize(..paid.len().max(1)));
        let relieved = self.relieved.iter().filter(|&&choice| {
            self.values[choice as usize] && self.model.costs[choice as usize] > 0
        });
        self.best_of(
            tail.iter()
                .chain(head)
                .take(self.sample)
                .chain(relieved)
                .map(|&choice| choice as usize),
        )
    }

    /// The best flip per unit of cost, the longest untouched among equals. What was just flipped comes last.
    #[inline]
    fn best_of(&self, choices: impl Iterator<Item = usize>) -> Option<usize> {
        let merit = |choice: usize| {
            let mut score = self.scores[choice];
            if !self.limits.is_empty() {
                score += self.limit_score(choice);
            }
            if !self.all_cost_alike {
                score = 64 * score / i64::from(self.model.costs[choice].max(1));
            }
            let age = self.moves.wrapping_sub(self.flipped_at[choice]);
            if age <= 1 { i64::MIN + 1 + i64::from(age) } else { (score << 32) + i64::from(age) }
        };
        let mut best = (i64::MIN, None);
        choices.for_each(|choice| {
            let merit = merit(choice);
            if merit > best.0 {
                best = (merit, Some(choice));
            }
        });
        best.1
    }

    fn limit_score(&self, choice: usize) -> i64 {
        let holds = Choice::new(choice).is(self.values[choice]);
        let weights = |code: usize, from: i64| -> i64 {
            let limits = self.limited_by[code].iter().map(|&limit| self.limits[limit as usize]);
            limits.filter(|&(excess, _)| excess >= from).map(|(_, weight)| weight).sum()
        };
        weights(holds.code(), 1) - weights((!holds).code(), 0)
    }

    fn flip(&mut self, choice: usize) {
        let lost = Choice::new(choice).is(self.values[choice]);
        self.values[choice] = !lost.value();
        self.flipped_at[choice] = self.moves;
        let cost = Cost::from(self.model.costs[choice]);
        self.cost += if lost.value() { -cost } else { cost };
        match (cost > 0, lost.value()) {
            (true, true) => self.paid.remove(choice),
            (true, false) => self.paid.insert(choice),
            _ => {}
        }
        let score = self.scores[choice];
        let mut updates = 0;
        for &clause in &self.occurrences[(!lost).code()] {
            let state = &mut self.clauses[clause as usize];
            if state.holding == 0 {
                let literals = &self.model.clauses[clause as usize];
                literals.iter().for_each(|literal| self.scores[literal.index()] -= state.weight);
                updates += literals.len();
                self.broken.remove(clause as usize);
            } else if state.holding == 1 {
                self.scores[state.holders as usize] += state.weight;
                self.relieved[self.reliefs % RELIEVED] = state.holders;
                self.reliefs += 1;
            }
            (state.holding, state.holders) = (state.holding + 1, state.holders ^ choice as u32);
            updates += 1;
        }
        for &clause in &self.occurrences[lost.code()] {
            let state = &mut self.clauses[clause as usize];
            (state.holding, state.holders) = (state.holding - 1, state.holders ^ choice as u32);
            if state.holding == 0 {
                let literals = &self.model.clauses[clause as usize];
                literals.iter().for_each(|literal| self.scores[literal.index()] += state.weight);
                updates += literals.len();
                self.broken.insert(clause as usize);
            } else if state.holding == 1 {
                self.scores[state.holders as usize] -= state.weight;
            }
            updates += 1;
        }
        self.scores[choice] = -score;
        self.work += WORK_PER_UPDATE * updates as Work;
        if !self.limits.is_empty() {
            self.limited_by[lost.code()]
                .iter()
                .for_each(|&limit| self.limits[limit as usize].0 -= 1);
            self.limited_by[(!lost).code()]
                .iter()
                .for_each(|&limit| self.limits[limit as usize].0 += 1);
        }
    }
}

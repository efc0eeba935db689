//! Clause weighting: a local search that stays just below the best cost and repairs what is broken.
//!
//! Rules that stay broken grow heavier, until breaking others is the lesser evil. On open ground
//! this grows regular patterns, which re-solving windows cannot do.

use super::roster::Roster;
use crate::budget::Work;
use crate::lists::Lists;
use crate::model::{Choice, Cost, Model};
use fastrand::Rng;
use std::hint::select_unpredictable;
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

/// The best of the flips offered so far.
#[derive(Clone, Copy)]
struct Best {
    merit: i64,
    choice: usize,
}

impl Best {
    const NONE: Self = Self { merit: i64::MIN, choice: 0 };

    #[inline(always)]
    fn offer(&mut self, choice: usize, merit: i64) {
        self.choice = select_unpredictable(merit > self.merit, choice, self.choice);
        self.merit = self.merit.max(merit);
    }

    fn choice(self) -> Option<usize> {
        (self.merit > Self::NONE.merit).then_some(self.choice)
    }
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
    /// There are no limits, and all choices cost the same.
    is_plain: bool,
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
            limits: model.limits.iter().map(|limit| (-limit.room(&values), 1)).collect(),
            broken: Roster::of(clauses.len(), |clause| clauses[clause].holding == 0),
            paid: Roster::of(model.choices(), |choice| values[choice] && model.costs[choice] > 0),
            is_plain: model.limits.is_empty()
                && model.costs.windows(2).all(|pair| pair[0] == pair[1]),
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
                let choice = self.best_mend(clause).choice();
                choice.into_iter().for_each(|choice| self.flip(choice));
            }
        }
    }

    /// Searches until the work reaches `until`, or the assignment is valid and cheaper than `target`.
    pub fn seek(&mut self, target: Cost, until: Work, rng: &mut Rng) -> Option<Cost> {
        while self.work < until {
            self.moves = self.moves.wrapping_add(1);
            self.work += WORK_PER_MOVE + 3 * self.sample as Work / 2;
            while self.cost >= target {
                let Some(choice) = self.least_missed(rng) else {
                    self.work = until;
                    return None;
                };
                self.flip(choice);
            }
            for &clause in self.broken.sample(WEIGHED_PER_MOVE, rng).into_iter().flatten() {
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
        let mut best = Best::NONE;
        let limit = if self.limits.is_empty() { 0 } else { rng.usize(..self.limits.len()) };
        if self.limits.get(limit).is_some_and(|&(excess, _)| excess > 0) {
            let literals = &self.model.limits[limit].literals;
            self.work += WORK_PER_UPDATE * literals.len() as Work;
            let (start, end) = literals.split_at(rng.usize(..literals.len()));
            for literal in
                end.iter().chain(start).filter(|l| l.holds(&self.values)).take(LIMIT_SAMPLE)
            {
                best.offer(literal.index(), self.merit(literal.index()));
            }
        } else if let Some(clause) = self.broken.pick(rng) {
            best = self.best_mend(clause);
        }
        best.choice().into_iter().for_each(|choice| self.flip(choice));
    }

    #[inline]
    fn best_mend(&self, clause: usize) -> Best {
        let mut best = Best::NONE;
        for literal in &self.model.clauses[clause] {
            best.offer(literal.index(), self.merit(literal.index()));
        }
        best
    }

    /// The paid choice, of a sample, whose loss does the least harm.
    fn least_missed(&self, rng: &mut Rng) -> Option<usize> {
        let mut best = Best::NONE;
        for run in self.paid.sample(self.sample, rng) {
            for &choice in run {
                best.offer(choice as usize, self.merit(choice as usize));
            }
        }
        for choice in self.relieved.map(|choice| choice as usize) {
            let is_paid = self.values[choice] & (self.model.costs[choice] > 0);
            best.offer(choice, select_unpredictable(is_paid, self.merit(choice), Best::NONE.merit));
        }
        best.choice()
    }

    /// A flip's score per unit of cost, and among equals its age. What was just flipped comes last.
    #[inline(always)]
    fn merit(&self, choice: usize) -> i64 {
        let score = if self.is_plain { self.scores[choice] } else { self.weighed_score(choice) };
        let age = self.moves.wrapping_sub(self.flipped_at[choice]);
        select_unpredictable(age <= 1, Best::NONE.merit + 1, score << 32) + i64::from(age)
    }

    fn weighed_score(&self, choice: usize) -> i64 {
        let score =
            self.scores[choice] + if self.limits.is_empty() { 0 } else { self.limit_score(choice) };
        match self.model.costs[choice] {
            0 | 1 => 16 * score,
            cost => 16 * score / i64::from(cost),
        }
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

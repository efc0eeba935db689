//! Clause weighting (Morris, 1993; for covers, Gao, Yao, Weise and Li, 2015): a local search that
//! stays just below the best cost and repairs what is broken.
//!
//! Rules that stay broken grow heavier, until breaking others is the lesser evil. On open ground
//! this grows regular patterns, which re-solving windows cannot do.

use super::assignment::Assignment;
use super::sparse_set::SparseSet;
use crate::SETTINGS;
use crate::budget::Work;
use crate::model::{Choice, Cost, Model};
use fastrand::Rng;
use std::hint::select_unpredictable;
use std::sync::Arc;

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
    pub state: Assignment,
    /// By choice: the weight of the clauses that a flip would mend, less those that it would break.
    scores: Vec<i64>,
    flipped_at: Vec<u32>,
    clauses: Vec<ClauseState>,
    /// By limit: what breaking it weighs.
    limits: Vec<i64>,
    broken: SparseSet,
    overfull: SparseSet,
    /// The choices that are taken at a cost.
    paid: SparseSet,
    /// The latest choices that ceased to be the only one to meet a clause.
    relieved: [u32; SETTINGS.relieved],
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
        let room = model.rooms(&values);
        Self {
            scores,
            flipped_at: vec![0; model.choices()],
            overfull: SparseSet::of(room.len(), |limit| room[limit] < 0),
            limits: vec![1; model.limits.len()],
            broken: SparseSet::of(clauses.len(), |clause| clauses[clause].holding == 0),
            paid: SparseSet::of(model.choices(), |choice| {
                values[choice] && model.costs[choice] > 0
            }),
            is_plain: model.limits.is_empty()
                && model.costs.windows(2).all(|pair| pair[0] == pair[1]),
            clauses,
            moves: 2,
            relieved: [0; SETTINGS.relieved],
            reliefs: 0,
            sample: 32,
            work: 10 * model.size(),
            state: Assignment::new(model, values),
        }
    }

    pub fn broken_clauses(&self) -> usize {
        self.broken.members().len()
    }

    fn is_valid(&self) -> bool {
        self.broken.members().is_empty() && self.overfull.members().is_empty()
    }

    /// Starts from an assignment, with each broken clause mended in turn by its best flip.
    pub fn greedy(model: Arc<Model>, values: Vec<bool>) -> Self {
        let mut weighting = Self::new(model, values);
        for clause in 0..weighting.clauses.len() {
            if weighting.clauses[clause].holding == 0 {
                let choice = weighting.best_mend(clause).choice();
                choice.into_iter().for_each(|choice| weighting.flip(choice));
            }
        }
        weighting
    }

    /// Searches until the work reaches `until`, or the assignment is valid and cheaper than `target`.
    pub fn seek(&mut self, target: Cost, until: Work, rng: &mut Rng) -> Option<Cost> {
        while self.work < until {
            self.moves = self.moves.wrapping_add(1);
            self.work += SETTINGS.work_per_step + 3 * self.sample as Work / 2;
            while self.state.cost >= target {
                let Some(choice) = self.least_missed(rng) else {
                    self.work = until;
                    return None;
                };
                self.flip(choice);
            }
            for &clause in self.broken.sample(SETTINGS.weighed_per_move, rng).into_iter().flatten()
            {
                self.clauses[clause as usize].weight += 1;
                let literals = &self.state.model.clauses[clause as usize];
                literals.iter().for_each(|literal| self.scores[literal.index()] += 1);
                self.work += SETTINGS.work_per_update * literals.len() as Work;
            }
            self.overfull.members().iter().for_each(|&limit| self.limits[limit as usize] += 1);
            self.work += self.overfull.members().len() as Work;
            if self.is_valid() {
                return Some(self.state.cost);
            }
            self.mend(rng);
        }
        None
    }

    /// Makes the best flip that helps one broken rule.
    fn mend(&mut self, rng: &mut Rng) {
        let mut best = Best::NONE;
        let broken = self.limits.len().min(self.overfull.members().len() + self.broken_clauses());
        let lot = if broken == 0 { 0 } else { rng.usize(..broken) };
        if let Some(&limit) = self.overfull.members().get(lot) {
            let terms = &self.state.model.limits[limit as usize].terms;
            self.work += SETTINGS.work_per_update * terms.len() as Work;
            let (start, end) = terms.split_at(rng.usize(..terms.len()));
            let holding = end.iter().chain(start).filter(|term| term.0.holds(&self.state.values));
            for (literal, _) in holding.take(SETTINGS.limit_sample) {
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
        for literal in &self.state.model.clauses[clause] {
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
            let is_paid = self.state.values[choice] & (self.state.model.costs[choice] > 0);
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
        match self.state.model.costs[choice] {
            0 | 1 => 16 * score,
            cost => 16 * score / i64::from(cost),
        }
    }

    fn limit_score(&self, choice: usize) -> i64 {
        let holds = Choice::new(choice).is(self.state.values[choice]);
        // Giving up a term helps a limit that is broken, and taking one harms a limit that it overfills.
        let weights = |code: usize, is_taken: bool| -> i64 {
            let counts = |&&(limit, weight): &&(u32, u32)| {
                self.state.room[limit as usize] < i64::from(weight) * i64::from(is_taken)
            };
            self.state.limited_by[code]
                .iter()
                .filter(counts)
                .map(|term| self.limits[term.0 as usize])
                .sum()
        };
        weights(holds.code(), false) - weights((!holds).code(), true)
    }

    fn flip(&mut self, choice: usize) {
        let lost = Choice::new(choice).is(self.state.values[choice]);
        self.state.flip(!lost);
        self.flipped_at[choice] = self.moves;
        match (self.state.model.costs[choice] > 0, lost.value()) {
            (true, true) => self.paid.remove(choice),
            (true, false) => self.paid.insert(choice),
            _ => {}
        }
        let score = self.scores[choice];
        let mut updates = 0;
        for &clause in &self.state.occurrences[(!lost).code()] {
            let state = &mut self.clauses[clause as usize];
            if state.holding == 0 {
                let literals = &self.state.model.clauses[clause as usize];
                literals.iter().for_each(|literal| self.scores[literal.index()] -= state.weight);
                updates += literals.len();
                self.broken.remove(clause as usize);
            } else if state.holding == 1 {
                self.scores[state.holders as usize] += state.weight;
                self.relieved[self.reliefs % SETTINGS.relieved] = state.holders;
                self.reliefs += 1;
            }
            (state.holding, state.holders) = (state.holding + 1, state.holders ^ choice as u32);
            updates += 1;
        }
        for &clause in &self.state.occurrences[lost.code()] {
            let state = &mut self.clauses[clause as usize];
            (state.holding, state.holders) = (state.holding - 1, state.holders ^ choice as u32);
            if state.holding == 0 {
                let literals = &self.state.model.clauses[clause as usize];
                literals.iter().for_each(|literal| self.scores[literal.index()] += state.weight);
                updates += literals.len();
                self.broken.insert(clause as usize);
            } else if state.holding == 1 {
                self.scores[state.holders as usize] -= state.weight;
            }
            updates += 1;
        }
        self.scores[choice] = -score;
        self.work += SETTINGS.work_per_update * updates as Work;
        if !self.limits.is_empty() {
            for (side, sign) in [(!lost, -1), (lost, 1)] {
                for &(limit, weight) in &self.state.limited_by[side.code()] {
                    let (limit, room) = (limit as usize, self.state.room[limit as usize]);
                    match (room < sign * i64::from(weight), room < 0) {
                        (false, true) => self.overfull.insert(limit),
                        (true, false) => self.overfull.remove(limit),
                        _ => {}
                    }
                    self.work += SETTINGS.work_per_step / 5;
                }
            }
        }
    }
}

//! The moves of annealing: a flip or a swap, and the further flips that mend what it breaks.
//!
//! A broken clause gets another literal, and a full limit loses one. A group that is cut off gets
//! a bridge, or is dropped if it is small. No choice flips twice, so the chain ends.
//!
//! Many clauses are met by *slack* choices, which serve a few clauses and nothing else. Moving one
//! scarce choice changes dozens of them. So they are never flipped: each counts as taken exactly
//! while a clause needs it.

use super::assignment::Assignment;
use super::flood::Verdict;
use super::random::{below, pick};
use super::sparse_set::SparseSet;
use super::tiling::SpatialIndex;
use crate::SETTINGS;
use crate::budget::Work;
use crate::lists::Lists;
use crate::model::{Choice, Cost, Literal, Model, met};
use fastrand::Rng;
use std::sync::Arc;

pub(super) struct Chains {
    /// It is valid once it has its slack.
    pub state: Assignment,
    /// The cost of the slack that is needed, counted from the start.
    slack_cost: Cost,
    /// By clause: how many literals hold, and its slack. The number of choices stands for "none".
    clauses: Vec<(u32, u32)>,
    /// By slack: how many clauses need it, and its cost.
    needs: Vec<(u32, Cost)>,
    /// The choices that are not slack, those of them that are taken, and those near each choice.
    movable: Vec<usize>,
    taken: SparseSet,
    nearby: Lists<Choice>,
    /// The highest cost.
    scale: Cost,
    /// What this move has made true, and the clauses that it may have broken.
    flips: Vec<Literal>,
    is_flipped: Vec<bool>,
    broken: Vec<u32>,
    /// The members of the group that was last found to be cut off, those near the change first.
    island: Vec<u32>,
    pub work: Work,
}

impl Chains {
    pub fn new(model: &Arc<Model>, values: &[bool]) -> Self {
        assert!(model.evaluate(values).is_some(), "annealing starts from a valid assignment");
        let (mut state, none) = (Assignment::new(model.clone(), values.to_vec()), values.len());
        let (mut slacks, mut is_slack) = (vec![none; model.clauses.len()], vec![false; none]);
        let mut by_reach: Vec<Literal> = (0..none).map(|k| Choice::new(k).is(true)).collect();
        by_reach.sort_by_key(|taken| state.occurrences[taken.code()].len());
        for taken in by_reach {
            let clauses = &state.occurrences[taken.code()];
            if state.occurrences[(!taken).code()].is_empty()
                && [taken, !taken].iter().all(|side| state.limited_by[side.code()].is_empty())
                && state.members.iter().all(|members| members.nodes[taken.index()].is_empty())
                && clauses.iter().all(|&clause| slacks[clause as usize] == none)
            {
                clauses.iter().for_each(|&clause| slacks[clause as usize] = taken.index());
                (is_slack[taken.index()], state.values[taken.index()]) = (true, false);
            }
        }
        let mut needs: Vec<_> = model.costs.iter().chain(&[0]).map(|&c| (0, c.into())).collect();
        let clauses = model.clauses.iter().zip(slacks).map(|(clause, slack)| {
            let holding = clause.iter().filter(|literal| literal.holds(&state.values)).count();
            needs[slack].0 += u32::from(holding == 0);
            (holding as u32, slack as u32)
        });
        Self {
            clauses: clauses.collect(),
            needs,
            movable: (0..none).filter(|&choice| !is_slack[choice]).collect(),
            taken: SparseSet::of(none, |choice| state.values[choice]),
            nearby: SpatialIndex::new(model).neighbors(model, |choice| !is_slack[choice.index()]),
            slack_cost: 0,
            scale: model.highest_cost().into(),
            flips: Vec::new(),
            is_flipped: vec![false; none],
            broken: Vec::new(),
            island: Vec::new(),
            work: 0,
            state,
        }
    }

    /// The cost with the slack, up to a constant.
    pub fn energy(&self) -> Cost {
        self.state.cost + self.slack_cost
    }

    /// Takes the slack that an assignment without any needs.
    pub fn add_slack(&self, values: &mut [bool]) {
        for (clause, &(_, slack)) in self.state.model.clauses.iter().zip(&self.clauses) {
            if !met(clause, values) {
                values[slack as usize] = true;
            }
        }
    }

    /// Makes a random move unless it raises the energy by more than `allowed`. Returns the literals
    /// that it has made true.
    pub fn attempt(&mut self, allowed: Cost, rng: &mut Rng) -> &[Literal] {
        self.work += SETTINGS.work_per_chain;
        let (from, any) = (self.taken.pick(rng), pick(&self.movable, rng));
        // A swap suits a scarce choice. In a connected set, the mending finds the second flip.
        let start = match rng.u8(..16) {
            _ if !self.state.members.is_empty() => [any, None],
            0 => [from, None],
            1 | 2 => [any, None],
            3..=5 => [any, from],
            _ => [from.and_then(|from| pick(&self.nearby[from], rng)).map(Choice::index), from],
        };
        if start[1].is_some() && start[0].is_some_and(|to| self.state.values[to]) {
            return &[];
        }
        self.flips.clear();
        self.broken.clear();
        let ceiling = self.energy() + allowed;
        start.into_iter().flatten().for_each(|choice| self.extend(self.state.flipped(choice)));
        let is_kept = self.mend(ceiling, rng).is_some();
        for place in (0..self.flips.len()).rev() {
            let literal = self.flips[place];
            self.is_flipped[literal.index()] = false;
            if !is_kept {
                self.flip(!literal);
            }
        }
        for members in &mut self.state.members {
            members.changed.clear();
            self.work += 2 * std::mem::take(&mut members.floods.steps) as Work;
        }
        if is_kept { &self.flips } else { &[] }
    }

    fn extend(&mut self, literal: Literal) {
        self.flips.push(literal);
        self.is_flipped[literal.index()] = true;
        self.flip(literal);
    }

    fn flip(&mut self, literal: Literal) {
        self.state.flip(literal);
        let mut rise = 0;
        if literal.value() {
            self.taken.insert(literal.index())
        } else {
            self.taken.remove(literal.index())
        }
        let [made, lost] = [literal, !literal].map(|side| &self.state.occurrences[side.code()]);
        for &clause in made {
            let (holding, slack) = &mut self.clauses[clause as usize];
            let (need, is_freed) = (&mut self.needs[*slack as usize], *holding == 0);
            *holding += 1;
            need.0 -= u32::from(is_freed);
            rise -= need.1 * Cost::from(is_freed & (need.0 == 0));
        }
        for &clause in lost {
            let (holding, slack) = &mut self.clauses[clause as usize];
            *holding -= 1;
            let (need, is_needed) = (&mut self.needs[*slack as usize], *holding == 0);
            rise += need.1 * Cost::from(is_needed & (need.0 == 0));
            need.0 += u32::from(is_needed);
            if *slack as usize == self.is_flipped.len() && is_needed {
                self.broken.push(clause);
            }
        }
        self.slack_cost += rise;
        self.work += SETTINGS.work_per_chain / 2
            + SETTINGS.work_per_update * (made.len() + lost.len()) as Work;
    }

    fn mend(&mut self, ceiling: Cost, rng: &mut Rng) -> Option<()> {
        let mut next = 0;
        while self.flips.len() < SETTINGS.longest_chain {
            if let Some(&clause) = self.broken.get(next) {
                next += 1;
                if self.clauses[clause as usize].0 == 0 {
                    let literal = self.choose(clause as usize, rng)?;
                    self.extend(literal);
                }
            } else if let Some(limit) = self.overdrawn() {
                let terms = &self.state.model.limits[limit].terms;
                let start = below(terms.len(), rng);
                let mut terms = terms[start..].iter().chain(&terms[..start]).map(|term| term.0);
                let literal = terms.find(|l| {
                    self.work += 1;
                    l.holds(&self.state.values) && !self.is_flipped[l.index()]
                })?;
                self.extend(!literal);
            } else if self.energy() > ceiling {
                return None;
            } else if !self.rejoin(ceiling, rng)? {
                return Some(());
            }
        }
        None
    }

    fn overdrawn(&self) -> Option<usize> {
        let limits = self.flips.iter().flat_map(|literal| &self.state.limited_by[literal.code()]);
        limits.map(|term| term.0 as usize).find(|&k| self.state.room[k] < 0)
    }

    /// The best of a few literals of a broken clause: by cost, and by what it breaks and mends.
    fn choose(&mut self, clause: usize, rng: &mut Rng) -> Option<Literal> {
        let clause = &self.state.model.clauses[clause];
        let (start, sample) = (below(clause.len(), rng), 1 + below(SETTINGS.repair_sample, rng));
        let open = clause[start..].iter().chain(&clause[..start]);
        let mut open = open.copied().filter(|literal| !self.is_flipped[literal.index()]);
        if clause.len() == 2 || sample == 1 {
            return open.next();
        }
        self.work += SETTINGS.work_per_chain * sample as Work;
        open.take(sample).min_by_key(|&literal| {
            let count = |side: Literal, support: u32| {
                let clauses = self.state.occurrences[side.code()].iter();
                clauses.filter(|&&clause| self.clauses[clause as usize].0 == support).count()
                    as Cost
            };
            self.state.cost_of(literal) + self.scale * (count(!literal, 1) - count(literal, 0))
        })
    }

    /// Bridges or drops a group that is cut off, and returns whether there was one.
    fn rejoin(&mut self, ceiling: Cost, rng: &mut Rng) -> Option<bool> {
        for k in 0..self.state.members.len() {
            let members = &mut self.state.members[k];
            match members.check(&self.state.model.connected[k], SETTINGS.longest_flood) {
                Verdict::Whole => continue,
                Verdict::Unknown => return None,
                Verdict::Split(flood) => members.floods.list(flood, &mut self.island),
            }
            let is_small = self.island.len() <= SETTINGS.largest_dropped_group;
            let tries = if is_small && rng.bool() { 0 } else { SETTINGS.bridge_tries };
            if let Some(bridge) = (0..tries).find_map(|_| self.bridge(k, ceiling, rng)) {
                self.extend(bridge);
                return Some(true);
            }
            is_small.then_some(())?;
            for place in 0..self.island.len() {
                let member =
                    self.state.model.connected[k].nodes[self.island[place] as usize].member;
                self.extend(!member.filter(|member| !self.is_flipped[member.index()])?);
            }
            return Some(true);
        }
        Some(false)
    }

    /// Tries a node beside the island, near the change, as a link to the other members.
    fn bridge(&mut self, k: usize, ceiling: Cost, rng: &mut Rng) -> Option<Literal> {
        let set = &self.state.model.connected[k];
        let shore = self.island[below(self.island.len().min(SETTINGS.bridge_tries), rng)];
        let node = pick(&set.links[shore as usize], rng)? as usize;
        let member = set.nodes[node].member.filter(|member| {
            !self.is_flipped[member.index()]
                && !member.holds(&self.state.values)
                && self.energy() + self.state.cost_of(*member) <= ceiling
        })?;
        self.work += set.links[node].len() as Work;
        let members = &mut self.state.members[k];
        let island = members.floods.flood_of(shore);
        let is_beyond =
            |&n: &u32| members.is_in[n as usize] && members.floods.flood_of(n) != island;
        set.links[node].iter().any(is_beyond).then_some(member)
    }
}

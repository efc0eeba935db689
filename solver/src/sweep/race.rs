//! Races sweeps in several directions over one piece, since the best can be a thousand times faster.

use super::Attempt;
use super::plan::{PLAN_WORK_PER_SIZE, Plan};
use super::run::Sweep;
use crate::budget::Work;
use crate::direction::Direction;
use crate::model::{Cost, Model};
use std::sync::Arc;

/// The memory of making a plan, per unit of [`Model::size`].
const PLAN_BYTES_PER_SIZE: usize = 24;
/// The longest that one sweep runs before the field is looked at again.
const TURN: Work = 300_000;
/// The work by which the odds at the start count half.
const SHORT_RACE: f64 = 2e8;
/// They always count a little, or equally good sweeps would take turns to the end.
const LEAST_LEANING: f64 = 0.2;
/// Diagonal fronts have more states than straight ones as wide. A reversed sweep is as good as the
/// forward one on average, so it runs only where that one does badly.
const DIAGONAL_HANDICAP: f64 = 6.0;
const REVERSE_HANDICAP: f64 = 3.0;
/// The width of a front says too little to rule a direction out.
const MOST_HANDICAP: f64 = 12.0;
/// A rival enters when the leader's outlook is this many times the work of a plan.
const ENTRY_RATIO: Work = 50;
/// The diagram's operations recurse once per open clause, so this bounds their stack.
const MOST_OPEN_CLAUSES: usize = 2500;
/// Weights in the diagram are 32-bit.
const MOST_TOTAL_COST: Cost = 1 << 29;

struct Entrant {
    sweep: Sweep,
    /// How many times slower than the favorite its direction looked at the start.
    handicap: f64,
}

impl Entrant {
    /// Lower goes first. Favoring the likely direction and the one that is further along saves work in
    /// short races; the longer a race lasts, the less that counts.
    fn odds(&self, race_work: Work) -> f64 {
        let leaning = self.handicap * self.sweep.way_left().powi(3);
        self.sweep.outlook()
            * leaning.powf((1.0 / (1.0 + race_work as f64 / SHORT_RACE)).max(LEAST_LEANING))
    }
}

pub(super) struct Race {
    model: Arc<Model>,
    preferred: Vec<bool>,
    /// Directions yet to enter with their handicaps, the favorite last.
    waiting: Vec<(Direction, f64)>,
    running: Vec<Entrant>,
    work: Work,
}

impl Race {
    /// Among equally good values, the answer leans to those in `preferred`.
    pub fn new(model: Arc<Model>, preferred: Vec<bool>) -> Self {
        let mut waiting = Vec::new();
        for axis in Direction::AXES {
            let slowness = axis.breadth(&model).powi(3)
                * if axis.is_diagonal() { DIAGONAL_HANDICAP } else { 1.0 };
            waiting.extend([(axis.reversed(), REVERSE_HANDICAP * slowness), (axis, slowness)]);
        }
        waiting.sort_by(|a, b| b.1.total_cmp(&a.1));
        let favorite = waiting[waiting.len() - 1].1;
        waiting
            .iter_mut()
            .for_each(|(_, slowness)| *slowness = (*slowness / favorite).min(MOST_HANDICAP));
        if model.costs.iter().map(|&cost| Cost::from(cost)).sum::<Cost>() > MOST_TOTAL_COST {
            waiting.clear();
        }
        Self { work: 10 * model.size(), model, preferred, waiting, running: Vec::new() }
    }

    pub fn work(&self) -> Work {
        self.work
    }

    pub fn bytes(&self) -> usize {
        self.running.iter().map(|entrant| entrant.sweep.bytes()).sum()
    }

    pub fn optimum(&self) -> Option<Cost> {
        self.running.iter().find_map(|entrant| entrant.sweep.optimum())
    }

    /// The sweep that is most likely to win.
    pub fn leader(&self) -> Option<&Sweep> {
        self.ranking().first().map(|&leader| &self.running[leader].sweep)
    }

    /// The entrants, the most promising first.
    fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<usize> = (0..self.running.len()).collect();
        ranking.sort_by(|&a, &b| {
            self.running[a].odds(self.work).total_cmp(&self.running[b].odds(self.work))
        });
        ranking
    }

    /// Takes one turn, holding at most `bytes`.
    pub fn step(&mut self, bytes: usize) -> Attempt {
        // Another direction enters once that is cheap beside what the leader has done and has left.
        let plan_work = PLAN_WORK_PER_SIZE * self.model.size();
        let (rivals, outlook) =
            (self.running.len() as Work, self.leader().map_or(0.0, Sweep::outlook));
        let is_cheap = |handicap: f64| {
            self.work >= 2 * plan_work * rivals
                && outlook >= (ENTRY_RATIO * plan_work) as f64 * handicap
        };
        if let Some((direction, handicap)) =
            self.waiting.pop_if(|next| rivals == 0 || is_cheap(next.1))
        {
            self.enter(direction, handicap, bytes);
            return Attempt::Unfinished;
        }
        let ranking = self.ranking();
        let Some(&leader) = ranking.first() else { return Attempt::TooLarge };
        let others = self.bytes() - self.running[leader].sweep.bytes();
        let sweep = &mut self.running[leader].sweep;
        let before = sweep.work();
        let attempt = sweep.step(TURN, bytes.saturating_sub(others));
        self.work += sweep.work() - before;
        if let Attempt::TooLarge = attempt {
            // The others give up their memory before the leader does.
            self.running.remove(ranking[ranking.len() - 1]);
            return Attempt::Unfinished;
        }
        attempt
    }

    fn enter(&mut self, direction: Direction, handicap: f64, bytes: usize) {
        if self.bytes() + PLAN_BYTES_PER_SIZE * self.model.size() as usize <= bytes {
            self.work += PLAN_WORK_PER_SIZE * self.model.size();
            let plan = Plan::new(&self.model, direction);
            if plan.width <= MOST_OPEN_CLAUSES {
                let sweep = Sweep::new(&self.model, plan, self.preferred.clone());
                self.running.push(Entrant { sweep, handicap });
            }
        }
    }
}

//! Races sweeps in several directions over one piece, since the best can be a thousand times faster.

use super::Attempt;
use super::plan::{Direction, Plan};
use super::run::Sweep;
use crate::budget::Work;
use crate::model::{Cost, Model};
use std::sync::Arc;

/// The work of making a plan, per unit of [`Model::size`].
const PLAN_WORK_PER_SIZE: Work = 30;
/// The longest that one sweep runs before the field is looked at again.
const TURN: Work = 300_000;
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
    fn outlook(&self) -> f64 {
        self.sweep.outlook() * self.handicap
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
        let axes = [Direction::DOWN, Direction::RIGHT, Direction(1, 1), Direction(1, -1)];
        let forced = crate::tune("DIR", -1);
        let axes = &axes[..if forced >= 0 { 4 } else { crate::tune("AXES", 2) as usize }];
        let breadths: Vec<f64> = axes.iter().map(|&axis| breadth(&model, axis)).collect();
        let least = breadths.iter().copied().fold(f64::INFINITY, f64::min);
        let mut waiting = Vec::new();
        for (&axis, breadth) in axes.iter().zip(breadths) {
            let handicap = (breadth / least).powi(crate::tune("HP", 8) as i32);
            waiting.extend([(axis.reversed(), 2.0 * handicap), (axis, handicap)]);
        }
        if forced >= 0 {
            waiting = vec![(waiting[forced as usize].0, 1.0)];
        }
        waiting.sort_by(|a, b| b.1.total_cmp(&a.1));
        if model.costs.iter().map(|&cost| Cost::from(cost)).sum::<Cost>() > MOST_TOTAL_COST {
            waiting.clear();
        }
        Self { work: 8 * model.size(), model, preferred, waiting, running: Vec::new() }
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

    /// A hopeful guess at the work still to come.
    pub fn outlook(&self) -> f64 {
        self.leader().map_or(0.0, |leader| self.running[leader].outlook())
    }

    fn leader(&self) -> Option<usize> {
        (0..self.running.len())
            .min_by(|&a, &b| self.running[a].outlook().total_cmp(&self.running[b].outlook()))
    }

    /// Takes one turn, holding at most `bytes`.
    pub fn step(&mut self, bytes: usize) -> Attempt {
        let plan_work = PLAN_WORK_PER_SIZE * self.model.size();
        if let Some(&(direction, handicap)) = self.waiting.last() {
            // Another direction enters once that is cheap beside what the leader has left to do.
            let entry = (crate::tune("ENTRY", 1000) as u64 * plan_work * self.running.len() as Work)
                as f64
                * handicap;
            if self.outlook() >= entry && self.work >= 2 * plan_work * self.running.len() as Work {
                self.waiting.pop();
                self.work += plan_work;
                if self.bytes() + 24 * self.model.size() as usize <= bytes {
                    let plan = Plan::new(&self.model, direction);
                    if plan.width <= MOST_OPEN_CLAUSES {
                        self.running.push(Entrant {
                            sweep: Sweep::new(&self.model, plan, self.preferred.clone()),
                            handicap,
                        });
                    }
                }
                return Attempt::Unfinished;
            }
        }
        let Some(leader) = self.leader() else { return Attempt::TooLarge };
        let others = self.bytes() - self.running[leader].sweep.bytes();
        let sweep = &mut self.running[leader].sweep;
        let before = sweep.work();
        let attempt = sweep.step(TURN, bytes.saturating_sub(others));
        self.work += sweep.work() - before;
        if crate::tune("V", 0) == 1
            && self.work > 5_000_000
            && matches!(attempt, Attempt::Solved(_))
        {
            eprintln!(
                "won {leader} of {:?}",
                self.running
                    .iter()
                    .map(|e| (e.sweep.work() / 1000000, e.handicap as f32))
                    .collect::<Vec<_>>()
            );
        }
        if let Attempt::TooLarge = attempt {
            // The others give up their memory before the leader does.
            let last = (0..self.running.len())
                .max_by(|&a, &b| self.running[a].outlook().total_cmp(&self.running[b].outlook()));
            self.running.swap_remove(last.unwrap_or(leader));
            return Attempt::Unfinished;
        }
        attempt
    }
}

/// About how many clauses are open where a sweep along this axis is at its widest.
fn breadth(model: &Model, axis: Direction) -> f64 {
    let mut ends: Vec<(i64, i32)> = Vec::with_capacity(2 * model.clauses.len());
    for clause in model.clauses.iter() {
        let lines = clause.iter().map(|literal| axis.line(model.positions[literal.index()]));
        let (first, last) =
            lines.fold((i64::MAX, i64::MIN), |(a, b), line| (a.min(line), b.max(line)));
        ends.extend([(first, 1), (last, -1)]);
    }
    let first = ends.iter().map(|end| end.0).min().unwrap_or(0);
    let last = ends.iter().map(|end| end.0).max().unwrap_or(0);
    let coarseness = (last - first) / (ends.len() as i64 + 1) + 1;
    let mut changes = vec![0; ((last - first) / coarseness) as usize + 1];
    for (line, change) in ends {
        changes[((line - first) / coarseness) as usize] += change;
    }
    let open = changes.iter().scan(0, |open, change| {
        *open += change;
        Some(f64::from(*open))
    });
    // A line that holds many choices is wide even if no clause leaves it.
    let crowd = model.choices() as f64 / changes.len() as f64;
    open.map(|open| open.powi(8)).sum::<f64>().powf(0.125).max(crowd)
}

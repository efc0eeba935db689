//! One end of a sweep: forward to where it meets the other, then back for an assignment.

use super::checkpoints::{Checkpoint, Checkpoints};
use super::diagram::{Diagram, Edge, Node, NodeId};
use super::pass::{Memo, Pass};
use super::plan::Plan;
use super::trace::Trace;
use crate::SETTINGS;
use crate::budget::Work;
use crate::model::{Cost, Level, Model, Refusal};

/// Weights in the diagram have 32 bits. They count from the cheapest state, so only the differences
/// between states need to stay below this.
const MOST_WEIGHT: Cost = 1 << 29;

pub(super) struct Front {
    pub plan: Plan,
    steps_ahead: Vec<usize>,
    diagram: Diagram,
    memo: Memo,
    checkpoints: Checkpoints,
    /// The work done when the pass from the last checkpoint began, if it has.
    pass_began: Option<Work>,
    /// The passes from this one on are left to the other front.
    end: usize,
    /// On the way back, the passes from this one on are traced already.
    goal: usize,
    preferred: Vec<bool>,
    trace: Option<Trace>,
    /// The work per step of the latest passes.
    pace: f64,
    may_overflow: bool,
}

impl Front {
    /// Among equally good values, the answer leans to those in `preferred`.
    pub fn new(model: &Model, plan: Plan, preferred: Vec<bool>) -> Self {
        assert!(
            model.limits.is_empty() && model.connected.is_empty(),
            "a sweep knows only clauses"
        );
        let (mut diagram, mut root) = (Diagram::new(), Edge::FREE);
        let first = Checkpoint::new(0, diagram.extract(&mut root), root, 0);
        Self {
            end: plan.passes.len(),
            goal: 0,
            steps_ahead: plan.steps_ahead(),
            plan,
            diagram,
            memo: Memo::default(),
            checkpoints: Checkpoints::new(first),
            pass_began: None,
            preferred,
            trace: None,
            pace: 0.0,
            may_overflow: model.cost_of(&vec![true; model.choices()]) > MOST_WEIGHT,
        }
    }

    pub fn work(&self) -> Work {
        self.diagram.work()
    }

    pub fn bytes(&self) -> usize {
        self.plan.bytes() + self.checkpoints.bytes() + self.diagram.bytes()
    }

    fn work_on_pass(&self) -> Work {
        self.pass_began.map_or(0, |began| self.work() - began)
    }

    /// How many steps it has taken in whole lines.
    pub fn passed(&self) -> usize {
        self.plan.line_starts[self.checkpoints.last().pass]
    }

    /// Leaves this many steps at the end, in whole lines, to the other front. It takes back any of
    /// them that it has taken itself.
    pub fn leave(&mut self, steps: usize) {
        let own = self.plan.order.len() - steps;
        self.end = self.plan.passes.partition_point(|pass| pass.start < own);
        while self.checkpoints.last().pass > self.end {
            self.checkpoints.pop();
            self.pass_began = None;
        }
    }

    /// Whether it has got to its end, or all the way back.
    pub fn is_idle(&self) -> bool {
        match self.trace {
            None => self.checkpoints.last().pass == self.end,
            Some(_) => self.goal == 0,
        }
    }

    /// At its end: its diagram, with the root.
    pub fn diagram(&self) -> (Vec<Node>, NodeId) {
        let last = self.checkpoints.last();
        (last.nodes().into_owned(), last.root)
    }

    /// The levels of the clauses that are open at its end, rising.
    pub fn open_levels(&self) -> Vec<Level> {
        let mut is_open = vec![false; self.plan.levels];
        for touch in (0..self.end).flat_map(|pass| self.plan.touches_of(pass)) {
            is_open[touch.level as usize] = !touch.closes;
        }
        (0..).zip(is_open).filter_map(|(level, is_open)| is_open.then_some(level)).collect()
    }

    /// Begins the way back, for an assignment that meets these open clauses. Returns the cost of the
    /// cheapest state, which its diagram counts from.
    pub fn turn_back(&mut self, demands: &[Level]) -> Cost {
        let (last, preferred) = (self.checkpoints.last(), std::mem::take(&mut self.preferred));
        self.trace = Some(Trace::new(&self.plan, demands, preferred));
        let offset = last.offset;
        (self.goal, self.pass_began) = (self.end, None);
        if self.goal > 0 {
            self.checkpoints.pop();
        }
        offset
    }

    /// Writes the values that it has traced.
    pub fn write(&self, values: &mut [bool]) {
        let Some(trace) = &self.trace else { return };
        for choice in &self.plan.order[..self.plan.line_starts[self.end]] {
            values[choice.index()] = trace.values[choice.index()];
        }
    }

    /// The fraction of the way forward that is still to go.
    pub fn way_left(&self) -> f64 {
        let next = if self.trace.is_some() { self.end } else { self.checkpoints.last().pass };
        (self.steps_ahead[next] - self.steps_ahead[self.end]) as f64 / self.steps_ahead[0] as f64
    }

    /// The work still to come, if the diagram stays as large as it is now.
    pub fn remaining(&self) -> f64 {
        let steps =
            self.plan.passes.get(self.checkpoints.last().pass).map_or(1, |steps| steps.len());
        self.pace.max(self.work_on_pass() as f64 / steps as f64)
            * self.way_left()
            * self.steps_ahead[0] as f64
    }

    /// How much larger the diagram may yet get. One that is growing when the sweep has hardly begun
    /// will go on growing; later, growth is more likely a passing peak.
    pub fn growth(&self) -> f64 {
        let taken = self.steps_ahead[0] - self.steps_ahead[self.checkpoints.last().pass];
        let (left, mean_pace) = (self.way_left(), self.work() as f64 / (taken + 1) as f64);
        (self.pace / (mean_pace + 1.0)).max(1.0).powf(2.0 * left.powi(4))
    }

    /// Goes on for about `work` or until it is idle, holding at most `bytes`.
    pub fn step(&mut self, work: Work, bytes: usize) -> Result<(), Refusal> {
        let until = self.work() + work;
        while self.work() < until && !self.is_idle() {
            let last = self.checkpoints.last();
            if let Some(trace) = self.trace.as_mut().filter(|_| last.pass + 1 == self.goal) {
                let steps = self.plan.passes[last.pass].clone();
                let visited = trace.undo(&self.plan, steps, &last.nodes(), last.root);
                self.diagram.count(SETTINGS.operations_per_traced_state * visited);
                self.goal -= 1;
                if self.goal > 0 {
                    self.checkpoints.pop();
                }
            } else if !self.advance(until - self.work(), bytes) {
                return Err(Refusal::TooLarge);
            } else if self.checkpoints.last().root == Edge::INFINITE.node {
                return Err(Refusal::Infeasible);
            }
        }
        Ok(())
    }

    /// Works on the pass after the last checkpoint; false if it outgrows the memory or the weights.
    fn advance(&mut self, work: Work, bytes: usize) -> bool {
        let bytes = bytes.saturating_sub(self.plan.bytes());
        self.checkpoints.thin(bytes / 2);
        if self.pass_began.is_none()
            && let Some(next) = self.checkpoints.repeat(&self.plan)
        {
            self.end_pass(next);
            return true;
        }
        let last = self.checkpoints.last();
        // Resuming redoes whatever the lossy memos forgot, so a long pass gets longer turns.
        let work = work.max((self.work_on_pass() / 4).min(SETTINGS.longest_sweep_turn));
        self.diagram.allow(work, bytes.saturating_sub(self.checkpoints.bytes() + 2 * last.bytes()));
        let steps = self.plan.passes[last.pass].clone();
        if self.pass_began.is_none() {
            let added: Cost = self.plan.costs[steps.clone()].iter().copied().map(Cost::from).sum();
            if self.may_overflow && last.highest_cost() + added > MOST_WEIGHT {
                return false;
            }
            self.pass_began = Some(self.work());
            self.diagram.load(&last.nodes());
            self.memo.reset(self.diagram.len());
        }
        if self.diagram.is_full() {
            return false;
        }
        let mut pass =
            Pass { plan: &self.plan, steps, diagram: &mut self.diagram, memo: &mut self.memo };
        if let Some(mut root) = pass.run(last.root) {
            let nodes = self.diagram.extract(&mut root);
            self.end_pass(Checkpoint::new(last.pass + 1, nodes, root, last.offset));
        }
        true
    }

    fn end_pass(&mut self, next: Checkpoint) {
        self.diagram.count(SETTINGS.operations_per_pass);
        let latest = self.work_on_pass() as f64 / self.plan.passes[next.pass - 1].len() as f64;
        (self.pace, self.pass_began) = (latest.max(0.5 * (self.pace + latest)), None);
        self.checkpoints.push(next);
    }
}

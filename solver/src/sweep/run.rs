//! One sweep in one direction: forward to the optimum, then back for an assignment.

use super::Attempt;
use super::checkpoints::{Checkpoint, Checkpoints};
use super::diagram::{Diagram, Edge};
use super::pass::{Memo, Pass, Root};
use super::plan::Plan;
use super::trace::Trace;
use crate::budget::Work;
use crate::model::{Cost, Model};

/// Bounds how late a sweep hears that it must stop.
const LONGEST_TURN: Work = 10_000_000;
/// What a pass and a state of the trace count for, in the diagram's operations.
const OPERATIONS_PER_PASS: u64 = 8;
const OPERATIONS_PER_TRACED_STATE: u64 = 3;

pub(crate) struct Sweep {
    plan: Plan,
    steps_ahead: Vec<usize>,
    diagram: Diagram,
    memo: Memo,
    checkpoints: Checkpoints,
    /// The work done when the pass from the last checkpoint began, if it has.
    pass_began: Option<Work>,
    /// The passes from this one on are traced already.
    goal: usize,
    preferred: Vec<bool>,
    trace: Option<Trace>,
    optimum: Option<Cost>,
    /// The work per step of the latest passes.
    pace: f64,
}

impl Sweep {
    /// Among equally good values, the answer leans to those in `preferred`.
    pub fn new(model: &Model, plan: Plan, preferred: Vec<bool>) -> Self {
        let room = model.limits.iter().map(|limit| limit.at_most as u32).collect();
        let mut diagram = Diagram::new();
        let first = Checkpoint::new(
            0,
            diagram.extract([].iter_mut()),
            vec![Root { room, edge: Edge::FREE }],
        );
        Self {
            goal: plan.passes.len(),
            steps_ahead: plan.steps_ahead(),
            plan,
            diagram,
            memo: Memo::default(),
            checkpoints: Checkpoints::new(first),
            pass_began: None,
            preferred,
            trace: None,
            optimum: None,
            pace: 0.0,
        }
    }

    /// The optimum, once the way forward is done.
    pub fn optimum(&self) -> Option<Cost> {
        self.optimum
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

    /// The fraction of the way forward that is still to go.
    pub fn way_left(&self) -> f64 {
        let next = if self.trace.is_some() {
            self.plan.passes.len()
        } else {
            self.checkpoints.last().pass
        };
        self.steps_ahead[next] as f64 / self.steps_ahead[0] as f64
    }

    /// The work still to come, if the diagram stays as large as it is now.
    pub fn outlook(&self) -> f64 {
        let steps =
            self.plan.passes.get(self.checkpoints.last().pass).map_or(1, |steps| steps.len());
        self.pace.max(self.work_on_pass() as f64 / steps as f64)
            * self.way_left()
            * self.steps_ahead[0] as f64
    }

    /// How much larger the diagram may yet get. One that is growing when the sweep has hardly begun
    /// will go on growing; later, growth is more likely a passing peak.
    pub fn growth(&self) -> f64 {
        let (left, steps) = (self.way_left(), self.steps_ahead[0] as f64);
        let mean_pace = self.work() as f64 / ((1.0 - left) * steps + 1.0);
        (self.pace / (mean_pace + 1.0)).max(1.0).powf(2.0 * left.powi(4))
    }

    /// Goes on for about `work`, holding at most `bytes`.
    pub fn step(&mut self, work: Work, bytes: usize) -> Attempt {
        let until = self.work() + work;
        while self.work() < until {
            let last = self.checkpoints.last();
            if last.roots.is_empty() {
                return Attempt::Infeasible;
            }
            match &mut self.trace {
                None if last.pass == self.goal => {
                    self.optimum = Some(last.roots[0].edge.weight.into());
                    self.trace = Some(Trace::new(
                        &self.plan,
                        &last.roots[0],
                        std::mem::take(&mut self.preferred),
                    ));
                    self.checkpoints.pop();
                }
                Some(trace) if last.pass + 1 == self.goal => {
                    let visited = trace.undo(
                        &self.plan,
                        self.plan.passes[last.pass].clone(),
                        &last.nodes(),
                        &last.roots,
                    );
                    self.diagram.count(OPERATIONS_PER_TRACED_STATE * visited);
                    self.goal -= 1;
                    if self.goal == 0 {
                        return Attempt::Solved(std::mem::take(&mut trace.values));
                    }
                    self.checkpoints.pop();
                }
                _ => {
                    if !self.advance(until - self.work(), bytes) {
                        return Attempt::TooLarge;
                    }
                }
            }
        }
        Attempt::Unfinished
    }

    /// Works on the pass after the last checkpoint; false if memory does not allow it.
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
        let work = work.max((self.work_on_pass() / 4).min(LONGEST_TURN));
        self.diagram.allow(work, bytes.saturating_sub(self.checkpoints.bytes() + 2 * last.bytes()));
        if self.pass_began.is_none() {
            self.pass_began = Some(self.work());
            self.diagram.load(&last.nodes());
            self.memo.reset(self.diagram.len());
        }
        if self.diagram.is_full() {
            return false;
        }
        let steps = self.plan.passes[last.pass].clone();
        let mut pass =
            Pass { plan: &self.plan, steps, diagram: &mut self.diagram, memo: &mut self.memo };
        if let Some(mut roots) = pass.run(&last.roots) {
            let nodes = self.diagram.extract(roots.iter_mut().map(|root| &mut root.edge));
            self.end_pass(Checkpoint::new(last.pass + 1, nodes, roots));
        }
        true
    }

    fn end_pass(&mut self, next: Checkpoint) {
        self.diagram.count(OPERATIONS_PER_PASS);
        let latest = self.work_on_pass() as f64 / self.plan.passes[next.pass - 1].len() as f64;
        (self.pace, self.pass_began) = (latest.max(0.5 * (self.pace + latest)), None);
        self.checkpoints.push(next);
    }
}

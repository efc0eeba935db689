//! One sweep in one order: forward to the optimum, then back for an assignment.

use super::Attempt;
use super::diagram::{Diagram, Edge, Node};
use super::pass::{Memo, Pass, Root};
use super::plan::Plan;
use super::trace::Trace;
use crate::budget::Work;
use crate::model::{Cost, Model};

/// Bounds how late a sweep hears that it must stop.
const LONGEST_TURN: Work = 20_000_000;

/// The diagram before a pass.
struct Checkpoint {
    pass: usize,
    nodes: Vec<Node>,
    roots: Vec<Root>,
}

impl Checkpoint {
    fn bytes(&self) -> usize {
        let root =
            size_of::<Root>() + 32 + self.roots.first().map_or(0, |root| 4 * root.room.len());
        size_of::<Self>() + self.nodes.len() * size_of::<Node>() + self.roots.len() * root
    }
}

pub(crate) struct Sweep {
    plan: Plan,
    diagram: Diagram,
    memo: Memo,
    /// By pass. The last one is what the diagram holds; the others may be thinned to save memory.
    checkpoints: Vec<Checkpoint>,
    checkpoint_bytes: usize,
    loaded: bool,
    /// The passes from this one on are traced already.
    goal: usize,
    preferred: Vec<bool>,
    trace: Option<Trace>,
    optimum: Option<Cost>,
    /// The work done when the current pass began, and the recent work per step before it.
    pace: (Work, f64),
}

impl Sweep {
    pub fn new(model: &Model, plan: Plan, preferred: Vec<bool>) -> Self {
        let room = model.limits.iter().map(|limit| limit.at_most as u32).collect();
        let mut diagram = Diagram::new();
        let start = Checkpoint {
            pass: 0,
            nodes: diagram.extract([].iter_mut()),
            roots: vec![Root { room, edge: Edge::FREE }],
        };
        Self {
            goal: plan.passes.len(),
            plan,
            diagram,
            memo: Memo::default(),
            checkpoint_bytes: start.bytes(),
            checkpoints: vec![start],
            loaded: false,
            preferred,
            trace: None,
            optimum: None,
            pace: (0, 0.0),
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
        self.plan.bytes() + self.checkpoint_bytes + self.diagram.bytes()
    }

    /// The fraction of the way forward that is still to go.
    pub fn way_left(&self) -> f64 {
        let done = self.checkpoints.last().map_or(0, |last| last.pass);
        if self.trace.is_some() { 0.0 } else { 1.0 - done as f64 / self.goal as f64 }
    }

    /// The work still to come, if the diagram stays as large as it is now.
    pub fn outlook(&self) -> f64 {
        let Some(steps) = self.checkpoints.last().and_then(|last| self.plan.passes.get(last.pass))
        else {
            return 0.0;
        };
        let current = (self.work() - self.pace.0) as f64 / steps.len() as f64;
        let left = if self.trace.is_some() { 0 } else { self.plan.order.len() - steps.start };
        self.pace.1.max(current) * left as f64
    }

    /// Goes on for about `work`, holding at most `bytes`.
    pub fn step(&mut self, work: Work, bytes: usize) -> Attempt {
        let until = self.work() + work;
        while self.work() < until {
            let last = self.checkpoints.last().expect("the first checkpoint stays to the end");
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
                    self.pop();
                }
                Some(trace) if last.pass + 1 == self.goal => {
                    let visited = trace.undo(
                        &self.plan,
                        self.plan.passes[last.pass].clone(),
                        &last.nodes,
                        &last.roots,
                    );
                    self.diagram.count(3 * visited);
                    self.goal -= 1;
                    if self.goal == 0 {
                        return Attempt::Solved(std::mem::take(&mut trace.values));
                    }
                    self.pop();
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

    fn pop(&mut self) {
        self.checkpoint_bytes -= self.checkpoints.pop().map_or(0, |dropped| dropped.bytes());
        self.loaded = false;
    }

    /// Works on the pass after the last checkpoint; false if memory does not allow it.
    fn advance(&mut self, work: Work, bytes: usize) -> bool {
        while self.checkpoint_bytes > bytes / 2 && self.checkpoints.len() > 2 {
            self.thin();
        }
        let last = self.checkpoints.last().expect("the first checkpoint stays to the end");
        // Resuming redoes whatever the lossy memos forgot, so a long pass gets longer turns.
        let work = work.max(((self.work() - self.pace.0) / 4).min(LONGEST_TURN));
        self.diagram.allow(
            work,
            bytes.saturating_sub(self.checkpoint_bytes + 2 * last.bytes() + self.plan.bytes()),
        );
        if !std::mem::replace(&mut self.loaded, true) {
            self.diagram.load(&last.nodes);
            self.memo.reset(last.nodes.len());
            self.pace.0 = self.work();
        }
        if self.diagram.is_full() {
            return false;
        }
        let steps = self.plan.passes[last.pass].clone();
        let mut pass = Pass {
            plan: &self.plan,
            steps: steps.clone(),
            diagram: &mut self.diagram,
            memo: &mut self.memo,
        };
        if let Some(mut roots) = pass.run(&last.roots) {
            let nodes = self.diagram.extract(roots.iter_mut().map(|root| &mut root.edge));
            self.diagram.count(8);
            if crate::tune("V", 0) == 2 {
                eprintln!(
                    "pass {} steps {} nodes {} made {} roots {} ops {}",
                    last.pass,
                    steps.len(),
                    nodes.len(),
                    self.diagram.len(),
                    roots.len(),
                    (self.work() - self.pace.0) / 24
                );
            }
            let next = Checkpoint { pass: last.pass + 1, nodes, roots };
            self.checkpoint_bytes += next.bytes();
            self.checkpoints.push(next);
            self.loaded = false;
            let latest = (self.work() - self.pace.0) as f64 / steps.len() as f64;
            self.pace = (self.work(), latest.max(0.5 * (self.pace.1 + latest)));
        }
        true
    }

    /// Drops the half of the inner checkpoints that are the nearest to their neighbors.
    fn thin(&mut self) {
        let gap = |k: usize| self.checkpoints[k + 1].pass - self.checkpoints[k - 1].pass;
        let inner = 1..self.checkpoints.len() - 1;
        let narrowest = inner.clone().map(gap).min().unwrap_or(0);
        let mut keep = vec![true; self.checkpoints.len()];
        for k in inner {
            keep[k] = !keep[k - 1] || gap(k) >= 2 * narrowest;
        }
        let mut keep = keep.into_iter();
        self.checkpoints.retain(|_| keep.next() == Some(true));
        self.checkpoint_bytes = self.checkpoints.iter().map(Checkpoint::bytes).sum();
    }
}

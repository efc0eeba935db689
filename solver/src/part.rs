//! A piece that a quick try did not solve, with the three methods that work on it side by side.

use crate::POISONED;
use crate::bound::Bounder;
use crate::budget::{Budget, Work};
use crate::model::{Cost, Solution};
use crate::presolve::Piece;
use crate::search::{Memory, Search, Searcher};
use crate::sweep::{Attempt, Prover};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Mutex, OnceLock};

/// How long the prover or the bounder runs before the schedule is looked at again.
const TURN: Work = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Prove,
    Search,
    Bound,
}

/// How a turn went.
#[derive(Default)]
pub(crate) struct Turn {
    pub work: Work,
    /// What the method holds now.
    pub bytes: usize,
    /// The work that it expects to need yet.
    pub outlook: f64,
    /// The cost less the bound, after a turn of the bounder.
    pub gap: Cost,
    /// It can do no more.
    pub finished: bool,
}

pub(crate) struct Part {
    pub piece: Piece,
    /// The caller's assignment, if it is valid here.
    start: Option<Solution>,
    prover: Mutex<Option<Prover>>,
    bounder: Mutex<Option<Bounder>>,
    search: Search,
    bound: AtomicI64,
    /// The prover's last word: a best assignment, or that there is none.
    proof: OnceLock<Option<Solution>>,
}

impl Part {
    pub fn new(piece: Piece, prover: Option<Prover>, start: Vec<bool>, memory: Memory) -> Self {
        Self {
            start: piece
                .model
                .evaluate(&start)
                .map(|cost| Solution { values: start.clone(), cost }),
            bound: AtomicI64::new(prover.as_ref().map_or(0, Prover::bound)),
            prover: Mutex::new(prover),
            bounder: Mutex::new(None),
            search: Search::new(piece.model.clone(), start, memory),
            proof: OnceLock::new(),
            piece,
        }
    }

    pub fn bound(&self) -> Cost {
        self.bound.load(Ordering::Relaxed)
    }

    pub fn cost(&self) -> Option<Cost> {
        match self.proof.get() {
            Some(proof) => proof.as_ref().map(|best| best.cost),
            None => self.search.cost().or(self.start.as_ref().map(|start| start.cost)),
        }
    }

    pub fn best(&self) -> Option<Solution> {
        self.proof
            .get()
            .cloned()
            .unwrap_or_else(|| self.search.best().or_else(|| self.start.clone()))
    }

    pub fn is_infeasible(&self) -> bool {
        matches!(self.proof.get(), Some(None))
    }

    pub fn is_closed(&self) -> bool {
        self.is_infeasible() || self.cost() == Some(self.bound())
    }

    /// Gives one method a turn, in which it may hold `bytes`.
    pub fn turn(
        &self,
        role: Role,
        bytes: usize,
        searcher: &mut Searcher,
        budget: &Budget,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Turn {
        match role {
            Role::Prove => self.prove(bytes, budget),
            Role::Bound => self.tighten(bytes, go_on),
            Role::Search => {
                let work = self.search.step(searcher, budget, &mut || go_on() && !self.is_closed());
                Turn { work, ..Turn::default() }
            }
        }
    }

    /// Frees what a method holds, for good.
    pub fn retire(&self, role: Role) {
        match role {
            Role::Prove => *self.prover.lock().expect(POISONED) = None,
            Role::Bound => *self.bounder.lock().expect(POISONED) = None,
            Role::Search => {}
        }
    }

    fn prove(&self, bytes: usize, budget: &Budget) -> Turn {
        let mut prover = self.prover.lock().expect(POISONED);
        let prover = prover.get_or_insert_with(|| Prover::of_piece(&self.piece));
        let before = prover.work();
        let attempt = prover.step(TURN, bytes, budget);
        let (finished, cost) = (!matches!(attempt, Attempt::Unfinished), prover.bound());
        self.bound.fetch_max(cost, Ordering::Relaxed);
        match attempt {
            Attempt::Solved(values) => _ = self.proof.set(Some(Solution { values, cost })),
            Attempt::Infeasible => _ = self.proof.set(None),
            Attempt::Unfinished | Attempt::TooLarge => {}
        }
        Turn {
            work: prover.work() - before,
            bytes: prover.bytes(),
            outlook: prover.outlook() * prover.growth(),
            finished,
            ..Turn::default()
        }
    }

    fn tighten(&self, bytes: usize, go_on: &mut dyn FnMut() -> bool) -> Turn {
        let mut bounder = self.bounder.lock().expect(POISONED);
        let bounder = bounder.get_or_insert_with(|| Bounder::new(self.piece.model.clone()));
        let before = bounder.work();
        let finished = bounder.step(TURN, bytes, go_on).is_none();
        self.bound.fetch_max(bounder.bound(), Ordering::Relaxed);
        let gap = self.cost().map_or(Cost::MAX, |cost| cost - self.bound());
        Turn { work: bounder.work() - before, bytes: bounder.bytes(), outlook: 0.0, gap, finished }
    }
}

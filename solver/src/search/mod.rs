//! Good assignments at any size: one window at a time is cut out, searched and grafted back.

mod anneal;
mod atlas;
mod beam;
mod closure;
mod draw;
mod incumbent;
mod roster;
mod sizing;
mod states;
mod tours;
mod walk;
mod weighting;
mod window;

use crate::POISONED;
use crate::budget::{Budget, Work};
use crate::model::{Cost, Model, Solution};
use crate::sweep::{Attempt, Prover};
use atlas::Atlas;
use fastrand::Rng;
use incumbent::Incumbent;
use std::sync::{Arc, Mutex, OnceLock, RwLock};
use tours::{Method, Tours, Visited};
use walk::{POLL_INTERVAL, Walk};
use weighting::Weighting;
use window::{Cutter, Window};

/// The work of cutting and grafting a window, per unit of [`Model::size`].
const WINDOW_WORK_PER_SIZE: Work = 20;
/// An exact window may take this many times its effort. Most take far less.
const EXACT_PATIENCE: Work = 4;

/// The bytes that a search may hold beyond its own copy of the piece.
#[derive(Clone, Copy)]
pub(crate) struct Memory {
    /// For the window that a thread is working on.
    pub window: usize,
    /// For all walks that are under way.
    pub walks: usize,
}

/// What each thread brings to a search.
pub(crate) struct Searcher {
    rng: Rng,
    cutter: Cutter,
    /// Where in a tour it works, from 0 to 1. Threads on neighboring windows would spoil each other's gains.
    place: f64,
}

impl Searcher {
    /// For one of so many threads.
    pub fn new(seed: u64, thread: usize, threads: usize) -> Self {
        Self {
            rng: Rng::with_seed(seed ^ (thread as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)),
            cutter: Cutter::default(),
            place: thread as f64 / (threads - 1).max(1) as f64,
        }
    }
}

/// The search on one piece. Any number of threads may step it at once.
pub(crate) struct Search {
    model: Arc<Model>,
    memory: Memory,
    /// Where the hunt for a first valid assignment stands, and its work so far.
    draft: Mutex<(Vec<bool>, Work)>,
    found: OnceLock<Found>,
}

struct Found {
    incumbent: RwLock<Incumbent>,
    atlas: Atlas,
    tours: Mutex<Tours>,
}

impl Search {
    /// Starts from an assignment that need not be valid.
    pub fn new(model: Arc<Model>, start: Vec<bool>, memory: Memory) -> Self {
        Self { model, memory, draft: Mutex::new((start, 0)), found: OnceLock::new() }
    }

    /// The best assignment that the search has worked with.
    pub fn best(&self) -> Option<Solution> {
        self.found.get().map(|found| found.incumbent.read().expect(POISONED).best.clone())
    }

    pub fn cost(&self) -> Option<Cost> {
        self.found.get().map(|found| found.incumbent.read().expect(POISONED).best.cost)
    }

    /// Searches one window, or less if `go_on` turns false. Returns the work done.
    pub fn step(
        &self,
        searcher: &mut Searcher,
        budget: &Budget,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Work {
        match self.found.get() {
            Some(found) => found.visit(searcher, budget, go_on),
            None => self.seek_first(&mut searcher.rng, go_on),
        }
    }

    fn seek_first(&self, rng: &mut Rng, go_on: &mut dyn FnMut() -> bool) -> Work {
        let mut draft = self.draft.lock().expect(POISONED);
        if self.found.get().is_some() {
            return 0;
        }
        let mut work = WINDOW_WORK_PER_SIZE * self.model.size();
        let mut cost = self.model.evaluate(&draft.0);
        if cost.is_none() {
            let mut weighting = Weighting::greedy(self.model.clone(), std::mem::take(&mut draft.0));
            // Weights start afresh each turn, so turns grow.
            let until = weighting.work + (work + draft.1 / 2).min(1 << 27);
            while cost.is_none() && weighting.work < until && go_on() {
                cost = weighting.seek(Cost::MAX, weighting.work + POLL_INTERVAL, rng);
            }
            work += weighting.work;
            *draft = (weighting.values, draft.1 + work);
        }
        if let Some(cost) = cost {
            let incumbent = Incumbent::new(
                self.model.clone(),
                Solution { values: std::mem::take(&mut draft.0), cost },
            );
            let atlas = Atlas::new(&self.model);
            let tours = Mutex::new(Tours::new(&self.model, &atlas, self.memory));
            self.found.get_or_init(|| Found { incumbent: RwLock::new(incumbent), atlas, tours });
        }
        work
    }
}

impl Found {
    fn visit(
        &self,
        searcher: &mut Searcher,
        budget: &Budget,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Work {
        let rng = &mut searcher.rng;
        let (visit, walk) =
            self.tours.lock().expect(POISONED).next(&self.atlas, searcher.place, rng);
        let mut result = Visited::default();
        let mut graft = |window: &Window, values: &[bool], rng: &mut Rng| {
            result.gain +=
                self.incumbent.write().expect(POISONED).graft(window.proposal(values), rng);
        };
        let mut cut = || {
            let choices = self.atlas.within(&visit.area);
            let incumbent = self.incumbent.read().expect(POISONED);
            let window = searcher.cutter.cut(&incumbent, choices);
            result.work += 2000 + WINDOW_WORK_PER_SIZE * window.model.size();
            let effort = (visit.effort * window.choices.len() as f64) as Work;
            (!window.choices.is_empty()).then_some((window, effort))
        };
        if let Method::Walk { afresh } = visit.method {
            if let Some(mut walk) =
                walk.or_else(|| cut().map(|(window, life)| Walk::new(window, life, afresh, rng)))
            {
                result.work += walk.leg(rng, &mut graft, go_on);
                result.walk = Some(walk).filter(|walk| !walk.is_over());
            }
        } else if let Some((window, effort)) = cut() {
            let (model, work) = (&window.model, &mut result.work);
            let values = match visit.method {
                Method::Beam => {
                    beam::solve(model, visit.area.direction, visit.effort as Work, rng, work, go_on)
                }
                Method::Annealing => {
                    Some(anneal::solve(model, &window.values, effort, rng, work, go_on))
                }
                _ => solve_exactly(
                    model,
                    EXACT_PATIENCE * (effort + *work),
                    visit.bytes,
                    budget,
                    work,
                    go_on,
                ),
            };
            result.finished = Some(values.is_some());
            values.into_iter().for_each(|values| graft(&window, &values, rng));
        }
        let work = result.work;
        self.tours.lock().expect(POISONED).record(visit, result);
        work
    }
}

/// A best assignment of a window, if that takes no more than `allowed`.
fn solve_exactly(
    model: &Arc<Model>,
    allowed: Work,
    bytes: usize,
    budget: &Budget,
    work: &mut Work,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<Vec<bool>> {
    let (mut prover, mut attempt) = (Prover::new(model.clone()), Attempt::Unfinished);
    while matches!(attempt, Attempt::Unfinished)
        && prover.work().max(prover.outlook() as Work) < allowed
        && go_on()
    {
        attempt = prover.step(POLL_INTERVAL, bytes, budget);
    }
    *work += prover.work();
    if let Attempt::Solved(values) = attempt { Some(values) } else { None }
}

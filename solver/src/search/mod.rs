//! Good assignments at any size: one window at a time is cut out, searched and grafted back.

mod anneal;
mod beam;
mod incumbent;
mod roster;
mod tours;
mod weighting;
mod window;

use crate::budget::{Budget, Work};
use crate::model::{Cost, Model, Solution};
use crate::sweep::{Attempt, Prover};
use fastrand::Rng;
use incumbent::Incumbent;
use std::sync::{Arc, Mutex, OnceLock, RwLock};
use tours::{Method, Tours, Visit};
use weighting::Weighting;
use window::{Atlas, Cutter, Window};

/// The work of cutting and grafting a window, per unit of [`Model::size`].
const WINDOW_WORK_PER_SIZE: Work = 20;
/// The most work between two polls of the caller.
const POLL_INTERVAL: Work = 500_000;
/// How often weighting offers its current assignment, valid or not, during one visit.
const GRAFTS_PER_VISIT: Work = 8;
/// What an exact window may hold.
pub(crate) const WINDOW_BYTES: usize = 16 << 20;
const POISONED: &str = "no other thread has panicked";

/// What each thread brings to a search.
pub(crate) struct Searcher {
    rng: Rng,
    cutter: Cutter,
}

impl Searcher {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), cutter: Cutter::default() }
    }
}

/// The search on one piece. Any number of threads may step it at once.
pub(crate) struct Search {
    model: Arc<Model>,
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
    pub fn new(model: Arc<Model>, start: Vec<bool>) -> Self {
        Self { model, draft: Mutex::new((start, 0)), found: OnceLock::new() }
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
            let mut weighting = Weighting::new(&self.model, std::mem::take(&mut draft.0));
            weighting.mend_greedily();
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
            let tours = Mutex::new(Tours::new(&self.model, &atlas, |choice| {
                incumbent.clauses_of(choice).len()
            }));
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
        let visit = self.tours.lock().expect(POISONED).next(&self.atlas.extent, rng);
        let mut choices = self.atlas.within(&visit.area);
        let window = {
            let incumbent = self.incumbent.read().expect(POISONED);
            choices.retain(|&choice| visit.frees(incumbent.clauses_of(choice).len()));
            searcher.cutter.cut(&incumbent, choices)
        };
        let mut work = 2000 + WINDOW_WORK_PER_SIZE * window.model.size();
        let mut gain = 0;
        let mut graft = |values: &[bool]| {
            gain += self.incumbent.write().expect(POISONED).graft(window.proposal(values));
        };
        let mut finished = None;
        let effort = (visit.effort * window.choices.len() as f64) as Work;
        match visit.method {
            _ if window.choices.is_empty() => {}
            Method::Beam => {
                let breadth = (visit.effort as Work / beam::WORK_PER_STATE) as usize;
                if let Some(values) =
                    beam::solve(&window.model, visit.direction, breadth, rng, &mut work, go_on)
                {
                    graft(&values);
                }
            }
            Method::Exact => {
                let mut prover = Prover::new(window.model.clone());
                let mut attempt = Attempt::Unfinished;
                let allowed = 4 * effort + 5 * work;
                while matches!(attempt, Attempt::Unfinished)
                    && prover.work() < allowed
                    && prover.outlook() < allowed as f64
                    && go_on()
                {
                    attempt = prover.step(POLL_INTERVAL, WINDOW_BYTES, budget);
                }
                work += prover.work();
                finished = Some(matches!(attempt, Attempt::Solved(_)));
                if let Attempt::Solved(values) = attempt {
                    graft(&values);
                }
            }
            Method::Weighting => work += weigh(&window, visit.kick, effort, rng, &mut graft, go_on),
            Method::Annealing => {
                graft(&anneal::solve(&window.model, &window.values, effort, rng, &mut work, go_on))
            }
        }
        if crate::tune("V", 0) == 4 && gain > 0 {
            eprintln!(
                "{:.2} {:?} {} {:?} effort {:.0} gain {gain} work {}k",
                budget.stopwatch.elapsed().as_secs_f64(),
                visit.method,
                visit.tour,
                visit.area,
                visit.effort,
                work / 1000
            );
        }
        self.tours.lock().expect(POISONED).record(&visit, gain, work, finished);
        work
    }
}

/// Runs clause weighting on a window, and offers each better assignment and some on the way.
fn weigh(
    window: &Window,
    kick: bool,
    effort: Work,
    rng: &mut Rng,
    graft: &mut dyn FnMut(&[bool]),
    go_on: &mut dyn FnMut() -> bool,
) -> Work {
    let mut weighting = Weighting::new(
        &window.model,
        if kick { window.displaced(rng) } else { window.values.clone() },
    );
    weighting.mend_greedily();
    let (mut target, setup) =
        (window.model.cost_of(&weighting.values) + crate::tune("SL", 0), weighting.work);
    let grafts = crate::tune("G", 8) as u64;
    for leg in 1..=grafts {
        let until = setup + effort * leg / grafts;
        let mut unoffered = None;
        while weighting.work < until && go_on() {
            if let Some(cost) =
                weighting.seek(target, until.min(weighting.work + POLL_INTERVAL), rng)
            {
                (target, unoffered) = (cost, Some(weighting.values.clone()));
            }
        }
        unoffered.iter().chain([&weighting.values]).for_each(|values| graft(values));
    }
    weighting.work + grafts * window.model.size()
}

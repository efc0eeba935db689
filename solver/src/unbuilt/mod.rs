//! Solves a problem whose whole model is never built: a search and a bound take turns on its windows.

mod bound;
mod tiles;

use crate::budget::{Budget, Stop};
use crate::lns::UnbuiltSearch;
use crate::model::{Cost, Model, ModelSize};
use crate::schedule::Scheduler;
use crate::threads::take_turns;
use crate::{POISONED, SETTINGS};
use bound::TileBound;
use std::ops::Range;
use std::sync::{Mutex, RwLock};

/// A problem on a grid, with a valid layout, that can state the model of any rectangle.
pub trait Unbuilt: Clone + Send + Sync {
    /// Says what a model's choices stand for.
    type Key: Send;

    /// The grid's rows and columns, and about how large its whole model would be.
    fn size(&self) -> ([usize; 2], ModelSize);

    /// Rectangles with more cells than this between them do not affect each other.
    fn influence(&self) -> Option<usize>;

    /// A layout's cost less its assignment's in the whole model. It is `None`, and no bound is
    /// sought, unless a rectangle's model is just the whole one but within the influence of its edges.
    fn offset(&self) -> Option<Cost>;

    /// The layout costs no more.
    fn cost(&self) -> Cost;

    /// The model of some rows and columns with the rest held fixed, and the layout's values in it.
    /// `None` if the budget ran out.
    fn encode(&self, area: [Range<usize>; 2]) -> Option<(Model, Vec<bool>, Self::Key)>;

    /// Writes values that save `gain` into the layout.
    fn decode(&mut self, key: &Self::Key, values: &[bool], gain: Cost);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Search,
    Bound,
}

/// Improves the problem's layout and a `bound` on its cost until they meet, the budget ends, or a
/// run with no limit stalls. `on_progress` gets both on the calling thread, a few times a second.
pub fn improve<P: Unbuilt>(
    problem: &mut P,
    bound: Cost,
    budget: &Budget,
    on_progress: &mut dyn FnMut(&P, Cost),
) -> (Cost, Stop) {
    let threads = if problem.influence().is_some() { budget.threads.max(1) } else { 1 };
    let budget = &Budget { threads, ..budget.clone() };
    let shared = RwLock::new((problem, Default::default()));
    let read = || shared.read().expect(POISONED);
    let Some((search, sample)) = UnbuiltSearch::new(&shared, budget) else {
        return (bound, budget.exhausted().unwrap_or(Stop::MemoryLimit));
    };
    let tiles = TileBound::new(&*read().0, &sample, budget);
    let bound = || tiles.as_ref().and_then(TileBound::bound).map_or(bound, |own| own.max(bound));
    let is_proved = || read().0.cost() <= bound();
    // With the work at the last gain.
    let plan = Mutex::new((Scheduler::new([(Task::Search, 0.0), (Task::Bound, 0.0)]), 0));
    let is_endless = budget.time_limit.is_none() && budget.work_limit.is_none();
    take_turns(budget, &mut || on_progress(read().0, bound()), &|searcher, crew| {
        let next = plan.lock().expect(POISONED).0.next(|_| true);
        let tiles = tiles.as_ref().filter(|_| next == Some(Task::Bound as usize));
        let visit = tiles.and_then(|own| Some((Task::Bound, own.step(crew.go_on)?, own.share())));
        let (task, tally, share) =
            visit.unwrap_or_else(|| (Task::Search, search.step(searcher, crew.go_on), 1.0));
        let (tasks, last_gain) = &mut *plan.lock().expect(POISONED);
        tasks.charge(task as usize, tally.work, share);
        if tally.gain > 0 {
            *last_gain = tasks.work;
        }
        let is_stale = (tasks.work - *last_gain) as f64 >= SETTINGS.stale_passes * search.pass_work;
        !(is_proved() || is_endless && is_stale)
    });
    (bound(), if is_proved() { Stop::Proved } else { budget.exhausted().unwrap_or(Stop::Stalled) })
}

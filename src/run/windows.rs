//! Improves a layout by solving windows of it again, each against the rest.

use super::{Encoding, Job, Window};
use gridwright_solver::{self as solver, Budget, Cost, Hints, Model, Solution};
use std::thread;

/// Solves windows that lie beyond each other's [influence](Job::influence), a thread for each.
/// Returns the layout, and at least how much cheaper it became.
pub(crate) fn improve_windows<J: Job>(
    job: &J,
    windows: &[Window],
    mut layout: J::Layout,
    budget: &Budget,
) -> (J::Layout, Cost) {
    let share = &Budget {
        threads: (budget.threads / windows.len()).max(1),
        memory_limit: budget.memory_limit / windows.len(),
        ..budget.clone()
    };
    let encodings = windows.iter().map_while(|at| job.encode(at, Some(&layout), budget).ok());
    let (keys, tasks): (Vec<_>, Vec<_>) = encodings
        .map(|Encoding { model, start, key, .. }| (key, move || solve_again(model, start, share)))
        .unzip();
    let mut gain = 0;
    for (key, result) in keys.iter().zip(side_by_side(tasks)) {
        if let Some((best, saved)) = result.flatten() {
            layout = job.decode(key, &best.values, Some(layout));
            gain += saved;
        }
    }
    (layout, gain)
}

/// An assignment that is no dearer than `start`, and what it saves. Ties count, because they move
/// the layout on, so that later windows see something new.
fn solve_again(
    model: Model,
    start: Option<Vec<bool>>,
    budget: &Budget,
) -> Option<(Solution, Cost)> {
    let before = start.as_ref().and_then(|start| model.evaluate(start));
    let before = before.expect("a valid layout meets the model of each window");
    let best = solver::solve(model, Hints { start, bound: None }, budget, &mut |_| {}).best?;
    let saved = before - best.cost;
    (saved >= 0).then_some((best, saved))
}

/// Runs the last task here and each other on a thread of its own, if the system will start one.
fn side_by_side<T: Send>(mut tasks: Vec<impl FnOnce() -> T + Send>) -> Vec<Option<T>> {
    let own = tasks.pop();
    thread::scope(|scope| {
        let spawn = |task| thread::Builder::new().spawn_scoped(scope, task).ok();
        let threads: Vec<_> = tasks.into_iter().map(spawn).collect();
        let own = own.map(|task| task());
        let others =
            threads.into_iter().map(|thread| Some(thread?.join().expect("no solve panics")));
        others.chain([own]).collect()
    })
}

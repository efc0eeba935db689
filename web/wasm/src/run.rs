//! One run: it reports each gain, and never ends worse than a layout that the page already holds.

use crate::job::Answer;
use crate::outcome::Outcome;
use crate::task::Task;
use gridwright::{Error, Status, Stop, StopHandle};
use std::time::Duration;

/// The least time between two snapshots, per cell. Building one takes a fifth of that or less.
const PAUSE_PER_CELL: Duration = Duration::from_micros(1);

pub fn solve(
    task: &Task,
    held: Option<&str>,
    limit: Option<Duration>,
    mut on_progress: impl FnMut(&Outcome),
) -> Result<Outcome, Error> {
    let stop = StopHandle::new();
    let options = task.options().time_limit(limit).stop_handle(stop.clone()).started();
    let problem = task.problem()?;
    let held = held.map(|layout| problem.adopt(layout)).transpose()?;
    if let Some(held) = &held {
        on_progress(&Outcome::of(held));
    }
    let pause = PAUSE_PER_CELL * task.drawing.cells.len() as u32;
    let (mut reported, mut due) = (None, Duration::ZERO);
    let last = problem.solve(&options, &mut |step| {
        if reported != Some(step.score) && step.elapsed >= due {
            (reported, due) = (Some(step.score), step.elapsed + pause);
            let answer = better_of(held.as_ref(), (step.answer)());
            if held.is_some() && answer.report().status == Status::Optimal {
                stop.stop();
            }
            on_progress(&Outcome::of(&answer));
        }
    });
    Ok(Outcome::of(&better_of(held.as_ref(), last)))
}

/// The better layout, under the run's bound. A tie keeps the held one.
fn better_of(held: Option<&Answer>, found: Answer) -> Answer {
    let Some(held) = held.filter(|held| !found.beats(held.report().objective)) else {
        return found;
    };
    let (mut kept, objective) = (held.clone(), held.report().objective);
    let report = kept.report_mut();
    *report = found.report().clone();
    report.objective = objective;
    if report.bound == objective {
        (report.status, report.stop) = (Status::Optimal, Stop::Proved);
    } else {
        report.status = Status::Feasible;
    }
    kept
}

//! Takes a farm through its ranked goals, one model at a time.
//!
//! A later goal is solved as a weighted sum, in which the earlier goals weigh more. Whatever the
//! weights, a bound on that sum, less the earlier goals' proved values, bounds the later goal: this is
//! Lagrangian relaxation. If the sum's optimum trades an earlier goal away, the weights grow.

use super::anneal::{Annealing, descend};
use super::bound::Counting;
use super::field::Field;
use super::first::{OpenRectangle, paved};
use super::goals::{
    BY_HAND, CRAFTED, CROPS, Costs, DISTANCE, GOALS, ITEMS, LAST_DISTANCE, MOVED, ONLY_CROPS,
    is_active, weighed,
};
use super::layout::Layout;
use super::model::{Cut, Terms};
use super::round::Round;
use super::tidy::{Scored, Tally};
use super::{Answer, answer};
use crate::run::{Bound, Ending, Goal, Job, Run, first_budget, working_budget};
use crate::{Grid, Options, Progress};
use gridwright_solver::{Budget, Cost, Stop, Stopwatch};
use std::time::Duration;

/// The share of a plain run's time that its crops may take.
const CROPS_SHARE: f64 = 0.97;
/// The share of a guided run's time after which only annealing goes on.
const MODELS_SHARE: f64 = 0.85;
/// The later goals of a plain run get this much work per cell, within this range, and a part of
/// what the crops took.
const PLAIN_WORK_PER_CELL: u64 = 4_000;
const PLAIN_WORK: [u64; 2] = [2_000_000, 10_000_000];
const PLAIN_PART: u64 = 16;
/// A turn is not begun with less work per cell, or on a whole model with less per literal.
const LEAST_WORK_PER_CELL: u64 = 200;
const LEAST_WORK_PER_LITERAL: u64 = 100;
/// The first turn of a guided run, and by how much each is longer than the last.
const FIRST_TURN: u64 = 4_000_000;
const GROWTH: u64 = 3;
/// Once the crops are proved, a guided run ends after turns this long that gained nothing.
const PATIENCE: u64 = 2_500_000_000;
const REPORT_EVERY: Duration = Duration::from_millis(250);

pub(super) type Callback<'a> = &'a mut dyn FnMut(&Progress<'_, Answer>);

/// What is known of a farm before any search.
pub(super) struct Farm<'a> {
    field: &'a Field<'a>,
    counting: Counting<'a>,
    rectangle: Option<OpenRectangle>,
}

impl<'a> Farm<'a> {
    pub fn new(field: &'a Field<'a>) -> Self {
        Self { field, counting: Counting::new(field), rectangle: OpenRectangle::find(field) }
    }

    pub fn round<'b>(&'b self, terms: Terms<'b>) -> Round<'b> {
        Round { terms, counting: &self.counting, rectangle: self.rectangle.as_ref() }
    }

    pub fn solve(
        &self,
        start: Option<&Grid>,
        options: &Options,
        on_progress: Callback<'_>,
    ) -> Answer {
        let (field, budget) = (self.field, working_budget(options, self.field.extent.area()));
        let round = self.round(Terms::new(field, ONLY_CROPS, &[]));
        let first = Run::start(&round, budget.clone()).layout.expect("a farm has a first layout");
        let first = match first.walkways.is_empty() && field.plot.rules.trellis {
            true => paved(field, &first, &budget),
            false => Tally::new(field, first).settled(),
        };
        let mut ranking = Ranking::new(self, budget, first);
        if !field.plot.movable.is_empty() && !field.plot.rules.trellis {
            ranking.keep(Tally::new(field, Layout::of(field, &field.plot.movable)).scored(), true);
        }
        let former = Some(field.plot.movable.clone()).filter(|items| !items.is_empty());
        for items in former.into_iter().chain(start.map(|grid| field.plot.items_of(grid).0)) {
            let former = Tally::new(field, Layout::of(field, &items)).settled();
            let former = if field.plot.rules.trellis {
                paved(field, &former.layout, &ranking.budget)
            } else {
                former
            };
            ranking.keep(former, true);
        }
        ranking.descend();
        ranking.report(on_progress);
        let stop = if field.plot.is_guided() {
            ranking.guided(on_progress)
        } else {
            ranking.plain(on_progress)
        };
        ranking.descend();
        ranking.answer(&ranking.best, ranking.bound, stop)
    }

    /// The answer for a layout that keeps every rule.
    pub fn adopt(&self, layout: Layout) -> Answer {
        let mut best = Tally::new(self.field, layout).settled();
        if best.costs[CROPS] > -(self.field.plot.living as Cost) {
            // Its items do not earn their worth together, though each does beside the others.
            let mut bare = Layout::empty(self.field);
            bare.walkways = best.layout.walkways;
            best = Tally::new(self.field, bare).settled();
        }
        let ranking = Ranking::new(self, Budget::default(), best);
        ranking.answer(&ranking.best, ranking.bound, Stop::Interrupted)
    }
}

struct Ranking<'a> {
    farm: &'a Farm<'a>,
    budget: Budget,
    best: Scored,
    /// The bound of the first goal.
    bound: Bound,
    /// What models proved of each later goal, for layouts that are best in those before it.
    proved: Costs,
    cuts: Vec<Cut>,
    /// By how much the earlier goals' weights have grown.
    emphasis: Cost,
    last_report: Stopwatch,
}

impl<'a> Ranking<'a> {
    fn new(farm: &'a Farm<'a>, budget: Budget, best: Scored) -> Self {
        let mut bound = farm.round(Terms::complete(farm.field)).cheap_bound();
        bound.cost = bound.cost.min(0);
        let last_report = Stopwatch::start();
        Self {
            farm,
            budget,
            best,
            bound,
            proved: [0; GOALS],
            cuts: Vec::new(),
            emphasis: 1,
            last_report,
        }
    }

    /// The crops get nearly all the time, and the later goals one short turn each.
    fn plain(&mut self, on_progress: Callback<'_>) -> Stop {
        let field = self.farm.field;
        // Unproved crops leave the rest to annealing, which needs a stock or items that go in rows.
        let can_anneal = field.is_limited() || field.kinds.iter().any(|it| it.pitch().is_some());
        let budget = sooner(self.budget.clone(), if can_anneal { CROPS_SHARE } else { 1.0 });
        let stop = self.model_turn(CROPS, budget, u64::MAX, on_progress);
        let cells = field.extent.area() as u64;
        let spent = self.budget.spent().work() / self.budget.threads as u64;
        let work =
            (PLAIN_WORK[0] + PLAIN_WORK_PER_CELL * cells).min(PLAIN_WORK[1]) + spent / PLAIN_PART;
        if work >= LEAST_WORK_PER_CELL * cells {
            let end = self.budget.spent().work() + work;
            while let Some(goal) = self.open_goal().filter(|&goal| goal > CROPS) {
                let left = end.saturating_sub(self.budget.spent().work());
                if self.model_turn(goal, self.turn(left), left, on_progress).is_some() {
                    break;
                }
            }
            let used = || (0..field.kinds.len()).filter(|&kind| self.best.layout.count(kind) > 0);
            if field.is_limited() || used().any(|kind| field.kinds[kind].pitch().is_some()) {
                let items: u64 = used().map(|kind| self.best.layout.count(kind) as u64).sum();
                self.anneal(
                    (3 * work).min(items.saturating_pow(3).saturating_mul(20_000)),
                    on_progress,
                );
            }
        }
        stop.unwrap_or(Stop::Proved)
    }

    /// Models and annealing take turns that grow longer, until all is proved or nothing gains.
    fn guided(&mut self, on_progress: Callback<'_>) -> Stop {
        let cells = self.farm.field.extent.area() as u64;
        let (mut work, mut idle) = (FIRST_TURN.max(LEAST_WORK_PER_CELL * cells), 0);
        loop {
            let (before, end) = (self.best.costs, self.budget.spent().work().saturating_add(work));
            while let Some(goal) = self.open_goal() {
                let share = if goal == CROPS { self.budget.threads as u64 * GROWTH } else { 1 };
                let left = end.saturating_sub(self.budget.spent().work()).saturating_mul(share);
                // A model proves a distance only on a small plot, where little work does.
                let left =
                    if goal >= DISTANCE { left.min(10 * FIRST_TURN + left / 16) } else { left };
                if self
                    .model_turn(goal, sooner(self.turn(left), MODELS_SHARE), left, on_progress)
                    .is_some()
                {
                    break;
                }
            }
            let items: usize = self.best.layout.counts().iter().sum();
            if self.open_goal().is_none() {
                self.anneal(
                    (items as u64).saturating_pow(3).saturating_mul(20_000).min(50 * FIRST_TURN),
                    on_progress,
                );
                return Stop::Proved;
            }
            self.anneal(self.within_time(work), on_progress);
            idle = if self.best.costs == before { idle + work } else { 0 };
            match self.budget.exhausted() {
                Some(stop) => return stop,
                None if idle >= PATIENCE && self.open_goal() != Some(CROPS) => {
                    return Stop::Stalled;
                }
                None => work = work.saturating_mul(GROWTH),
            }
        }
    }

    /// The budget of a turn with so much work.
    fn turn(&self, work: u64) -> Budget {
        let end = self.budget.spent().work().saturating_add(work);
        let work_limit = Some(self.budget.work_limit.map_or(end, |limit| limit.min(end)));
        Budget { work_limit, seed: self.budget.seed ^ end, ..self.budget.clone() }
    }

    /// No more of a thread's work than there is time for: a heat that is cut short gains nothing.
    fn within_time(&self, work: u64) -> u64 {
        let left = self
            .budget
            .time_limit
            .map(|limit| limit.saturating_sub(self.budget.stopwatch.elapsed()));
        work.min(left.map_or(u64::MAX, |left| (left.as_secs_f64() * 0.7e9) as u64).max(FIRST_TURN))
    }

    /// The bound of each goal for a layout whose crops are proved.
    fn bounds(&self, costs: Costs) -> Costs {
        let mut bounds = self.farm.counting.least(Goal::Most.objective(costs[CROPS]));
        bounds.iter_mut().zip(self.proved).for_each(|(bound, proved)| *bound = proved.max(*bound));
        if self.farm.field.plot.counts_items() {
            // No layout that is best in the earlier goals moves more items than this one.
            let kept = self.farm.field.plot.movable.len() as Cost - costs[MOVED];
            let is_best = (BY_HAND..MOVED).all(|goal| costs[goal] <= bounds[goal]);
            bounds[ITEMS] = bounds[ITEMS].max(bounds[CRAFTED]).max(if is_best { kept } else { 0 });
        }
        bounds[CROPS] = costs[CROPS];
        bounds
    }

    /// The first goal that is not proved.
    fn open_goal(&self) -> Option<usize> {
        if self.best.costs[CROPS] > self.bound.cost {
            return Some(CROPS);
        }
        let bounds = self.bounds(self.best.costs);
        (BY_HAND..GOALS).find(|&goal| self.best.costs[goal] > bounds[goal])
    }

    /// Weights under which a goal counts 1, those after it nothing, and those before it likely
    /// enough to come first.
    fn weights(&self, goal: usize) -> Costs {
        let (mut weights, mut below): (Costs, _) = ([0; GOALS], goal);
        weights[goal] = 1;
        for earlier in (0..goal).rev().filter(|&earlier| is_active(self.farm.field, earlier)) {
            let factor = match below {
                DISTANCE | LAST_DISTANCE => self.best.farthest as Cost * 5 / 4 + 1,
                CRAFTED => 8,
                _ => 4,
            };
            weights[earlier] = weights[below].saturating_mul(factor).saturating_mul(self.emphasis);
            below = earlier;
        }
        weights
    }

    /// Solves a goal's model, as a whole only if `work` is enough for that. It returns the limit
    /// that ended it. With none, another turn may get further, by what this one has taught.
    fn model_turn(
        &mut self,
        goal: usize,
        budget: Budget,
        work: u64,
        on_progress: Callback<'_>,
    ) -> Option<Stop> {
        let (field, weights) = (self.farm.field, self.weights(goal));
        if self.open_goal() != Some(goal) {
            return None;
        }
        let round = self.farm.round(Terms::new(field, weights, &self.cuts));
        if !round.terms.is_in_range() {
            return Some(Stop::Stalled);
        }
        let cost = weighed(self.best.costs, weights);
        let earlier = cost - self.best.costs[goal];
        let bound = match goal {
            // The model may count crops beyond those that are enough.
            CROPS if round.terms.enough != field.plot.seeds => round.cheap_bound(),
            CROPS => self.bound,
            _ => Bound { cost: weighed(self.floor(), weights), theorem: None },
        };
        let layout = Some(self.best.layout.clone());
        let mut run = Run { job: &round, budget, layout, cost: Some(cost), bound };
        let stop = run.improve_within(work / LEAST_WORK_PER_LITERAL, &mut |progress| {
            if goal > CROPS || field.plot.is_guided() {
                return self.report(on_progress);
            }
            let bound = self.bound.raised_to(Goal::Most.cost(progress.bound()));
            let answer = || {
                self.answer(
                    &Tally::new(field, progress.answer()).settled(),
                    bound,
                    Stop::Interrupted,
                )
            };
            on_progress(&Progress::new(
                progress.objective(),
                progress.bound(),
                &self.budget,
                &answer,
            ));
        });
        let (layout, bound) = (run.layout.expect("it was given one"), run.bound.cost);
        if goal == CROPS {
            self.bound = self.bound.raised_to(bound);
        } else {
            self.proved[goal] = self.proved[goal].max(bound - earlier);
        }
        let (cuts, before) = (self.cuts.len(), self.best.costs);
        self.learn(goal, layout, stop == Stop::Proved);
        if stop == Stop::Proved
            && self.cuts.len() == cuts
            && self.best.costs == before
            && self.open_goal() == Some(goal)
        {
            if goal == CROPS {
                return Some(Stop::Stalled);
            }
            self.emphasis = self.emphasis.saturating_mul(4);
        }
        (stop != Stop::Proved).then_some(stop)
    }

    /// No layout costs less in any goal.
    fn floor(&self) -> Costs {
        let crops = self.farm.round(Terms::complete(self.farm.field)).cheap_bound().cost;
        ONLY_CROPS.map(|weight| weight * crops)
    }

    /// Keeps a model's layout if it is better. The rules that an optimal one breaks join the model.
    fn learn(&mut self, goal: usize, layout: Layout, is_optimal: bool) {
        let field = self.farm.field;
        let tally = Tally::new(field, layout.clone());
        if field.walks.is_none() {
            return self.keep(tally.settled(), false);
        }
        let (walls, removable) = (tally.walls(), tally.removable().collect::<Vec<_>>());
        if walls.is_empty() && removable.is_empty() {
            self.keep(Tally::new(field, layout.clone()).scored(), false);
        }
        self.keep(tally.settled(), false);
        if is_optimal && self.open_goal() == Some(goal) {
            let removable = removable.into_iter().filter(|_| walls.is_empty());
            self.cuts.extend(removable.map(|at| Cut::Removable(at, layout.clone())));
            self.cuts.extend(walls.into_iter().map(Cut::Wall));
        }
    }

    fn keep(&mut self, found: Scored, wins_ties: bool) {
        if found.costs < self.best.costs || wins_ties && found.costs == self.best.costs {
            self.best = found;
        }
    }

    fn descend(&mut self) {
        let field = self.farm.field;
        if !field.thirst.is_empty() || !field.plot.movable.is_empty() {
            // It is short, and a replan should not end on a needless move for want of time.
            let budget = &first_budget(&self.budget);
            self.keep(
                Tally::new(field, descend(field, &self.best.layout, budget)).settled(),
                false,
            );
        }
    }

    fn anneal(&mut self, work: u64, on_progress: Callback<'_>) {
        let (field, open) = (self.farm.field, self.open_goal().unwrap_or(GOALS));
        if work == 0 || self.budget.exhausted().is_some() {
            return;
        }
        let (is_settled, seed) = (std::array::from_fn(|goal| goal < open), self.turn(0).seed);
        let annealing =
            Annealing { field, start: &self.best, is_settled, budget: &self.budget, work, seed };
        let mut last_report = self.last_report;
        let layout = annealing.run(&mut || {
            if last_report.elapsed() >= REPORT_EVERY {
                last_report = Stopwatch::start();
                self.report(on_progress);
            }
        });
        self.last_report = last_report;
        self.keep(Tally::new(field, layout).settled(), true);
    }

    fn report(&self, on_progress: Callback<'_>) {
        let [objective, bound] =
            [self.best.costs[CROPS], self.bound.cost].map(|cost| Goal::Most.objective(cost));
        let answer = || self.answer(&self.best, self.bound, Stop::Interrupted);
        on_progress(&Progress::new(Some(objective), bound, &self.budget, &answer));
    }

    fn answer(&self, best: &Scored, bound: Bound, stop: Stop) -> Answer {
        let is_proved = best.costs[CROPS] == bound.cost;
        let stop = if stop == Stop::Proved && !is_proved { Stop::Interrupted } else { stop };
        let ending = Ending { goal: Goal::Most, bound, stop, budget: &self.budget };
        answer::of(self.farm.field, best, is_proved.then(|| self.bounds(best.costs)), ending)
    }
}

/// A budget that ends after a share of its time.
fn sooner(budget: Budget, share: f64) -> Budget {
    let part =
        |limit: Duration| Duration::try_from_secs_f64(limit.as_secs_f64() * share).unwrap_or(limit);
    Budget { time_limit: budget.time_limit.map(part), ..budget }
}

//! A walk: a long run of clause weighting on one window, taken in phases.
//!
//! The walk soon leaves the assignment that it began with, and as a whole it is rarely valid or
//! better. But at any time some patches of it are, and a fusion move after each phase collects them.

use super::random::between;
use super::weighting::Weighting;
use super::window::Window;
use crate::SETTINGS;
use crate::budget::{Poll, Work};
use crate::model::Cost;
use fastrand::Rng;

pub(super) struct Walk<'a> {
    window: Window<'a>,
    weighting: Weighting,
    /// The walk keeps its cost below this.
    target: Cost,
    /// The work at which it ends.
    end: Work,
    samples: (f64, f64),
}

impl<'a> Walk<'a> {
    /// A walk that begins at the incumbent or, as a restart, from nothing.
    pub fn new(window: Window<'a>, effort: Work, is_restart: bool, rng: &mut Rng) -> Self {
        let start = if is_restart { window.model.cheapest() } else { window.values.clone() };
        let weighting = Weighting::greedy(window.model.clone(), start);
        let ranges = SETTINGS.walk_samples;
        Self {
            target: window.model.cost_of(&weighting.state.values),
            end: effort + weighting.work,
            samples: (between(ranges[usize::from(is_restart)], rng), between(ranges[2], rng)),
            weighting,
            window,
        }
    }

    pub fn is_over(&self) -> bool {
        self.weighting.work >= self.end
    }

    /// Walks one phase and fuses its best and last assignments. Adds to `gain`, and returns the work.
    pub fn phase(&mut self, rng: &mut Rng, gain: &mut Cost, go_on: Poll) -> Work {
        let (weighting, Window { model, fuse, .. }) = (&mut self.weighting, &mut self.window);
        let (before, (first, last)) = (weighting.work, self.samples);
        weighting.sample = (first * (last / first).powf(before as f64 / self.end as f64)) as usize;
        let (until, mut best) = (before + SETTINGS.walk_phase * model.size(), None);
        while weighting.work < until && go_on() {
            let pause = until.min(weighting.work + SETTINGS.poll_interval);
            if let Some(cost) = weighting.seek(self.target, pause, rng) {
                (self.target, best) = (cost, Some(weighting.state.values.clone()));
            }
        }
        // Too low a target keeps much broken at once, and little of the walk is then worth fusing.
        let (broken, (few, choices_each)) = (weighting.broken_clauses(), SETTINGS.few_broken);
        if best.is_none() && broken > few + model.choices() / choices_each {
            self.target += 1 + broken as Cost / 16;
        }
        *gain +=
            best.iter().chain([&weighting.state.values]).map(|own| fuse(own, rng)).sum::<Cost>();
        weighting.work += SETTINGS.work_to_cut * model.size();
        weighting.work - before
    }
}

//! A long run of clause weighting on one window, taken in legs.
//!
//! The walk soon leaves the assignment that it began with, and as a whole it is rarely valid or
//! better. But at any time some patches of it are, and grafting after each leg collects them.

use super::draw::between;
use super::incumbent::Incumbent;
use super::weighting::Weighting;
use super::window::Window;
use crate::budget::Work;
use crate::model::{Choice, Cost, Solution};
use fastrand::Rng;

/// The work of a leg and of the grafts after it, per unit of the window's size.
const LEG_WORK_PER_SIZE: Work = 60;
const GRAFT_WORK_PER_SIZE: Work = 20;
/// The sample from which a choice is given up acts as an inverse temperature: a small one melts
/// patterns and a large one perfects them. It grows over a walk's life, between sizes drawn from these.
/// A walk that begins afresh has nothing to melt.
const FIRST_SAMPLE: (f64, f64) = (4.0, 24.0);
const FRESH_SAMPLE: (f64, f64) = (10.0, 60.0);
const LAST_SAMPLE: (f64, f64) = (40.0, 160.0);
/// The scout sets out after one part in so many of the walk's life.
const SCOUT_DELAY: Work = 5;
/// With more broken clauses than this, plus one per so many choices, the walk aims less low.
const FEW_BROKEN: usize = 4;
const CHOICES_PER_BROKEN: usize = 1000;
/// The most work between two polls of the caller.
pub(super) const POLL_INTERVAL: Work = 500_000;

pub(super) type Graft<'a> = &'a mut dyn FnMut(&Window, &[bool], &mut Rng);

pub(super) struct Walk {
    window: Window,
    weighting: Weighting,
    /// The walk keeps its cost below this.
    target: Cost,
    life: Work,
    samples: (f64, f64),
    /// The best of this walk alone. Free of the walk's noise and owing nothing to the incumbent, it
    /// offers gains that span whole regions.
    scout: Option<Incumbent>,
}

impl Walk {
    /// A walk that will end after `life` work. It begins at the incumbent, or else `afresh`.
    pub fn new(window: Window, life: Work, afresh: bool, rng: &mut Rng) -> Self {
        let start = if afresh { window.model.cheapest() } else { window.values.clone() };
        let weighting = Weighting::greedy(window.model.clone(), start);
        let first_sample = if afresh { FRESH_SAMPLE } else { FIRST_SAMPLE };
        Self {
            target: window.model.cost_of(&weighting.values),
            life: life + weighting.work,
            samples: (between(first_sample, rng), between(LAST_SAMPLE, rng)),
            scout: None,
            weighting,
            window,
        }
    }

    pub fn is_over(&self) -> bool {
        self.weighting.work >= self.life
    }

    /// Walks one leg, offers `graft` what it came across, and returns the work.
    pub fn leg(&mut self, rng: &mut Rng, graft: Graft, go_on: &mut dyn FnMut() -> bool) -> Work {
        let (weighting, model) = (&mut self.weighting, &self.window.model);
        let (before, (first, last)) = (weighting.work, self.samples);
        weighting.sample = (first * (last / first).powf(before as f64 / self.life as f64)) as usize;
        let (until, mut best) = (before + LEG_WORK_PER_SIZE * model.size(), None);
        while weighting.work < until && go_on() {
            if let Some(cost) =
                weighting.seek(self.target, until.min(weighting.work + POLL_INTERVAL), rng)
            {
                (self.target, best) = (cost, Some(weighting.values.clone()));
            }
        }
        // Too low a target keeps much broken at once, and little of the walk is then worth grafting.
        let broken = weighting.broken_clauses();
        if best.is_none() && broken > FEW_BROKEN + model.choices() / CHOICES_PER_BROKEN {
            self.target += 1 + broken as Cost / 16;
        }
        if self.scout.is_none() && weighting.work > self.life / SCOUT_DELAY {
            let values = Weighting::greedy(model.clone(), weighting.values.clone()).values;
            self.scout = model
                .evaluate(&values)
                .map(|cost| Incumbent::new(model.clone(), Solution { values, cost }));
        }
        for values in best.iter().chain([&weighting.values]) {
            graft(&self.window, values, rng);
            if let Some(scout) = &mut self.scout {
                scout.graft(
                    values.iter().enumerate().map(|(k, &value)| Choice::new(k).is(value)),
                    rng,
                );
            }
        }
        self.scout.iter().for_each(|scout| graft(&self.window, &scout.best.values, rng));
        weighting.work += GRAFT_WORK_PER_SIZE * model.size();
        weighting.work - before
    }
}

//! A long run of clause weighting on one window, taken in legs.
//!
//! The walk soon leaves the assignment that it began with, and as a whole it is rarely valid or
//! better. But at any time some patches of it are, and grafting after each leg collects them.

use super::roster::between;
use super::weighting::Weighting;
use super::window::Window;
use crate::budget::Work;
use crate::model::{Choice, Cost, Solution};
use super::incumbent::Incumbent;
use fastrand::Rng;

/// The work of a leg, per unit of the window's size. Grafting takes about a tenth of it.
const LEG_WORK_PER_SIZE: Work = 200;
/// The sample from which a choice is given up acts as an inverse temperature: a small one melts
/// patterns and a large one perfects them. It grows over a walk's life, between sizes drawn from these.
const FIRST_SAMPLE: (f64, f64) = (4.0, 24.0);
const LAST_SAMPLE: (f64, f64) = (40.0, 160.0);
/// The most work between two polls of the caller.
pub(super) const POLL_INTERVAL: Work = 500_000;

pub(super) struct Walk {
    pub window: Window,
    weighting: Weighting,
    /// The walk keeps its cost below this.
    target: Cost,
    life: Work,
    samples: (f64, f64),
    scout: Option<Incumbent>,
}

impl Walk {
    /// A walk that will end after `life` work.
    pub fn new(window: Window, life: Work, rng: &mut Rng) -> Self {
        let samples = (between(FIRST_SAMPLE, rng), between(LAST_SAMPLE, rng));
        let weighting = Weighting::new(window.model.clone(), window.values.clone());
        Self {
            target: window.model.cost_of(&window.values),
            life: life + weighting.work,
            weighting,
            window,
            samples,
            scout: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.weighting.work >= self.life
    }

    /// Walks one leg, offers `graft` the best assignment on the way and the last, and returns the work.
    pub fn leg(
        &mut self,
        rng: &mut Rng,
        graft: &mut dyn FnMut(&Window, &[bool], &mut Rng),
        go_on: &mut dyn FnMut() -> bool,
    ) -> Work {
        let (weighting, size) = (&mut self.weighting, self.window.model.size());
        let before = weighting.work;
        let until = before + crate::tune("G", 60) as u64 * size;
        let mut best = None;
        let (first, last) = self.samples;
        weighting.sample = (first * (last / first).powf(before as f64 / self.life as f64)) as usize;
        while weighting.work < until && go_on() {
            if let Some(cost) =
                weighting.seek(self.target, until.min(weighting.work + POLL_INTERVAL), rng)
            {
                (self.target, best) = (cost, Some(weighting.values.clone()));
            }
        }
        // Too low a target keeps much broken at once, and little of the walk is then worth grafting.
        if best.is_none()
            && weighting.broken_clauses() as i64
                > crate::tune("UP", 4) + self.window.choices.len() as i64 / crate::tune("UPD", 1000)
        {
            self.target += 1 + weighting.broken_clauses() as Cost / 16;
        }
        let model = &self.window.model;
        if self.scout.is_none() && weighting.work > self.life / 100 * crate::tune("SC", 20) as u64 {
            let mut mended = Weighting::new(model.clone(), weighting.values.clone());
            mended.mend_greedily();
            self.scout = model.evaluate(&mended.values).map(|cost| Incumbent::new(model.clone(), Solution { values: mended.values, cost }));
        }
        if let Some(scout) = &mut self.scout {
            best.iter().chain([&weighting.values]).for_each(|values| { scout.graft(values.iter().enumerate().map(|(k, &v)| Choice::new(k).is(v)), rng); });
            graft(&self.window, &scout.best.values, rng);
            if crate::tune("V", 0) == 6 && weighting.work + 10 * size >= self.life { eprint!("scout {} ", scout.best.cost); }
        }
        if self.scout.is_none() || crate::tune("BOTH", 1) == 1 { best.iter().chain([&weighting.values]).for_each(|values| graft(&self.window, values, rng)); }
        weighting.work += 10 * size;
        weighting.work - before
    }
}

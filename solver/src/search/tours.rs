//! Decides where to search next, by which method and how hard.
//!
//! Each method tours the piece window by window, with new seams every time. Methods share the work
//! by what they have gained lately, and tours grow more thorough as the work adds up.

use super::atlas::{Area, Atlas};
use super::sizing::{MOST_WALKS, Size, Sizing};
use super::walk::Walk;
use super::{Memory, anneal};
use crate::budget::Work;
use crate::model::{Cost, Model};
use fastrand::Rng;
use std::collections::VecDeque;

/// The shares of work that methods keep while another gains all, beside that one's 1.
const STEADY_SHARE: f64 = 0.35;
const EXACT_SHARE: f64 = 0.03;
const LEAST_WALK_SHARE: f64 = 0.01;
/// Walks pay off late, so their share grows as other gains dry up, and with the maturity until it is
/// ripe. Each pair is that maturity and the share then; the second is for walks that begin afresh.
const WALKS_BESIDE_BEAM: [(f64, f64); 2] = [(100.0, 0.22), (130.0, 0.85)];
const WALKS_BESIDE_ANNEALING: [(f64, f64); 2] = [(15.0, 0.15); 2];
const WALKS_ALONE: [(f64, f64); 2] = [(10.0, 3.0), (150.0, 0.5)];
/// The first method works alone up to this maturity. The early gains are easy for any method, and would
/// say nothing about which is best.
const HEAD_START: f64 = 3.0;
/// Gains are brisk if doubling the work at this rate would gain so much per choice.
const BRISK_GAIN: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Beam,
    Exact,
    /// Clause weighting. A walk that begins afresh ignores the incumbent, and so finds other patterns.
    Walk {
        afresh: bool,
    },
    Annealing,
}

/// One window's worth of search.
#[derive(Clone)]
pub(super) struct Visit {
    pub tour: usize,
    pub method: Method,
    /// It runs along its longer side.
    pub area: Area,
    /// The work to spend per free choice.
    pub effort: f64,
    /// The memory for the window.
    pub bytes: usize,
}

/// How a visit went.
#[derive(Default)]
pub(super) struct Visited {
    pub gain: Cost,
    pub work: Work,
    /// Whether the method got to the end of the window.
    pub finished: Option<bool>,
    /// A walk with legs to go.
    pub walk: Option<Walk>,
}

struct Tour {
    /// What all visits of this tour have in common.
    visit: Visit,
    areas: VecDeque<Area>,
    walks: VecDeque<Walk>,
    /// The side of an exact window, which follows what could be solved.
    side: f64,
    /// Work divided by share, so far.
    clock: f64,
    /// Both fade with the work of this method.
    gain: f64,
    work: f64,
}

pub(super) struct Tours {
    tours: Vec<Tour>,
    sizing: Sizing,
    walk_shares: [(f64, f64); 2],
    work: f64,
}

impl Tours {
    pub fn new(model: &Model, atlas: &Atlas, memory: Memory) -> Self {
        let sizing = Sizing::new(model, atlas, memory);
        let (first, walk_shares) = if sizing.suits_beam() && model.limits.is_empty() {
            (Method::Beam, WALKS_BESIDE_BEAM)
        } else if anneal::suits(model) {
            (Method::Annealing, WALKS_BESIDE_ANNEALING)
        } else {
            (Method::Annealing, WALKS_ALONE)
        };
        let tour = |(tour, method): (usize, Method)| Tour {
            visit: Visit {
                tour,
                method,
                area: atlas.extent.clone(),
                effort: 0.0,
                bytes: memory.window,
            },
            areas: VecDeque::new(),
            walks: VecDeque::new(),
            side: 4.0 * sizing.span,
            clock: if method == first { 0.0 } else { HEAD_START / sizing.maturity(1.0) },
            gain: 0.0,
            work: 1.0,
        };
        let [walk, fresh_walk] = [false, true].map(|afresh| Method::Walk { afresh });
        let tours = [first, Method::Exact, walk, fresh_walk].into_iter().enumerate().map(tour);
        Self { tours: tours.collect(), sizing, walk_shares, work: 0.0 }
    }

    /// The next visit, from a `place` between 0 and 1 in its tour, with the walk that it continues.
    pub fn next(&mut self, atlas: &Atlas, place: f64, rng: &mut Rng) -> (Visit, Option<Walk>) {
        let by_clock = |a: &usize, b: &usize| self.tours[*a].clock.total_cmp(&self.tours[*b].clock);
        let index = (0..self.tours.len()).min_by(by_clock).unwrap_or(0);
        if self.tours[index].areas.is_empty() && self.tours[index].walks.is_empty() {
            self.plan(index, atlas, rng);
        }
        let tour = &mut self.tours[index];
        let index = (place * tour.areas.len().saturating_sub(1) as f64) as usize;
        match if tour.walks.len() < MOST_WALKS { tour.areas.remove(index) } else { None } {
            Some(area) => (Visit { area, ..tour.visit.clone() }, None),
            None => (tour.visit.clone(), tour.walks.pop_front()),
        }
    }

    /// Lays out a method's next tour.
    fn plan(&mut self, index: usize, atlas: &Atlas, rng: &mut Rng) {
        let (sizing, maturity) = (&self.sizing, self.sizing.maturity(self.work));
        let tour = &mut self.tours[index];
        let Size { effort, axis, length, width } = match tour.visit.method {
            Method::Beam => sizing.beam(maturity, rng),
            Method::Exact => sizing.exact(maturity, tour.side, rng),
            Method::Walk { afresh } => sizing.walk(maturity, afresh, rng),
            Method::Annealing => sizing.annealing(maturity, rng),
        };
        let direction = if rng.bool() { axis } else { axis.reversed() };
        tour.visit.effort = effort;
        tour.areas = atlas.tiles(direction, length, width, rng);
    }

    pub fn record(&mut self, visit: Visit, result: Visited) {
        let work = result.work as f64;
        self.work += work;
        let tour = &mut self.tours[visit.tour];
        let fade = (-work / (0.05 * self.work + 1e6)).exp();
        (tour.gain, tour.work) = (tour.gain * fade + result.gain as f64, tour.work * fade + work);
        tour.walks.extend(result.walk);
        match (visit.method, result.finished) {
            (Method::Exact, Some(true)) => {
                tour.side = (1.03 * tour.side).min(1.2 * visit.area.shorter_side() as f64)
            }
            (Method::Exact, Some(false)) => {
                (tour.side, tour.areas) = ((0.9 * tour.side).max(2.0), VecDeque::new())
            }
            _ => {}
        }
        let rate = |tour: &Tour| tour.gain / tour.work;
        let best = self.tours.iter().map(rate).fold(1.0 / self.work, f64::max);
        let stalled = 1.0 / (1.0 + (best * self.work / (BRISK_GAIN * self.sizing.choices)).powi(2));
        let ripening = |(ripe, share): (f64, f64)| {
            let ripeness = (self.sizing.maturity(self.work) / ripe).min(1.0);
            (share * stalled * ripeness.powi(4)).max(LEAST_WALK_SHARE)
        };
        let least_share = match visit.method {
            Method::Beam | Method::Annealing => STEADY_SHARE,
            Method::Exact => EXACT_SHARE,
            Method::Walk { afresh } => ripening(self.walk_shares[usize::from(afresh)]),
        };
        let share = (rate(&self.tours[visit.tour]) / best).powi(2).max(least_share);
        self.tours[visit.tour].clock += work / share;
    }
}

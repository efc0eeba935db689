//! Decides where to search next, by which method and how hard.
//!
//! Each method tours the piece window by window, with new seams every time. Methods share the work
//! by what they have gained lately, and every tour is more thorough than those before.

use super::window::{Atlas, Rectangle};
use crate::budget::Work;
use crate::model::{Choice, Cost, Model};
use crate::sweep::Direction;
use fastrand::Rng;

/// A tour takes about this fraction of all the work before it.
const TOUR_FRACTION: f64 = 0.06;
/// The most work for one window, which bounds how long other methods wait.
const MOST_WINDOW_WORK: f64 = 3e8;
/// The share of work that a method keeps while another gains all.
const LEAST_SHARE: f64 = 0.1;
/// Choices in more clauses than this may count as far-reaching.
const FAR_REACH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Beam,
    Exact,
    Weighting,
    Annealing,
}

/// Which choices of a window are set free. With only one scale of reach free, the clauses of the
/// other are mostly met already, and what is left is a far simpler problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scale {
    All,
    Near,
    Far,
}

/// One window's worth of search.
pub(super) struct Visit {
    pub tour: usize,
    pub kick: bool,
    pub method: Method,
    pub area: Rectangle,
    /// Along the window's longer side.
    pub direction: Direction,
    /// The work to spend per free choice.
    pub effort: f64,
    scale: Scale,
    far_reach: usize,
}

impl Visit {
    /// Whether to free a choice that is in so many clauses.
    pub fn frees(&self, reach: usize) -> bool {
        match self.scale {
            Scale::All => true,
            Scale::Near => reach <= self.far_reach,
            Scale::Far => reach > self.far_reach || reach <= 3,
        }
    }
}

struct Tour {
    method: Method,
    scale: Scale,
    areas: Vec<Rectangle>,
    direction: Direction,
    effort: f64,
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
    choices: f64,
    /// Choices per occupied position.
    density: f64,
    /// Literals per choice.
    reach: f64,
    far_reach: usize,
    /// How many rows or columns a typical short clause covers.
    span: f64,
    /// Open clauses per unit of a sweep's width.
    open_per_width: f64,
    work: f64,
}

impl Tours {
    pub fn new(model: &Model, atlas: &Atlas, reach_of: impl Fn(Choice) -> usize) -> Self {
        let reaches = (0..model.choices()).map(|choice| reach_of(Choice::new(choice)));
        let far_reach = reaches.clone().max().unwrap_or(0) / 4;
        let near = reaches.filter(|reach| (4..=far_reach).contains(reach)).count();
        let two_scales = 4 * far_reach > FAR_REACH && 8 * near > model.choices();
        let spans = model.spans();
        let open_per_width =
            spans.iter().map(|&span| f64::from(span - 1)).sum::<f64>() / atlas.positions() as f64;
        let mut kinds = vec![
            (Method::Beam, Scale::All),
            (Method::Weighting, Scale::All),
            (Method::Exact, Scale::All),
        ];
        if two_scales {
            kinds = vec![
                (Method::Exact, Scale::Near),
                (Method::Weighting, Scale::Near),
                (Method::Weighting, Scale::Far),
            ];
        }
        if !model.limits.is_empty() {
            kinds.retain(|kind| kind.0 != Method::Beam);
        }
        if two_scales || !model.limits.is_empty() {
            kinds.push((Method::Annealing, Scale::All));
        }
        let mask = crate::tune("ARMS", 15);
        kinds.retain(|k| mask >> k.0 as u8 & 1 == 1);
        let span = f64::from(Model::short_span(spans));
        if open_per_width * 2.0 * span > 64.0 {
            kinds.retain(|kind| kind.0 != Method::Beam);
        }
        let tour = |(method, scale)| Tour {
            method,
            scale,
            areas: Vec::new(),
            direction: Direction::DOWN,
            effort: 0.0,
            side: 4.0 * span,
            clock: 0.0,
            gain: 0.0,
            work: 1.0,
        };
        Self {
            tours: kinds.into_iter().map(tour).collect(),
            choices: model.choices() as f64,
            density: model.choices() as f64 / atlas.positions() as f64,
            reach: model.clauses.total() as f64 / model.choices() as f64,
            far_reach,
            span,
            open_per_width,
            work: 0.0,
        }
    }

    pub fn next(&mut self, extent: &Rectangle, rng: &mut Rng) -> Visit {
        let by_clock = |a: &usize, b: &usize| self.tours[*a].clock.total_cmp(&self.tours[*b].clock);
        let index = (0..self.tours.len()).min_by(by_clock).unwrap_or(0);
        loop {
            let tour = &mut self.tours[index];
            if let Some(area) = tour.areas.pop() {
                let Tour { method, scale, direction, effort, .. } = *tour;
                return Visit {
                    tour: index,
                    kick: rng.i64(0..100) < crate::tune("KICK", 0)
                        && effort > crate::tune("KE", 4000) as f64,
                    method,
                    area,
                    direction,
                    effort,
                    scale,
                    far_reach: self.far_reach,
                };
            }
            self.plan(index, extent, rng);
        }
    }

    fn plan(&mut self, index: usize, extent: &Rectangle, rng: &mut Rng) {
        let tour = &mut self.tours[index];
        let mut between = |low: f64, high: f64| low * (high / low).max(1.0).powf(rng.f64());
        let least = crate::tune("LEAST", 130) as f64 * self.reach.max(4.0);
        let effort = (crate::tune("TF", 6) as f64 / 100.0 * self.work / self.choices)
            .clamp(least, crate::tune("MOST", 100) as f64 * least);
        tour.effort = between(least.max(effort / 4.0), 2.0 * effort);
        let affordable = (MOST_WINDOW_WORK / tour.effort / self.density).sqrt();
        let (length, width) = match tour.method {
            Method::Beam => {
                tour.effort =
                    between(least, tour.effort.min(crate::tune("BMOST", 16) as f64 * least));
                let open = between(
                    crate::tune("W0", 22) as f64,
                    crate::tune("W1", 5) as f64 * (tour.effort / least).log2() + 28.0,
                );
                (between(48.0, 128.0), (open / self.open_per_width).max(1.5 * self.span))
            }
            Method::Exact => (tour.side * between(1.0, 2.0), tour.side),
            Method::Weighting | Method::Annealing => {
                let smallest = if tour.scale == Scale::Near {
                    5.0 * self.span
                } else {
                    (5.0 * self.span).max(2.0 * self.reach.sqrt() * self.span.min(4.0))
                };
                let side = between(
                    smallest.max(smallest * tour.effort / least / crate::tune("SD0", 1000) as f64),
                    smallest * tour.effort / least / crate::tune("SD", 2) as f64,
                )
                .min(affordable);
                (side, side)
            }
        };
        let (length, width) = (length.ceil() as i64, width.ceil() as i64);
        let (direction, size) = if rng.bool() {
            (Direction::DOWN, (length, width))
        } else {
            (Direction::RIGHT, (width, length))
        };
        tour.direction = if rng.bool() { direction } else { direction.reversed() };
        tour.areas = extent.tiles(size, rng);
    }

    /// Takes note of how a visit went. `finished` tells whether an exact method got to the end.
    pub fn record(&mut self, visit: &Visit, gain: Cost, work: Work, finished: Option<bool>) {
        let work = work as f64;
        self.work += work;
        let memory = 0.05 * self.work + 1e6;
        let tour = &mut self.tours[visit.tour];
        let fade = (-work / memory).exp();
        (tour.gain, tour.work) = (tour.gain * fade + gain as f64, tour.work * fade + work);
        if let Some(finished) = finished {
            let side = visit.area.shorter_side() as f64;
            tour.side = if finished {
                tour.side.max(1.1 * side).min(1.02 * tour.side + 0.1)
            } else {
                tour.side.min(0.9 * side).max(2.0)
            };
            if !finished {
                tour.areas.clear();
            }
        }
        let rate = |tour: &Tour| tour.gain / tour.work + 0.5 / self.work;
        let best = self.tours.iter().map(rate).fold(0.0, f64::max);
        let share = (rate(&self.tours[visit.tour]) / best)
            .powi(2)
            .max(crate::tune("LS", 10) as f64 / 100.0);
        self.tours[visit.tour].clock += work / share;
    }
}

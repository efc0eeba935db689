//! Decides where to search next, by which method and how hard.
//!
//! Each method tours the piece window by window, with new seams every time. Methods share the work
//! by what they have gained lately, and tours grow more thorough as the work adds up.

use super::roster::between;
use super::walk::Walk;
use super::window::{Atlas, Rectangle};
use crate::budget::Work;
use crate::model::{Choice, Cost, Model};
use crate::sweep::Direction;
use fastrand::Rng;
use std::collections::VecDeque;

/// The least effort per literal. Below it, cutting the window would be most of the work.
const LEAST_EFFORT: f64 = 130.0;
/// A tour takes up to this fraction of all the work before it.
const TOUR_FRACTION: f64 = 0.15;
/// The most work for one window in one go, which bounds how long other methods wait.
const MOST_WINDOW_WORK: f64 = 3e8;
/// How many walks take turns, and the most literals in each.
const MOST_WALKS: usize = 9;
const MOST_WALK_LITERALS: f64 = 1e6;
/// A choice in more clauses than this is far-reaching.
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
    /// Those in at most so many clauses.
    Near(usize),
    /// Those in more, and those in so few that they serve as stopgaps.
    Far(usize),
}

/// One window's worth of search.
#[derive(Clone)]
pub(super) struct Visit {
    pub tour: usize,
    pub method: Method,
    pub area: Rectangle,
    /// Along the window's longer side.
    pub direction: Direction,
    /// The work to spend per free choice.
    pub effort: f64,
    scale: Scale,
}

impl Visit {
    /// Whether to free a choice that is in so many clauses.
    pub fn frees(&self, reach: usize) -> bool {
        match self.scale {
            Scale::All => true,
            Scale::Near(most) => reach <= most,
            Scale::Far(most) => reach > most || reach <= 3,
        }
    }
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
    areas: Vec<Rectangle>,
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
    choices: f64,
    /// Choices per occupied position.
    density: f64,
    /// Literals per choice.
    reach: f64,
    /// How many rows or columns a typical short clause covers.
    span: f64,
    /// Open clauses per unit of a sweep's width.
    open_per_width: f64,
    work: f64,
}

impl Tours {
    pub fn new(model: &Model, atlas: &Atlas, reach_of: impl Fn(Choice) -> usize) -> Self {
        let reaches = (0..model.choices()).map(|choice| reach_of(Choice::new(choice)));
        let near = reaches.clone().max().unwrap_or(0) / 4;
        let two_scales = 4 * near > FAR_REACH
            && 8 * reaches.filter(|reach| (4..=near).contains(reach)).count() > model.choices();
        let (spans, positions) = (model.spans(), atlas.positions() as f64);
        let open_per_width = spans.iter().map(|&span| f64::from(span - 1)).sum::<f64>() / positions;
        let span = f64::from(Model::short_span(spans));
        let (fine, limited) =
            (if two_scales { Scale::Near(near) } else { Scale::All }, !model.limits.is_empty());
        let kinds = [
            (Method::Beam, Scale::All, !limited && 2.0 * span * open_per_width <= 64.0),
            (Method::Exact, fine, true),
            (Method::Weighting, fine, true),
            (Method::Weighting, Scale::Far(near), two_scales),
            (Method::Annealing, Scale::All, two_scales || limited),
        ];
        let mask = crate::tune("ARMS", 15);
        let tours = kinds
            .into_iter()
            .filter(|kind| kind.2 && mask >> kind.0 as u8 & 1 == 1)
            .enumerate()
            .map(|(tour, (method, scale, _))| {
                let visit = Visit {
                    tour,
                    method,
                    area: atlas.extent.clone(),
                    direction: Direction::DOWN,
                    effort: 0.0,
                    scale,
                };
                Tour {
                    visit,
                    areas: Vec::new(),
                    walks: VecDeque::new(),
                    side: 4.0 * span,
                    clock: 0.0,
                    gain: 0.0,
                    work: 1.0,
                }
            });
        Self {
            tours: tours.collect(),
            choices: model.choices() as f64,
            density: model.choices() as f64 / positions,
            reach: (model.clauses.total() as f64 / model.choices() as f64).max(4.0),
            span,
            open_per_width,
            work: 0.0,
        }
    }

    /// The next visit, with the walk that it continues.
    pub fn next(&mut self, extent: &Rectangle, rng: &mut Rng) -> (Visit, Option<Walk>) {
        let by_clock = |a: &usize, b: &usize| self.tours[*a].clock.total_cmp(&self.tours[*b].clock);
        let index = (0..self.tours.len()).min_by(by_clock).unwrap_or(0);
        if self.tours[index].areas.is_empty() && self.tours[index].walks.is_empty() {
            self.plan(index, extent, rng);
        }
        let tour = &mut self.tours[index];
        let area = if tour.walks.len() < MOST_WALKS { tour.areas.pop() } else { None };
        match area {
            Some(area) => (Visit { area, ..tour.visit.clone() }, None),
            None => (tour.visit.clone(), tour.walks.pop_front()),
        }
    }

    /// How many of the cheapest tours all the work so far would have paid for.
    fn maturity(&self) -> f64 {
        self.work / (self.choices * self.reach * LEAST_EFFORT)
    }

    /// Lays out a method's next tour. Sizes are drawn at random, since each finds what others miss.
    fn plan(&mut self, index: usize, extent: &Rectangle, rng: &mut Rng) {
        let (least, affordable) =
            (LEAST_EFFORT * self.reach, crate::tune("TF", 15) as f64 / 100.0 * self.maturity());
        let tour = &mut self.tours[index];
        let mut between = |low: f64, high: f64| between((low, high), rng);
        let (thoroughness, length, width) = match tour.visit.method {
            Method::Beam => {
                let thoroughness = between(
                    (affordable / 3.0).clamp(1.0, 3.0),
                    affordable.min(crate::tune("BMOST", 16) as f64),
                );
                let open = between(
                    crate::tune("W0", 22) as f64,
                    28.0 + crate::tune("W1", 4) as f64 * thoroughness.log2(),
                );
                (
                    thoroughness,
                    between(48.0, 128.0),
                    (open / self.open_per_width).max(1.5 * self.span),
                )
            }
            Method::Exact => {
                (between(1.0, affordable.min(100.0)), tour.side * between(1.0, 2.0), tour.side)
            }
            Method::Weighting => {
                let side = (self.span
                    * between(crate::tune("S0", 50) as f64, crate::tune("S1", 90) as f64))
                .min((MOST_WALK_LITERALS / self.reach / self.density).sqrt());
                (
                    between(crate::tune("L0", 40) as f64, (2.0 * affordable).clamp(crate::tune("L1", 70) as f64, 400.0))
                        * (5.0 / self.reach).min(1.0).sqrt(),
                    side,
                    side,
                )
            }
            Method::Annealing => {
                let thoroughness =
                    between((affordable / 4.0).clamp(0.2, 8.0), affordable.min(64.0));
                let side = (MOST_WINDOW_WORK / (thoroughness * least) / self.density)
                    .sqrt()
                    .max(4.0 * self.span);
                (thoroughness, side, side)
            }
        };
        let (length, width) = (length.ceil() as i64, width.ceil() as i64);
        let (direction, size) = if rng.bool() {
            (Direction::DOWN, (length, width))
        } else {
            (Direction::RIGHT, (width, length))
        };
        tour.visit.direction = if rng.bool() { direction } else { direction.reversed() };
        tour.visit.effort = thoroughness * least;
        tour.areas = extent.tiles(size, rng);
    }

    pub fn record(&mut self, visit: Visit, result: Visited) {
        let work = result.work as f64;
        self.work += work;
        // The share that a method keeps while another gains all. Walks pay off late, and only where
        // there is time for them to.
        let least_share = match visit.method {
            Method::Beam | Method::Annealing => crate::tune("BS", 50) as f64 / 100.0,
            Method::Exact => 0.03,
            Method::Weighting => (self.maturity() / crate::tune("WM", 12) as f64)
                .powi(2)
                .clamp(0.01, crate::tune("WS", 200) as f64 / 100.0),
        };
        let tour = &mut self.tours[visit.tour];
        let fade = (-work / (0.05 * self.work + 1e6)).exp();
        (tour.gain, tour.work) = (tour.gain * fade + result.gain as f64, tour.work * fade + work);
        tour.walks.extend(result.walk);
        match (visit.method, result.finished) {
            (Method::Exact, Some(true)) => {
                tour.side = (1.03 * tour.side).min(1.2 * visit.area.shorter_side() as f64)
            }
            (Method::Exact, Some(false)) => {
                (tour.side, tour.areas) = ((0.9 * tour.side).max(2.0), Vec::new())
            }
            _ => {}
        }
        let rate = |tour: &Tour| tour.gain / tour.work;
        let best = self.tours.iter().map(rate).fold(1.0 / self.work, f64::max);
        let share = (rate(&self.tours[visit.tour]) / best).powi(2).max(least_share);
        self.tours[visit.tour].clock += work / share;
    }
}

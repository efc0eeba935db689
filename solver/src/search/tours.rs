//! Decides where to search next, by which method and how hard.
//!
//! Each method tours the piece window by window, with new seams every time. Methods share the work
//! by what they have gained lately, and tours grow more thorough as the work adds up.

use super::draw::between;
use super::walk::Walk;
use super::window::{Atlas, Rectangle};
use super::{Memory, beam};
use crate::budget::Work;
use crate::model::{Cost, Model};
use crate::sweep::Direction;
use fastrand::Rng;
use std::collections::VecDeque;

/// The least effort per literal. Below it, cutting the window would be most of the work.
const LEAST_EFFORT: f64 = 130.0;
/// A tour takes up to this fraction of all the work before it.
const TOUR_FRACTION: f64 = 0.15;
/// The most work for one window in one go, which bounds how long other methods wait.
const MOST_WINDOW_WORK: f64 = 3e8;
/// The most effort for a window that is solved in one go, in units of the least.
const MOST_THOROUGHNESS: f64 = 64.0;
const MOST_BEAM_THOROUGHNESS: f64 = 16.0;
/// A beam's window: its length, and its width in open clauses, which grows with the effort.
const BEAM_LENGTH: (f64, f64) = (48.0, 128.0);
const BEAM_OPEN: (f64, f64) = (22.0, 28.0);
const BEAM_OPEN_PER_DOUBLING: f64 = 4.0;
/// A walk's window in spans of a clause, and its effort in units of the least. Patterns need room
/// and time to grow.
const WALK_SPANS: (f64, f64) = (50.0, 90.0);
const WALK_LIFE: (f64, f64) = (40.0, 400.0);
/// How many walks take turns.
const MOST_WALKS: usize = 9;
/// Walks that begin afresh find other patterns but take longer to pay off. Their part of all tours
/// grows with the maturity, up to a cap.
const FRESH_MATURITY: f64 = 600.0;
const MOST_FRESH: f64 = 0.75;
/// The shares of work that methods keep while another gains all, beside that one's 1. Walks pay off
/// late, so theirs grows with the maturity and as other gains dry up.
const STEADY_SHARE: f64 = 0.35;
const EXACT_SHARE: f64 = 0.03;
const WALK_SHARE: (f64, f64) = (0.01, 3.0);
const WALK_MATURITY: f64 = 12.0;
/// Gains are brisk if doubling the work at this rate would gain so much per choice.
const BRISK_GAIN: f64 = 0.001;
/// The memory of a window and a search on it.
const BYTES_PER_LITERAL: f64 = 48.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Beam,
    Exact,
    Weighting,
    Annealing,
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
    /// The memory for the window.
    pub bytes: usize,
    /// A walk ignores the incumbent's values.
    pub afresh: bool,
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
    memory: Memory,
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
    pub fn new(model: &Model, atlas: &Atlas, memory: Memory) -> Self {
        let (spans, positions) = (model.spans(), atlas.positions() as f64);
        let open_per_width = spans.iter().map(|&span| f64::from(span - 1)).sum::<f64>() / positions;
        let span = f64::from(Model::short_span(spans));
        let limited = !model.limits.is_empty();
        // A beam's state has 64 bits, and its window must be two clauses wide.
        let is_narrow = 2.0 * span * open_per_width <= 64.0;
        let first = if is_narrow && !limited { Method::Beam } else { Method::Annealing };
        let tours = [first, Method::Exact, Method::Weighting].into_iter().enumerate().map(
            |(tour, method)| {
                let visit = Visit {
                    tour,
                    method,
                    area: atlas.extent.clone(),
                    direction: Direction::DOWN,
                    effort: 0.0,
                    bytes: memory.window,
                    afresh: false,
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
            },
        );
        Self {
            tours: tours.collect(),
            memory,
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
    ///
    /// Thoroughness is the effort in units of the least.
    fn plan(&mut self, index: usize, extent: &Rectangle, rng: &mut Rng) {
        let (least, maturity) = (LEAST_EFFORT * self.reach, self.maturity());
        let affordable = TOUR_FRACTION * maturity;
        let side_holding = |bytes: usize| {
            (bytes as f64 / BYTES_PER_LITERAL / self.reach / self.density)
                .sqrt()
                .max(2.0 * self.span)
        };
        let tour = &mut self.tours[index];
        tour.visit.afresh = rng.f64() < (maturity / FRESH_MATURITY).min(MOST_FRESH);
        let mut between = |range: (f64, f64)| between(range, rng);
        let (thoroughness, length, width) = match tour.visit.method {
            Method::Beam => {
                let thoroughness = between((
                    (affordable / 3.0).clamp(1.0, 3.0),
                    affordable.min(MOST_BEAM_THOROUGHNESS),
                ));
                let open = between((
                    BEAM_OPEN.0,
                    BEAM_OPEN.1 + BEAM_OPEN_PER_DOUBLING * thoroughness.log2(),
                ));
                let (length, width) = (
                    between(BEAM_LENGTH),
                    (open / self.open_per_width).min(BEAM_LENGTH.0).max(1.5 * self.span),
                );
                let fits = self.memory.window as f64 * beam::EFFORT_PER_BYTE
                    / (length * width * self.density * least);
                (thoroughness.min(fits).max(1.0), length, width)
            }
            Method::Exact => {
                let side = tour.side.min(side_holding(self.memory.window / 4));
                (
                    between((1.0, affordable.min(MOST_THOROUGHNESS))),
                    side * between((1.0, 2.0)),
                    side,
                )
            }
            Method::Weighting => {
                let side = (self.span * between(WALK_SPANS))
                    .min(side_holding(self.memory.walks / MOST_WALKS));
                let life = between((
                    WALK_LIFE.0,
                    (2.0 * affordable).clamp(2.0 * WALK_LIFE.0, WALK_LIFE.1),
                ));
                (life * (5.0 / self.reach).min(1.0).sqrt(), side, side)
            }
            Method::Annealing => {
                let thoroughness = between((
                    (affordable / 4.0).clamp(0.2, 8.0),
                    affordable.min(MOST_THOROUGHNESS),
                ));
                let side = (MOST_WINDOW_WORK / (thoroughness * least) / self.density)
                    .sqrt()
                    .max(4.0 * self.span);
                let side = side.min(side_holding(self.memory.window));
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
        let least_share = match visit.method {
            Method::Beam | Method::Annealing => STEADY_SHARE,
            Method::Exact => EXACT_SHARE,
            Method::Weighting => {
                let stalled =
                    1.0 / (1.0 + (best * self.work / (BRISK_GAIN * self.choices)).powi(2));
                (stalled * (self.maturity() / WALK_MATURITY).powi(2).min(WALK_SHARE.1))
                    .max(WALK_SHARE.0)
            }
        };
        let share = (rate(&self.tours[visit.tour]) / best).powi(2).max(least_share);
        self.tours[visit.tour].clock += work / share;
    }
}

//! How large a method's windows are, and how much work each gets.
//!
//! Sizes are drawn at random, since each finds what others miss. *Thoroughness* is the effort per
//! choice in units of the least. It grows with the *maturity* of the search: how many of the cheapest
//! tours all its work so far would have paid for.

use super::atlas::Atlas;
use super::draw::between;
use super::states::Set;
use super::{Memory, beam};
use crate::direction::{Direction, spans};
use crate::model::Model;
use fastrand::Rng;

/// The least effort per literal. Below it, cutting the window would be most of the work.
const LEAST_EFFORT: f64 = 130.0;
/// A tour takes up to this fraction of all the work before it.
const TOUR_FRACTION: f64 = 0.15;
/// The most work for one window in one go, which bounds how long other methods wait.
const MOST_WINDOW_WORK: f64 = 3e8;
/// The most effort for a window that is solved in one go, in units of the least.
const MOST_THOROUGHNESS: f64 = 64.0;
/// A beam's effort, once the search is mature.
const BEAM_THOROUGHNESS: (f64, f64) = (6.0, 32.0);
/// A beam's window: its length, and its width in open clauses, which grows with the effort.
const BEAM_LENGTH: (f64, f64) = (120.0, 320.0);
const WIDEST_BEAM: f64 = 48.0;
const BEAM_OPEN: (f64, f64) = (28.0, 36.0);
const BEAM_OPEN_PER_DOUBLING: f64 = 5.0;
const MOST_BEAM_OPEN: f64 = 58.0;
/// A walk's window in spans of a clause, and its effort in units of the least. Patterns need room
/// and time to grow.
const WALK_SPANS: (f64, f64) = (50.0, 90.0);
const WALK_LIFE: (f64, f64) = (40.0, 400.0);
/// A walk that begins afresh soon settles on a pattern, so many short ones find more than a long one.
const FRESH_LIFE: f64 = 0.35;
/// How many walks take turns, in each of their two tours.
pub(super) const MOST_WALKS: usize = 9;
/// The memory of a window and a search on it.
const BYTES_PER_LITERAL: f64 = 48.0;

/// The windows of one tour.
pub(super) struct Size {
    /// The work to spend per free choice.
    pub effort: f64,
    /// What the windows run along, and their sides as that counts them.
    pub axis: Direction,
    pub length: i64,
    pub width: i64,
}

/// The measures of a piece that sizes depend on.
pub(super) struct Sizing {
    memory: Memory,
    pub choices: f64,
    /// Choices per occupied position.
    density: f64,
    /// Literals per choice.
    reach: f64,
    /// How many rows or columns a typical short clause covers.
    pub span: f64,
    /// Open clauses per unit of a sweep's width.
    open_per_width: f64,
    /// The axes that clauses are thinnest along, which beams run along.
    thinnest: [Direction; 2],
}

impl Sizing {
    pub fn new(model: &Model, atlas: &Atlas, memory: Memory) -> Self {
        let (spans, choices, positions) =
            (spans(model), model.choices() as f64, atlas.positions() as f64);
        Self {
            memory,
            choices,
            density: choices / positions,
            reach: (model.clauses.total() as f64 / choices).max(4.0),
            open_per_width: spans.iter().map(|&span| f64::from(span - 1)).sum::<f64>() / positions,
            thinnest: Direction::thinnest(model, model.clauses.iter()),
            span: f64::from(Model::short_span(spans)),
        }
    }

    /// A beam's state has a bit for each open clause, and its window must be two clauses wide.
    pub fn suits_beam(&self) -> bool {
        2.0 * self.span * self.open_per_width <= f64::from(Set::BITS)
    }

    pub fn maturity(&self, work: f64) -> f64 {
        work / (self.choices * self.least_effort())
    }

    fn least_effort(&self) -> f64 {
        LEAST_EFFORT * self.reach
    }

    fn side_holding(&self, bytes: usize) -> f64 {
        (bytes as f64 / BYTES_PER_LITERAL / self.reach / self.density).sqrt().max(2.0 * self.span)
    }

    fn size(&self, thoroughness: f64, length: f64, width: f64, rng: &mut Rng) -> Size {
        Size {
            effort: thoroughness * self.least_effort(),
            axis: Direction::STRAIGHT[rng.usize(..2)],
            length: length.ceil() as i64,
            width: width.ceil() as i64,
        }
    }

    pub fn beam(&self, maturity: f64, rng: &mut Rng) -> Size {
        let affordable = TOUR_FRACTION * maturity;
        let range = (
            (affordable / 3.0).clamp(1.0, BEAM_THOROUGHNESS.0),
            affordable.min(BEAM_THOROUGHNESS.1),
        );
        let thoroughness = between(range, rng);
        let most_open =
            (BEAM_OPEN.1 + BEAM_OPEN_PER_DOUBLING * thoroughness.log2()).min(MOST_BEAM_OPEN);
        let width = between((BEAM_OPEN.0, most_open), rng) / self.open_per_width;
        let width = width.min(WIDEST_BEAM).max(1.5 * self.span);
        let length = between(BEAM_LENGTH, rng);
        let least_work = length * width * self.density * self.least_effort();
        let fits = self.memory.window as f64 * beam::EFFORT_PER_BYTE / least_work;
        let axis = self.thinnest[rng.usize(..2)];
        let width = width * axis.stretch() as f64;
        Size { axis, ..self.size(thoroughness.min(fits).max(1.0), length, width, rng) }
    }

    /// `side` is what could lately be solved.
    pub fn exact(&self, maturity: f64, side: f64, rng: &mut Rng) -> Size {
        let side = side.min(self.side_holding(self.memory.window / 4));
        let thoroughness = between((1.0, (TOUR_FRACTION * maturity).min(MOST_THOROUGHNESS)), rng);
        self.size(thoroughness, side * between((1.0, 2.0), rng), side, rng)
    }

    pub fn walk(&self, maturity: f64, afresh: bool, rng: &mut Rng) -> Size {
        let fits = self.side_holding(self.memory.walks / (2 * MOST_WALKS));
        let side = (self.span * between(WALK_SPANS, rng)).min(fits);
        let longest = (2.0 * TOUR_FRACTION * maturity).clamp(2.0 * WALK_LIFE.0, WALK_LIFE.1);
        // Wide reaches have few choices taken, so their patterns form in fewer moves.
        let life = between((WALK_LIFE.0, longest), rng) * (5.0 / self.reach).min(1.0).sqrt();
        let life = if afresh { FRESH_LIFE * life } else { life };
        self.size(life, side, side, rng)
    }

    pub fn annealing(&self, maturity: f64, rng: &mut Rng) -> Size {
        let affordable = TOUR_FRACTION * maturity;
        let range = ((affordable / 4.0).clamp(0.2, 8.0), affordable.min(MOST_THOROUGHNESS));
        let thoroughness = between(range, rng);
        let choices = MOST_WINDOW_WORK / (thoroughness * self.least_effort());
        let side = (choices / self.density).sqrt().max(4.0 * self.span);
        let side = side.min(self.side_holding(self.memory.window));
        self.size(thoroughness, side, side, rng)
    }
}

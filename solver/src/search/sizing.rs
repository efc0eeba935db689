//! How large a method's windows are, and how much work each gets.
//!
//! Sizes are drawn at random, since each finds what others miss. *Intensity* is the effort per choice,
//! in units of the least. It grows with `passes`: all work so far, in units of the cheapest pass
//! over the grid.

use super::Memory;
use super::beam_states::Set;
use super::random::between;
use super::tiling::{Area, SpatialIndex};
use crate::SETTINGS;
use crate::model::{Direction, Model, spans};
use fastrand::Rng;

/// The memory of a window and a search on it.
const BYTES_PER_LITERAL: f64 = 48.0;
/// A state that takes a choice leaves a record of it, in a list that doubles.
const BYTES_PER_BEAM_STATE: f64 = 8.0;

/// The windows of one pass.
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
    pub extent: Area,
    /// Where windows are encoded one by one: they are upright, with at most this many positions.
    pub most_area: Option<f64>,
    pub memory: Memory,
    pub choices: f64,
    /// Choices per occupied position.
    pub density: f64,
    /// Literals per choice.
    pub reach: f64,
    /// How many rows or columns a typical short clause covers.
    pub span: f64,
    /// If there are connected sets: how many rows or columns a link usually covers.
    pub stride: Option<f64>,
    /// Open clauses per unit of a sweep's width.
    pub open_per_width: f64,
    /// The axes that clauses are thinnest along, which beams run along.
    pub thinnest: [Direction; 2],
}

impl Sizing {
    pub fn new(model: &Model, index: &SpatialIndex, memory: Memory) -> Self {
        let (spans, choices, positions) =
            (spans(model), model.choices() as f64, index.positions() as f64);
        let local = model.limits.iter().filter(|limit| model.is_local(limit));
        let literals = model.clauses.total() + local.map(|limit| limit.terms.len()).sum::<usize>();
        let degrees = model.connected.iter().map(|set| set.links.total() / set.nodes.len().max(1));
        Self {
            stride: degrees.max().map(|degree| ((degree as f64).sqrt() / 2.0).max(1.0)),
            extent: index.extent.clone(),
            most_area: None,
            memory,
            choices,
            density: choices / positions,
            reach: (literals as f64 / choices).max(4.0),
            open_per_width: spans.iter().map(|&span| f64::from(span - 1)).sum::<f64>() / positions,
            thinnest: Direction::thinnest(model, model.clauses.iter()),
            span: f64::from(Model::short_span(spans)),
        }
    }

    /// A beam's state has a bit for each open clause, and its window must be two clauses wide.
    pub fn suits_beam(&self) -> bool {
        2.0 * self.span * self.open_per_width <= f64::from(Set::BITS)
    }

    /// The work of the cheapest pass over the grid.
    pub fn pass_work(&self) -> f64 {
        self.choices * self.least_effort()
    }

    fn least_effort(&self) -> f64 {
        SETTINGS.least_effort * self.reach
    }

    fn side_holding(&self, bytes: usize) -> f64 {
        (bytes as f64 / BYTES_PER_LITERAL / self.reach / self.density).sqrt().max(2.0 * self.span)
    }

    fn size(&self, intensity: f64, length: f64, width: f64, rng: &mut Rng) -> Size {
        let most_area = self.most_area.unwrap_or(f64::INFINITY);
        let width = width.min(most_area.sqrt());
        // On a thin grid windows run along it, and make up in length what they lack in width.
        let thinness = self.most_area.map_or(1.0, |_| width / self.extent.shorter_side() as f64);
        let (axis, length) = match thinness > 1.0 {
            true => (self.extent.lengthwise(), thinness * length.min(most_area / width)),
            false => (Direction::STRAIGHT[rng.usize(..2)], length.min(most_area / width)),
        };
        Size {
            effort: intensity * self.least_effort(),
            axis,
            length: length.ceil() as i64,
            width: width.ceil() as i64,
        }
    }

    pub fn beam(&self, passes: f64, rng: &mut Rng) -> Size {
        let (affordable, (low, high)) = (SETTINGS.pass_fraction * passes, SETTINGS.beam_intensity);
        let intensity = between(((affordable / 3.0).clamp(1.0, low), affordable.min(high)), rng);
        let ((low, high), (per_doubling, most)) = (SETTINGS.beam_open, SETTINGS.beam_open_growth);
        let open = between((low, (high + per_doubling * intensity.log2()).min(most)), rng);
        let width = (open / self.open_per_width).min(SETTINGS.widest_beam).max(1.5 * self.span);
        let length = between(SETTINGS.beam_length, rng);
        let least_states = length * width * self.density * self.least_effort()
            / SETTINGS.work_per_beam_state as f64;
        let fits = self.memory.window as f64 / BYTES_PER_BEAM_STATE / least_states;
        let size = self.size(intensity.min(fits).max(1.0), length, width, rng);
        if self.most_area.is_some() {
            return size;
        }
        let axis = self.thinnest[rng.usize(..2)];
        Size { axis, width: (width * axis.stretch() as f64).ceil() as i64, ..size }
    }

    pub fn guided(&self, passes: f64, rng: &mut Rng) -> Size {
        let (least, most) = SETTINGS.guided_effort;
        let affordable = SETTINGS.pass_fraction * passes * self.least_effort();
        let intensity = between((least, affordable.min(most)), rng) / self.least_effort();
        let fits = self.side_holding(self.memory.window / 4);
        let (width, length) = SETTINGS.guided_shape[usize::from(self.stride.is_some())];
        let width = between(width, rng).min(fits);
        self.size(intensity, width * between(length, rng), width, rng)
    }

    pub fn walk(&self, passes: f64, is_restart: bool, rng: &mut Rng) -> Size {
        let fits = self.side_holding(self.memory.walks / (2 * SETTINGS.most_walks));
        let side = (self.span * between(SETTINGS.walk_spans, rng)).min(fits);
        let (low, high) = SETTINGS.walk_intensity;
        let high = (2.0 * SETTINGS.pass_fraction * passes).clamp(2.0 * low, high);
        // Wide reaches have few choices taken, so their patterns form in fewer moves.
        let effort = between((low, high), rng) * (5.0 / self.reach).min(1.0).sqrt();
        let effort = if is_restart { SETTINGS.restart_intensity * effort } else { effort };
        self.size(effort, side, side, rng)
    }

    pub fn annealing(&self, passes: f64, rng: &mut Rng) -> Size {
        let affordable = SETTINGS.pass_fraction * passes;
        let range = ((affordable / 4.0).clamp(0.2, 8.0), affordable.min(SETTINGS.most_intensity));
        let intensity = between(range, rng);
        let choices = SETTINGS.most_window_work / (intensity * self.least_effort());
        let side = (choices / self.density).sqrt().max(4.0 * self.span);
        let side = self.stride.map_or(side, |stride| stride * between(SETTINGS.chain_side, rng));
        let side = side.min(self.side_holding(self.memory.window));
        self.size(intensity, side, side, rng)
    }
}

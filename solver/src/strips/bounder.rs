//! The dual bound: the linear relaxation, and then ever wider strips in two families that cross.

use super::crossing::{Crossing, is_lazy};
use super::decomposition::Decomposition;
use super::lagrangian::Lagrangian;
use super::prices::Prices;
use super::shifter::Shifter;
use crate::SETTINGS;
use crate::budget::{Crew, Scheduler, Work};
use crate::model::{Cost, Model};
use std::sync::Arc;

/// The memory of the strips apart from their states, per unit of [`Model::size`].
const SETUP_BYTES_PER_SIZE: usize = 12;

/// Each attempt improves the prices and then works on strips, with more effort than the one before.
pub(crate) struct Bounder {
    model: Arc<Model>,
    prices: Prices,
    /// How many attempts have ended.
    pub attempts: u32,
    strips: Option<Decomposition>,
    /// One is retired when its strips grow too large.
    series: Scheduler<Series>,
    /// No assignment costs less.
    pub bound: Cost,
    pub work: Work,
}

impl Bounder {
    pub fn new(model: Arc<Model>) -> Self {
        Self {
            prices: Prices::new(&model),
            attempts: 0,
            strips: None,
            series: Series::all(&model),
            bound: model.cost_of(&model.cheapest()),
            work: 0,
            model,
        }
    }

    pub fn bytes(&self) -> usize {
        self.strips.as_ref().map_or(0, |strips| self.setup_bytes() + strips.shifter.bytes())
    }

    fn setup_bytes(&self) -> usize {
        SETUP_BYTES_PER_SIZE * self.model.size() as usize
    }

    /// Goes on for about `work`, holding at most `bytes`. `None` once it can do no more.
    pub fn step(&mut self, work: Work, bytes: usize, crew: &mut Crew) -> Option<()> {
        let until = self.work + work;
        let bytes = bytes.saturating_sub(self.setup_bytes());
        let first_iterations =
            (SETTINGS.first_pricing_work / SETTINGS.work_to_price / self.model.size())
                .clamp(SETTINGS.price_iterations.0, SETTINGS.price_iterations.1 / 8);
        while self.attempts < SETTINGS.most_attempts && self.work < until && (crew.go_on)() {
            if self.prices.iterations
                < SETTINGS.price_iterations.1.min(first_iterations << self.attempts)
            {
                self.improve_prices();
            } else if let Some(series) = self.series.next(|_| bytes > 0) {
                self.work_on_strips(series, bytes, crew);
            } else {
                (self.strips, self.attempts) = (None, self.attempts + 1);
            }
        }
        (self.attempts < SETTINGS.most_attempts).then_some(())
    }

    /// One iteration, with no strips.
    pub fn improve_prices(&mut self) {
        let Self { model, prices, .. } = self;
        prices.iterate(model);
        self.work += SETTINGS.work_to_price * model.size();
        if prices.iterations.is_multiple_of(SETTINGS.reading_interval) {
            let lagrangian =
                Lagrangian::new(model, |clause| prices.clauses[clause], &prices.limits);
            self.bound = self.bound.max(lagrangian.bound(0));
        }
    }

    /// A series is charged only when its strips are done, so it keeps its turn until then.
    fn work_on_strips(&mut self, number: usize, bytes: usize, crew: &mut Crew) {
        let Self { model, prices, series, .. } = self;
        let before = self.strips.as_ref().map_or(0, |strips| strips.work);
        let strips =
            self.strips.get_or_insert_with(|| series.all[number].decomposition(model, prices));
        let built = strips.step(model, prices, bytes, crew);
        self.work += strips.work - before;
        self.bound = self.bound.max(strips.bound);
        match built {
            Some(()) if !strips.is_over() => return,
            Some(()) => series.all[number].widen(&strips.shifter, strips.bound, model, bytes),
            None => _ = series.retire(number),
        }
        let trails = series.tasks().any(|other| other.bound > strips.bound);
        series.charge(number, strips.work, if trails { SETTINGS.trailing_share } else { 1.0 });
        (self.strips, self.attempts) = (None, self.attempts + 1);
    }
}

/// A series of ever wider strips.
///
/// Where few clauses bind, leaving out the slack ones allows far wider strips. But on a tight board
/// the linear relaxation calls clauses slack that matter. So there is a series for each way, and the
/// one with the better bound gets most of the work.
struct Series {
    keeps_slack: bool,
    /// Of the next strips.
    width: usize,
    rounds: usize,
    /// What the last strips showed.
    bound: Cost,
}

impl Series {
    /// The series that differ on this model, the cheaper one first.
    fn all(model: &Model) -> Scheduler<Self> {
        let ways = if model.clauses.iter().any(is_lazy) { &[false, true][..] } else { &[true] };
        let (width, rounds) = (SETTINGS.first_strip_width, SETTINGS.strip_rounds.0);
        let series = |&keeps_slack| (Self { keeps_slack, width, rounds, bound: Cost::MIN }, 0.0);
        Scheduler::new(ways.iter().map(series))
    }

    fn decomposition(&self, model: &Model, prices: &Prices) -> Decomposition {
        let strips = Crossing::new(model, prices, self.width, self.keeps_slack);
        Decomposition::new(model, prices, strips, self.rounds)
    }

    /// Moves on from finished strips to wider ones, which must fit in `bytes`.
    fn widen(&mut self, done: &Shifter, bound: Cost, model: &Model, bytes: usize) {
        let (per_choice, most) = SETTINGS.cheap_states;
        let cheap = (per_choice * model.choices() as f64).min(most);
        let room = (cheap / done.states() as f64).min(bytes as f64 / done.bytes() as f64);
        self.width += room.log(SETTINGS.growth_per_width).clamp(1.0, 3.0) as usize;
        self.rounds = SETTINGS.strip_rounds.1.max(self.rounds + SETTINGS.strip_rounds.2);
        self.bound = bound;
    }
}

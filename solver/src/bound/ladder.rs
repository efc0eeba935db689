//! A series of ever wider strips.
//!
//! Where few clauses bind, leaving out the idle ones allows far wider strips. But on a tight board the
//! linear relaxation calls clauses idle that matter. So there is a ladder for each way, and the one
//! with the better bound gets most of the work.

use super::cuts::{Cuts, is_lazy};
use super::strips::Strips;
use crate::budget::Work;
use crate::model::{Cost, Model};
use crate::prices::Prices;

/// The first strips' width in positions, and by about how much each further one multiplies the states.
const FIRST_WIDTH: usize = 2;
const GROWTH_PER_WIDTH: f64 = 2.2;
/// Widths are skipped while the strips stay within so many states, per choice and in all.
const CHEAP_STATES: (f64, f64) = (450.0, 32e6);
/// Rounds of visits: to the first strips, to the second ones, and how many more to each later set.
const FIRST_ROUNDS: u32 = 15;
const ROUNDS: u32 = 52;
const MORE_ROUNDS: u32 = 25;
/// The leading ladder gets so many times the work of the other.
const LEADER_SHARE: Work = 8;

pub(super) struct Ladder {
    keeps_idle: bool,
    /// Of the next strips.
    width: usize,
    rounds: u32,
    /// What the last strips showed, and the work of all so far.
    pub bound: Cost,
    work: Work,
}

impl Ladder {
    /// The ladders that differ on this model, the cheaper one last.
    pub fn all(model: &Model) -> Vec<Self> {
        let ways = if model.clauses.iter().any(is_lazy) { &[true, false][..] } else { &[true] };
        let ladder = |&keeps_idle| Self {
            keeps_idle,
            width: FIRST_WIDTH,
            rounds: FIRST_ROUNDS,
            bound: Cost::MIN,
            work: 0,
        };
        ways.iter().map(ladder).collect()
    }

    /// The lowest goes next. `best` is the highest bound of any ladder.
    pub fn clock(&self, best: Cost) -> Work {
        self.work * if self.bound < best { LEADER_SHARE } else { 1 }
    }

    pub fn strips(&self, model: &Model, prices: &Prices) -> Strips {
        let cuts = Cuts::new(model, prices, self.width, self.keeps_idle);
        Strips::new(model, prices, cuts, self.rounds)
    }

    /// Moves on from finished strips to wider ones, for which there are so many bytes.
    pub fn pass(&mut self, strips: &Strips, model: &Model, bytes: usize) {
        let cheap = (CHEAP_STATES.0 * model.choices() as f64).min(CHEAP_STATES.1);
        let room = (cheap / strips.states() as f64).min(bytes as f64 / strips.bytes() as f64);
        self.width += room.log(GROWTH_PER_WIDTH).clamp(1.0, 3.0) as usize;
        self.rounds = ROUNDS.max(self.rounds + MORE_ROUNDS);
        (self.bound, self.work) = (strips.bound, self.work + strips.work);
    }
}

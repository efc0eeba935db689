//! The states of a beam, carried from step to step.
//!
//! A state is the set of open clauses that are still unmet. Its rank is its cost so far less the
//! prices of the clauses that it has met.

use super::beam_columns::{BROKEN, Columns, Halves, Move, Twins, keep, merge, rank};
use crate::SETTINGS;
use crate::budget::Work;
use crate::model::{Slots, Steps};

/// The end of every list of taken steps.
const NOTHING_TAKEN: i32 = -1;

/// A set of open clauses.
pub(super) type Set = u64;

fn halves(set: Set) -> Halves {
    [set as i32, (set >> 32) as i32]
}

pub(super) struct States<'a> {
    steps: &'a Steps,
    /// By clause.
    prices: Vec<i32>,
    slots: Slots<Set>,
    /// The places that `current` takes, and how many of them hold a state that has lost to its twin.
    count: usize,
    beaten: usize,
    current: Columns,
    next: Columns,
    /// Leaving the step's choice, and taking it.
    moves: [Move; 2],
    twins: Twins,
    /// Steps that took their choice, each with the place here of the one before.
    taken: Vec<(u32, i32)>,
    pub work: Work,
}

impl<'a> States<'a> {
    pub fn new(steps: &'a Steps, prices: Vec<i32>) -> Self {
        let mut current = Columns::default();
        current.reserve(1);
        current.latest[0] = NOTHING_TAKEN;
        Self {
            slots: Slots::new(prices.len()),
            steps,
            prices,
            count: 1,
            beaten: 0,
            current,
            next: Columns::default(),
            moves: Default::default(),
            twins: Twins::default(),
            taken: Vec::new(),
            work: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.count - self.beaten
    }

    /// Gives every state both values of the next step's choice, which costs `cost`, and keeps those
    /// within `margin` of the best. `None` if too many clauses are open, or no state is left.
    pub fn advance(&mut self, step: usize, cost: i32, margin: i32) -> Option<()> {
        self.work += SETTINGS.work_per_step + SETTINGS.work_per_beam_state * self.len() as Work;
        let touches = &self.steps.touches[step];
        let effect = self.slots.step(touches)?;
        let (blocks, mut best) = (self.current.seal(self.count), BROKEN);
        for (own, value) in self.moves.iter_mut().zip([false, true]) {
            let (opened, can_be_valid) = effect.apply(0, value);
            (own.opened, own.kept) = (halves(opened), halves(effect.apply(!0, value).0));
            (own.due, own.cost) = (halves(effect.due(value)), cost * i32::from(value));
            own.earnings.clear();
            for touch in touches.iter().filter(|touch| touch.met_by == value) {
                match self.prices[touch.level as usize] {
                    price if touch.opens => own.cost -= price,
                    price => own.earnings.push((halves(self.slots.bit(touch)), price)),
                }
            }
            best = best.min(rank(&self.current, if can_be_valid { blocks } else { 0 }, own));
        }
        let ceiling = (best < BROKEN / 2).then(|| best + margin)?;
        self.next.reserve(2 * self.count);
        let untaken = keep(&self.current, &self.moves[0], ceiling, &mut self.next, 0);
        self.count = keep(&self.current, &self.moves[1], ceiling, &mut self.next, untaken);
        let (latest, first) = (&mut self.next.latest[untaken..self.count], self.taken.len() as i32);
        self.taken.extend(latest.iter().map(|&before| (step as u32, before)));
        latest.iter_mut().zip(first..).for_each(|(latest, place)| *latest = place);
        std::mem::swap(&mut self.current, &mut self.next);
        let start = if effect.keeps_untaken_distinct() { untaken } else { 0 };
        self.beaten = merge(&mut self.current, start..self.count, best, &mut self.twins);
        Some(())
    }

    /// After the last step, the assignment of the best state.
    pub fn assignment(&self) -> Vec<bool> {
        let best = (0..self.count).min_by_key(|&state| self.current.ranks[state]).unwrap_or(0);
        let (mut values, mut place) =
            (vec![false; self.steps.order.len()], self.current.latest[best]);
        while let Some(&(step, before)) = self.taken.get(place as usize) {
            (values[self.steps.order[step as usize].index()], place) = (true, before);
        }
        values
    }
}

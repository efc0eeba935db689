//! Gives each open clause of a sweep a bit, so that a set of them is one unsigned number.

use crate::model::Touch;
use num_traits::PrimInt;

/// What one step does to the set of unmet clauses.
#[derive(Clone, Copy)]
pub(crate) struct Effect<Set> {
    opens: Set,
    /// For each value of the step's choice: the clauses that it meets, and those that close unmet by it.
    met: [Set; 2],
    missed: [Set; 2],
}

impl<Set: PrimInt> Effect<Set> {
    /// The unmet clauses after the step takes a value, and whether none of them has closed.
    #[inline(always)]
    pub fn apply(self, unmet: Set, value: bool) -> (Set, bool) {
        let after = (unmet | self.opens) & !self.met[usize::from(value)];
        (after, (after & self.missed[usize::from(value)]).is_zero())
    }

    /// The clauses that close unmet under a value, unless they are met already.
    #[inline]
    pub fn due(self, value: bool) -> Set {
        self.missed[usize::from(value)]
    }

    /// Whether the step can merge no state that leaves the choice with any other state. That holds
    /// if leaving it meets no clause and the step opens one, which is the usual case in a cover.
    #[inline]
    pub fn keeps_untaken_distinct(self) -> bool {
        self.met[0].is_zero() && !self.opens.is_zero()
    }
}

pub(crate) struct Slots<Set> {
    by_level: Vec<u8>,
    used: Set,
}

impl<Set: PrimInt> Slots<Set> {
    pub fn new(clauses: usize) -> Self {
        Self { by_level: vec![0; clauses], used: Set::zero() }
    }

    /// The bit of a clause that the latest step touches.
    #[inline(always)]
    pub fn bit(&self, touch: &Touch) -> Set {
        Set::one() << usize::from(self.by_level[touch.level as usize])
    }

    /// Moves on by one step. `None` if too many clauses are open.
    #[inline]
    pub fn step(&mut self, touches: &[Touch]) -> Option<Effect<Set>> {
        let (mut opens, mut closes, mut met) = (Set::zero(), Set::zero(), [Set::zero(); 2]);
        for touch in touches {
            if touch.opens {
                let free = Some(!self.used).filter(|free| !free.is_zero())?;
                self.by_level[touch.level as usize] = free.trailing_zeros() as u8;
            }
            let bit = self.bit(touch);
            let add = |set: &mut Set, is_in: bool| *set = if is_in { *set | bit } else { *set };
            add(&mut self.used, true);
            add(&mut opens, touch.opens);
            add(&mut closes, touch.closes);
            add(&mut met[usize::from(touch.met_by)], true);
        }
        self.used = self.used & !closes;
        Some(Effect { opens, met, missed: [closes & met[1], closes & met[0]] })
    }
}

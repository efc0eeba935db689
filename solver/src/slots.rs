//! Gives each open clause of a sweep a bit, so that a set of them is one number.

use crate::steps::Touch;

/// A set of open clauses.
pub(crate) type Set = u64;

/// What one step does to the set of unmet clauses.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effect {
    opens: Set,
    /// For each value of the step's choice: the clauses that it meets, and those that close unmet by it.
    met: [Set; 2],
    missed: [Set; 2],
}

impl Effect {
    /// The unmet clauses after the step takes a value, and whether none of them has closed.
    #[inline]
    pub fn apply(self, unmet: Set, value: bool) -> (Set, bool) {
        let after = (unmet | self.opens) & !self.met[usize::from(value)];
        (after, after & self.missed[usize::from(value)] == 0)
    }

    /// Whether the sets that come of leaving the choice differ from each other and from those that
    /// come of taking it. They mostly do: leaving it meets nothing, and opens a clause that taking meets.
    #[inline]
    pub fn keeps_untaken_distinct(self) -> bool {
        self.met[0] == 0 && self.opens != 0
    }
}

pub(crate) struct Slots {
    by_level: Vec<u8>,
    used: Set,
}

impl Slots {
    pub fn new(clauses: usize) -> Self {
        Self { by_level: vec![0; clauses], used: 0 }
    }

    /// The set of just the clause that the latest step touches so.
    #[inline]
    pub fn bit(&self, touch: &Touch) -> Set {
        1 << self.by_level[touch.level as usize]
    }

    /// Moves on by one step. `None` if too many clauses are open.
    #[inline]
    pub fn step(&mut self, touches: &[Touch]) -> Option<Effect> {
        let mut effect = Effect::default();
        for touch in touches {
            if touch.opens {
                let slot = Some(self.used.trailing_ones()).filter(|&slot| slot < Set::BITS)?;
                self.by_level[touch.level as usize] = slot as u8;
            }
            let bit = self.bit(touch);
            self.used |= bit;
            effect.opens |= bit * Set::from(touch.opens);
            effect.met[usize::from(touch.met_by)] |= bit;
            effect.missed[usize::from(!touch.met_by)] |= bit * Set::from(touch.closes);
        }
        self.used &= !(effect.missed[0] | effect.missed[1]);
        Some(effect)
    }
}

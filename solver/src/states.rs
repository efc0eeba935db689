//! A sweep that lists its states one by one, for the methods that can afford to drop most of them.
//!
//! A state is the set of open clauses that are still unmet. Its rank is its cost so far less the
//! prices of the clauses that it has met.

use crate::budget::Work;
use crate::sweep::Plan;

/// The work of carrying one state of one word through one step.
pub(crate) const WORK_PER_STATE: Work = 18;

/// Holds up to 64 open clauses for each of its `WORDS`.
#[derive(Clone, Copy)]
pub(crate) struct State<const WORDS: usize> {
    unmet: [u64; WORDS],
    pub rank: i32,
    /// The state before, doubled, plus the value taken.
    origin: u32,
}

pub(crate) struct States<const WORDS: usize> {
    pub plan: Plan,
    /// By clause.
    prices: Vec<i32>,
    /// By level, the bit that stands for an open clause; and the bits in use.
    slots: Vec<u16>,
    used: [u64; WORDS],
    pub current: Vec<State<WORDS>>,
    candidates: Vec<State<WORDS>>,
    /// Where in `current` a state with this hash was last put. Stale entries do no harm.
    places: Vec<u32>,
    /// The origins of every step's states, and where each step's begin.
    origins: Vec<u32>,
    starts: Vec<usize>,
    pub work: Work,
}

impl<const WORDS: usize> States<WORDS> {
    const START: State<WORDS> = State { unmet: [0; WORDS], rank: 0, origin: 0 };

    pub fn new(plan: Plan, prices: Vec<i32>) -> Self {
        Self {
            slots: vec![0; prices.len()],
            plan,
            prices,
            used: [0; WORDS],
            current: vec![Self::START],
            candidates: Vec::new(),
            places: Vec::new(),
            origins: Vec::new(),
            starts: Vec::new(),
            work: 0,
        }
    }

    /// Goes back to before the first step.
    pub fn rewind(&mut self) {
        (self.used, self.current) = ([0; WORDS], vec![Self::START]);
        self.origins.clear();
        self.starts.clear();
    }

    /// The step that comes next, if any does.
    pub fn next_step(&self) -> Option<usize> {
        Some(self.starts.len()).filter(|&step| step < self.plan.order.len())
    }

    pub fn bytes(&self) -> usize {
        (self.current.capacity() + self.candidates.capacity()) * size_of::<State<WORDS>>()
            + (self.places.capacity() + self.origins.capacity()) * size_of::<u32>()
    }

    /// Gives every state both values of the next choice, at these costs. `select` moves the candidates
    /// to keep to the front and counts them. `None` if too many clauses are open.
    pub fn advance(
        &mut self,
        costs: [i32; 2],
        select: impl FnOnce(&mut [State<WORDS>]) -> usize,
    ) -> Option<()> {
        self.work += 100 + WORK_PER_STATE * (self.current.len() * WORDS.isqrt()) as Work;
        let count = self.extend(costs)?;
        let kept = select(&mut self.candidates[..count]);
        self.merge(kept);
        self.starts.push(self.origins.len());
        self.origins.extend(self.current.iter().map(|state| state.origin));
        Some(())
    }

    fn extend(&mut self, costs: [i32; 2]) -> Option<usize> {
        let touches = &self.plan.touches[self.starts.len()];
        // For each value, the closing clauses that it does not meet.
        let (mut opens, mut missed) = ([0; WORDS], [[0; WORDS]; 2]);
        for touch in touches {
            if touch.opens {
                let word = self.used.iter().position(|&word| word != u64::MAX)?;
                self.slots[touch.level as usize] =
                    (64 * word) as u16 + self.used[word].trailing_ones() as u16;
            }
            let (word, bit) = locate::<WORDS>(self.slots[touch.level as usize]);
            self.used[word] |= 1 << bit;
            opens[word] |= u64::from(touch.opens) << bit;
            missed[usize::from(!touch.met_by)][word] |= u64::from(touch.closes) << bit;
        }
        (0..WORDS).for_each(|word| self.used[word] &= !(missed[0][word] | missed[1][word]));
        self.candidates.resize(self.candidates.len().max(2 * self.current.len()), Self::START);
        let mut count = 0;
        for value in 0..2 {
            let first = count;
            for (index, state) in self.current.iter().enumerate() {
                let unmet: [u64; WORDS] =
                    std::array::from_fn(|word| state.unmet[word] | opens[word]);
                self.candidates[count] = State {
                    unmet,
                    rank: state.rank + costs[value],
                    origin: (2 * index + value) as u32,
                };
                count += usize::from(
                    (0..WORDS).fold(0, |any, word| any | unmet[word] & missed[value][word]) == 0,
                );
            }
            for touch in touches.iter().filter(|touch| usize::from(touch.met_by) == value) {
                let (word, bit) = locate::<WORDS>(self.slots[touch.level as usize]);
                let price = self.prices[self.plan.clauses[touch.level as usize] as usize];
                for state in &mut self.candidates[first..count] {
                    state.rank -= price & -((state.unmet[word] >> bit & 1) as i32);
                    state.unmet[word] &= !(1 << bit);
                }
            }
        }
        Some(count)
    }

    /// Makes the first candidates current, keeping the better of two with the same unmet clauses.
    /// A pair that the table misses only costs time.
    fn merge(&mut self, kept: usize) {
        let slots = (8 * kept).next_power_of_two().max(2);
        self.places.resize(self.places.len().max(slots), 0);
        self.current.clear();
        for &candidate in &self.candidates[..kept] {
            let hash = candidate.unmet.iter().fold(0u64, |hash, &word| {
                (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            });
            let place = &mut self.places[(hash >> (u64::BITS - slots.trailing_zeros())) as usize];
            match self.current.get_mut(*place as usize) {
                Some(twin) if twin.unmet == candidate.unmet => {
                    if candidate.rank < twin.rank {
                        *twin = candidate;
                    }
                }
                _ => {
                    *place = self.current.len() as u32;
                    self.current.push(candidate);
                }
            }
        }
    }

    /// After the last step, the assignment of the state that is left.
    pub fn assignment(&self) -> Vec<bool> {
        let (mut values, mut state) = (vec![false; self.plan.order.len()], 0);
        for (choice, start) in self.plan.order.iter().zip(&self.starts).rev() {
            let origin = self.origins[start + state] as usize;
            (values[choice.index()], state) = (origin & 1 == 1, origin >> 1);
        }
        values
    }
}

/// A slot's word, and its bit in that word.
#[inline]
fn locate<const WORDS: usize>(slot: u16) -> (usize, u16) {
    (usize::from(slot / 64) % WORDS, slot % 64)
}

//! The loops that a beam spends its time in, over eight states at a time.
//!
//! Each has a path for AVX2, chosen at run time, and a plain twin that gives the same result.

use std::hint::select_unpredictable;
use std::ops::Range;

const LANES: usize = 8;
/// The rank of what breaks a clause, and of places that hold no state. Costs move it only a little.
pub(super) const BROKEN: i32 = 1 << 30;

/// The lower and the upper bits of a set of open clauses.
pub(super) type Halves = [i32; 2];

/// States as columns. They are longer than needed, by a block of lanes at least.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Columns {
    pub unmet: [Vec<i32>; 2],
    pub ranks: Vec<i32>,
    /// The latest step at which each took the choice, as a place in a list of those.
    pub latest: Vec<i32>,
}

impl Columns {
    /// Makes room for this many states.
    pub fn reserve(&mut self, states: usize) {
        if self.ranks.len() < states + LANES {
            let Self { unmet: [low, high], ranks, latest } = self;
            [low, high, ranks, latest]
                .into_iter()
                .for_each(|own| own.resize(2 * states + LANES, 0));
        }
    }

    /// With lengths that the compiler knows to be equal.
    #[inline(always)]
    fn all(&mut self) -> [&mut [i32]; 4] {
        let (size, Self { unmet: [low, high], ranks, latest }) = (self.ranks.len(), self);
        [&mut low[..size], &mut high[..size], ranks, &mut latest[..size]]
    }

    /// Empties the places after the first `states`, and returns the blocks that hold those.
    pub fn seal(&mut self, states: usize) -> usize {
        self.ranks[states..][..LANES].fill(BROKEN);
        states.div_ceil(LANES)
    }
}

#[inline(always)]
fn in_blocks(column: &[i32]) -> &[[i32; LANES]] {
    column.as_chunks().0
}

/// What one value of a step's choice does to a state.
#[derive(Default)]
pub(super) struct Move {
    pub cost: i32,
    /// The clauses that it meets, each with the price that it earns where that one is still unmet.
    pub earnings: Vec<(Halves, i32)>,
    /// The clauses that must be met already.
    pub due: Halves,
    /// The unmet clauses that stay so, and those that join them.
    pub kept: Halves,
    pub opened: Halves,
    /// By block: each state's rank after the move.
    pub ranks: Vec<[i32; LANES]>,
}

/// Ranks the states of the first `blocks` after a move, and returns the best rank.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn rank(states: &Columns, blocks: usize, step: &mut Move) -> i32 {
    step.ranks.resize(blocks, [0; LANES]);
    let (low, high, before) =
        (in_blocks(&states.unmet[0]), in_blocks(&states.unmet[1]), in_blocks(&states.ranks));
    let mut best = [BROKEN; LANES];
    for (((after, low), high), before) in step.ranks.iter_mut().zip(low).zip(high).zip(before) {
        let is_met = |lane: usize, set: Halves| low[lane] & set[0] | high[lane] & set[1] == 0;
        let mut ranks = [0; LANES];
        for lane in 0..LANES {
            ranks[lane] =
                select_unpredictable(is_met(lane, step.due), before[lane], BROKEN) + step.cost;
        }
        for &(clause, price) in &step.earnings {
            for (lane, rank) in ranks.iter_mut().enumerate() {
                *rank -= select_unpredictable(is_met(lane, clause), 0, price);
            }
        }
        for lane in 0..LANES {
            best[lane] = best[lane].min(ranks[lane]);
        }
        *after = ranks;
    }
    best.into_iter().fold(BROKEN, i32::min)
}

/// Writes the states that rank no higher than `ceiling` after a move into `to`, from `start` on.
/// Returns their end.
pub(super) fn keep(
    from: &Columns,
    step: &Move,
    ceiling: i32,
    to: &mut Columns,
    start: usize,
) -> usize {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        #[expect(unsafe_code, reason = "all that it needs is the instructions, which are there")]
        return unsafe { avx2::keep(from, step, ceiling, to, start) };
    }
    keep_plainly(from, step, ceiling, to, start)
}

/// It does not branch on the states, as no processor could guess which survive.
fn keep_plainly(
    from: &Columns,
    step: &Move,
    ceiling: i32,
    to: &mut Columns,
    mut end: usize,
) -> usize {
    let states = from.unmet[0].iter().zip(&from.unmet[1]).zip(&from.latest);
    let [lows, highs, ranks, latest] = to.all();
    for (&rank, ((low, high), &own)) in step.ranks.as_flattened().iter().zip(states) {
        lows[end] = low & step.kept[0] | step.opened[0];
        highs[end] = high & step.kept[1] | step.opened[1];
        (ranks[end], latest[end]) = (rank, own);
        end += usize::from(rank <= ceiling);
    }
    end
}

/// Scratch space for [`merge`].
#[derive(Default)]
pub(super) struct Twins {
    /// By state.
    hashes: Vec<u32>,
    /// By hash: the best state's rank above the best of all, and its place in the lower bits.
    winners: Vec<u32>,
}

/// Among these places, breaks the worse of two states with the same unmet clauses, and returns how
/// many it broke. None ranks below `best`. A pair that the table misses only costs time.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn merge(
    states: &mut Columns,
    places: Range<usize>,
    best: i32,
    twins: &mut Twins,
) -> usize {
    const PLACE_BITS: u32 = 22;
    let [low, high, ranks, _] = states.all();
    let (low, high, ranks) = (&low[places.clone()], &high[places.clone()], &mut ranks[places]);
    let bits = (4 * low.len()).next_power_of_two().max(2).ilog2();
    twins.hashes.resize(low.len(), 0);
    for ((hash, &low), &high) in twins.hashes.iter_mut().zip(low).zip(high) {
        let mixed = (low as u32).wrapping_add((high as u32).wrapping_mul(0x85EB_CA6B));
        *hash = mixed.wrapping_mul(0x9E37_79B1) >> (u32::BITS - bits);
    }
    twins.winners.clear();
    twins.winners.resize(1 << bits, u32::MAX);
    let (winners, mut broken) = (&mut twins.winners[..], 0);
    for ((&hash, &rank), place) in twins.hashes.iter().zip(&*ranks).zip(0..) {
        let winner = &mut winners[hash as usize];
        *winner = (*winner).min(((rank - best) as u32) << PLACE_BITS | place);
    }
    for (place, (&hash, rank)) in twins.hashes.iter().zip(ranks).enumerate().take(low.len()) {
        let winner = (winners[hash as usize] % (1 << PLACE_BITS)) as usize;
        let has_lost =
            (winner != place) & (low[winner] ^ low[place] | high[winner] ^ high[place] == 0);
        *rank += BROKEN * i32::from(has_lost);
        broken += usize::from(has_lost);
    }
    broken
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{Columns, LANES, Move, in_blocks};
    use bytemuck::cast;
    use std::arch::x86_64::*;

    /// For each set of lanes, as bits: those lanes in order, and then any.
    static PACKINGS: [[i32; LANES]; 1 << LANES] = {
        let (mut packings, mut place) = ([[0; LANES]; 1 << LANES], 0);
        while place < LANES << LANES {
            let (set, lane) = (place / LANES, place % LANES);
            if set >> lane & 1 == 1 {
                packings[set][(set & ((1 << lane) - 1)).count_ones() as usize] = lane as i32;
            }
            place += 1;
        }
        packings
    };

    #[target_feature(enable = "avx2,popcnt")]
    pub fn keep(
        from: &Columns,
        step: &Move,
        ceiling: i32,
        to: &mut Columns,
        mut end: usize,
    ) -> usize {
        let (lows, highs, latest) =
            (in_blocks(&from.unmet[0]), in_blocks(&from.unmet[1]), in_blocks(&from.latest));
        let moved = |unmet: [i32; LANES], half: usize| {
            let kept = _mm256_and_si256(cast(unmet), _mm256_set1_epi32(step.kept[half]));
            _mm256_or_si256(kept, _mm256_set1_epi32(step.opened[half]))
        };
        let [to_lows, to_highs, to_ranks, to_latest] = to.all();
        for (((&ranks, &low), &high), &latest) in step.ranks.iter().zip(lows).zip(highs).zip(latest)
        {
            let stays = _mm256_cmpgt_epi32(_mm256_set1_epi32(ceiling + 1), cast(ranks));
            let set = _mm256_movemask_ps(cast(stays)) as u8;
            let write = |column: &mut [i32], values: __m256i| {
                let packed = _mm256_permutevar8x32_epi32(values, cast(PACKINGS[usize::from(set)]));
                column[end..end + LANES].copy_from_slice(&cast::<_, [i32; LANES]>(packed));
            };
            write(to_lows, moved(low, 0));
            write(to_highs, moved(high, 1));
            write(to_ranks, cast(ranks));
            write(to_latest, cast(latest));
            end += set.count_ones() as usize;
        }
        end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chosen_path_and_its_plain_twin_keep_the_same_states() {
        let mut rng = fastrand::Rng::with_seed(0);
        for states in 1..200 {
            let (mut from, mut to) = (Columns::default(), Columns::default());
            from.reserve(states);
            to.reserve(2 * states);
            from.unmet
                .iter_mut()
                .chain([&mut from.latest])
                .flatten()
                .for_each(|own| *own = rng.i32(..));
            from.ranks.fill_with(|| rng.i32(-50..50));
            let [kept, opened] = [(); 2].map(|()| [rng.i32(..), rng.i32(..)]);
            let mut step = Move {
                kept,
                opened,
                due: [0, 4],
                cost: 3,
                earnings: vec![([2, 0], 7)],
                ranks: Vec::new(),
            };
            let blocks = from.seal(states);
            let best = rank(&from, blocks, &mut step);
            let valid = (0..states).filter(|&k| from.unmet[1][k] & 4 == 0);
            let ranks =
                Vec::from_iter(valid.map(|k| from.ranks[k] + 3 - 7 * (from.unmet[0][k] >> 1 & 1)));
            assert_eq!((best < BROKEN / 2).then_some(best), ranks.iter().copied().min());

            let (mut twin, start) = (to.clone(), rng.usize(..states));
            let end = keep(&from, &step, 10, &mut to, start);
            assert_eq!(keep_plainly(&from, &step, 10, &mut twin, start), end);
            assert!(to.ranks[start..end].iter().eq(ranks.iter().filter(|&&rank| rank <= 10)));
            let written = |own: &Columns| {
                [&own.unmet[0], &own.unmet[1], &own.ranks, &own.latest]
                    .map(|column| column[..end].to_vec())
            };
            assert_eq!(written(&to), written(&twin));
        }
    }
}

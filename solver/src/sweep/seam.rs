//! Joins two fronts that have met: which of them is to meet each clause that is open between them.
//!
//! It is a shortest path down both diagrams at once, by branch and bound with a memo.

use super::diagram::{Edge, Node, NodeId};
use crate::SETTINGS;
use crate::budget::Work;
use crate::model::{Cost, Level, Refusal};
use rustc_hash::FxHashMap;

const INFINITE: Cost = Cost::MAX / 4;
/// With its share of a table that has just doubled.
const BYTES_PER_PAIR: usize = 96;

/// A node of each diagram.
type Pair = [NodeId; 2];

/// What is known of the paths from a pair on.
#[derive(Clone, Copy)]
struct Known {
    /// None costs less.
    cost: Cost,
    /// One costs just that, and begins with this place in [`Seam::ways`].
    way: Option<u8>,
}

pub(super) struct Seam {
    /// Their levels are places in `levels`, and a terminal's is the end of that.
    diagrams: [Vec<Node>; 2],
    roots: Pair,
    /// Those of the open clauses, rising.
    levels: Vec<Level>,
    known: FxHashMap<Pair, Known>,
    pub work: Work,
}

impl Seam {
    pub fn new(mut diagrams: [Vec<Node>; 2], roots: Pair, levels: Vec<Level>) -> Self {
        for node in diagrams.iter_mut().flatten() {
            node.level = levels.partition_point(|&level| level < node.level) as Level;
        }
        Self { diagrams, roots, levels, known: FxHashMap::default(), work: 0 }
    }

    pub fn bytes(&self) -> usize {
        let nodes = self.diagrams[0].len() + self.diagrams[1].len();
        nodes * size_of::<Node>() + self.known.len() * BYTES_PER_PAIR
    }

    /// Goes on for about `work`. Returns the least sum of the two diagrams, once that is known.
    pub fn step(&mut self, work: Work) -> Result<Option<Cost>, Refusal> {
        match self.least(self.roots, INFINITE / 2, self.work + work) {
            Some(least) if least >= INFINITE / 2 => Err(Refusal::Infeasible),
            least => Ok(least),
        }
    }

    /// After the last step: the levels of the clauses that each front is to meet.
    pub fn demands(&self) -> [Vec<Level>; 2] {
        let (mut owners, mut pair) = (vec![0; self.levels.len()], self.roots);
        while let Some(way) = self.known.get(&pair).and_then(|known| known.way) {
            owners[self.level(pair)] = usize::from(way);
            pair = self.ways(pair)[usize::from(way)].expect("the best way exists").0;
        }
        let owned = self.levels.iter().zip(owners);
        [0, 1].map(|front| owned.clone().filter(|own| own.1 == front).map(|own| *own.0).collect())
    }

    fn level(&self, [a, b]: Pair) -> usize {
        self.diagrams[0][a as usize].level.min(self.diagrams[1][b as usize].level) as usize
    }

    /// For each front, where it leads and what it costs if that front meets the pair's top clause. A
    /// front whose node skips the level meets it for nothing, so then the other need not try.
    fn ways(&self, pair: Pair) -> [Option<(Pair, Cost)>; 2] {
        let level = self.level(pair) as Level;
        let [a, b] = [0, 1].map(|front| self.diagrams[front][pair[front] as usize]);
        let finite =
            |high: Edge, to: Pair| (!high.is_infinite()).then_some((to, high.weight.into()));
        match (a.level == level, b.level == level) {
            (true, true) => {
                [finite(a.high, [a.high.node, b.low]), finite(b.high, [a.low, b.high.node])]
            }
            (false, _) => [Some(([pair[0], b.low], 0)), None],
            (true, false) => [None, Some(([a.low, pair[1]], 0))],
        }
    }

    /// The least cost from a pair on if that is below `ceiling`, and otherwise a bound that is not.
    /// `None` once the work has reached `until`; what was finished is kept.
    fn least(&mut self, pair: Pair, ceiling: Cost, until: Work) -> Option<Cost> {
        let mut floor = 0;
        if ceiling <= 0 || self.level(pair) == self.levels.len() {
            return Some(floor);
        }
        if let Some(known) = self.known.get(&pair) {
            floor = known.cost;
            if known.way.is_some() || floor >= ceiling {
                return Some(floor);
            }
        }
        let ways = self.ways(pair);
        let [first, second] = ways.map(|way| way.map_or(INFINITE, |(_, cost)| cost));
        let mut best = Known { cost: INFINITE, way: None };
        for way in if first <= second { [0, 1] } else { [1, 0] } {
            if let Some((to, cost)) = ways[usize::from(way)].filter(|_| best.cost > floor) {
                let cost = cost + self.least(to, ceiling.min(best.cost) - cost, until)?;
                if cost < best.cost {
                    best = Known { cost, way: (cost < ceiling).then_some(way) };
                }
            }
        }
        self.known.insert(pair, best);
        self.work += SETTINGS.work_per_operation;
        (self.work < until || pair == self.roots).then_some(best.cost)
    }
}

//! Joins two fronts that have met: which of them is to meet each clause that is open between them.
//!
//! It is a shortest path down both diagrams at once, by branch and bound. The bound lets each diagram
//! take its own path, and pay a price for each clause that it leaves to the other. Any prices give a
//! true bound, and subgradient steps (Held and Karp, 1971) make it nearly exact.

use super::diagram::{Edge, Node, NodeId};
use crate::SETTINGS;
use crate::budget::Work;
use crate::model::{Cost, Level, Refusal, UNIT, round_up};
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
    /// In fixed point: each level's price, and the sum of those from each level down.
    prices: Vec<Cost>,
    below: Vec<Cost>,
    /// By diagram and node: the cost of the cheapest path with its prices, in fixed point.
    to_go: [Vec<Cost>; 2],
    pricings: u32,
    known: FxHashMap<Pair, Known>,
    pub work: Work,
}

impl Seam {
    pub fn new(mut diagrams: [Vec<Node>; 2], roots: Pair, levels: Vec<Level>) -> Self {
        for node in diagrams.iter_mut().flatten() {
            node.level = levels.partition_point(|&level| level < node.level) as Level;
        }
        let to_go = diagrams.each_ref().map(|nodes| vec![0; nodes.len()]);
        let (prices, below) = (vec![0; levels.len() + 1], vec![0; levels.len() + 1]);
        let known = FxHashMap::default();
        Self { diagrams, roots, levels, prices, below, to_go, pricings: 0, known, work: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.nodes() * (size_of::<Node>() + size_of::<Cost>()) + self.known.len() * BYTES_PER_PAIR
    }

    fn nodes(&self) -> usize {
        self.diagrams[0].len() + self.diagrams[1].len()
    }

    /// Goes on for about `work`. Returns the least sum of the two diagrams, once that is known.
    pub fn step(&mut self, work: Work) -> Result<Option<Cost>, Refusal> {
        let until = self.work + work;
        while self.pricings < SETTINGS.seam_pricings && self.work < until {
            self.reprice();
        }
        let is_priced = self.pricings == SETTINGS.seam_pricings;
        match is_priced.then(|| self.least(self.roots, INFINITE / 2, until)).flatten() {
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

    /// Prices rise where both cheapest paths leave a clause to the other, and fall where neither does.
    fn reprice(&mut self) {
        let mut slopes = vec![-1.0; self.levels.len()];
        for ((nodes, to_go), root) in self.diagrams.iter().zip(&self.to_go).zip(self.roots) {
            let mut node = nodes[root as usize];
            while let Some(slope) = slopes.get_mut(node.level as usize) {
                let [low, high] = costs(&node, &self.prices, to_go);
                *slope += f64::from(low < high);
                node = nodes[if low < high { node.low } else { node.high.node } as usize];
            }
        }
        let ((first, last), all) = (SETTINGS.seam_stride, self.diagrams.iter().flatten());
        let scale = all.take(1 << 12).map(|node| node.high.weight).fold(1, i32::max);
        let cooled =
            (last / first).powf(f64::from(self.pricings) / f64::from(SETTINGS.seam_pricings));
        let stride = UNIT as f64 * f64::from(scale) * first * cooled;
        for (level, slope) in slopes.iter().enumerate().rev() {
            self.prices[level] = (self.prices[level] + (stride * slope) as Cost).max(0);
            self.below[level] = self.below[level + 1] + self.prices[level];
        }
        for (nodes, to_go) in self.diagrams.iter().zip(&mut self.to_go) {
            to_go[Edge::INFINITE.node as usize] = INFINITE;
            for (id, node) in nodes.iter().enumerate().skip(Edge::FREE.node as usize + 1) {
                let [low, high] = costs(node, &self.prices, to_go);
                to_go[id] = low.min(high);
            }
        }
        self.pricings += 1;
        self.work += self.nodes() as Work;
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

    /// In fixed point. No path from a pair costs less.
    fn bound(&self, pair @ [a, b]: Pair) -> Cost {
        self.to_go[0][a as usize] + self.to_go[1][b as usize] - self.below[self.level(pair)]
    }

    /// The least cost from a pair on if that is below `ceiling`, and otherwise a bound that is not.
    /// `None` once the work has reached `until`; what was finished is kept.
    fn least(&mut self, pair: Pair, ceiling: Cost, until: Work) -> Option<Cost> {
        let mut floor = round_up(self.bound(pair));
        if floor >= ceiling || self.level(pair) == self.levels.len() {
            return Some(floor);
        }
        if let Some(known) = self.known.get(&pair) {
            floor = floor.max(known.cost);
            if known.way.is_some() || floor >= ceiling {
                return Some(floor);
            }
        }
        let ways = self.ways(pair);
        let [first, second] =
            ways.map(|way| way.map_or(INFINITE, |(to, cost)| UNIT * cost + self.bound(to)));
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

/// The cheapest paths by a node's low edge and by its high one, with their prices.
#[inline]
fn costs(node: &Node, prices: &[Cost], to_go: &[Cost]) -> [Cost; 2] {
    [
        prices[node.level as usize] + to_go[node.low as usize],
        UNIT * Cost::from(node.high.weight) + to_go[node.high.node as usize],
    ]
}

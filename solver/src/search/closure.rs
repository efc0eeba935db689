//! Minimum-weight closure (Picard, 1976): the cheapest set of changes in which each change has those
//! that it requires. It is a minimum cut.
//!
//! Savings flow along the requirements and pay for costs. A change belongs to the set unless it is
//! tied to a cost that the flow leaves unpaid.

use crate::lists::Lists;
use crate::model::Cost;

/// The cost of a change that cannot be made.
pub(super) const IMPOSSIBLE: Cost = Cost::MAX / 4;
const DEAD: u32 = u32::MAX;

/// One end of a requirement: the change at the other end, and which requirement it is.
#[derive(Clone, Copy, Default)]
struct Link {
    other: u32,
    requirement: u32,
    /// This change requires the other. Flow may always go that way, and back as far as it has come.
    forward: bool,
}

struct Network {
    links: Lists<Link>,
    flows: Vec<Cost>,
    /// Costs not yet paid, and as negative numbers savings not yet spent.
    balances: Vec<Cost>,
    /// The last search that reached each change, or `DEAD` if no unpaid cost can be reached from it.
    reached: Vec<u32>,
    searches: u32,
    /// The changes of this search, each with the place here of the one before and the link from it.
    queue: Vec<(u32, usize, Link)>,
}

/// For each change, whether to make it. Of the cheapest sets, this is the largest.
pub(super) fn cheapest(costs: Vec<Cost>, requirements: &[(u32, u32)]) -> Vec<bool> {
    let ends = requirements.iter().zip(0..).flat_map(|(&(from, to), requirement)| {
        [
            (from as usize, Link { other: to, requirement, forward: true }),
            (to as usize, Link { other: from, requirement, forward: false }),
        ]
    });
    let mut network = Network {
        links: Lists::group(costs.len(), ends),
        flows: vec![0; requirements.len()],
        reached: vec![0; costs.len()],
        balances: costs,
        searches: 0,
        queue: Vec::new(),
    };
    for change in 0..network.balances.len() {
        while network.balances[change] < 0 && network.reached[change] != DEAD {
            network.spend(change);
        }
    }
    let Network { links, flows, balances, .. } = network;
    let mut made: Vec<bool> = balances.iter().map(|&balance| balance <= 0).collect();
    let mut refused: Vec<usize> = (0..made.len()).filter(|&change| !made[change]).collect();
    while let Some(change) = refused.pop() {
        let dependents = links[change]
            .iter()
            .filter(|link| !link.forward || flows[link.requirement as usize] > 0);
        refused.extend(
            dependents
                .map(|link| link.other as usize)
                .filter(|&other| std::mem::take(&mut made[other])),
        );
    }
    made
}

impl Network {
    /// Sends savings from `source` to the nearest unpaid cost, if any can be reached.
    fn spend(&mut self, source: usize) {
        self.searches += 1;
        self.reached[source] = self.searches;
        self.queue.clear();
        self.queue.push((source as u32, 0, Link::default()));
        let mut next = 0;
        while let Some(&(change, ..)) = self.queue.get(next) {
            for &link in &self.links[change as usize] {
                let other = link.other as usize;
                if self.reached[other] < self.searches
                    && (link.forward || self.flows[link.requirement as usize] > 0)
                {
                    self.reached[other] = self.searches;
                    self.queue.push((link.other, next, link));
                    if self.balances[other] > 0 {
                        return self.pay(source, other);
                    }
                }
            }
            next += 1;
        }
        self.queue.iter().for_each(|&(change, ..)| self.reached[change as usize] = DEAD);
    }

    /// Moves as much as possible along the path to the last change in the queue.
    fn pay(&mut self, source: usize, sink: usize) {
        let places =
            std::iter::successors(Some(self.queue.len() - 1), |&place| Some(self.queue[place].1));
        let path = places.take_while(|&place| place > 0).map(|place| self.queue[place].2);
        let returns = path
            .clone()
            .filter(|link| !link.forward)
            .map(|link| self.flows[link.requirement as usize]);
        let amount = returns.fold(self.balances[sink].min(-self.balances[source]), Cost::min);
        path.for_each(|link| {
            self.flows[link.requirement as usize] += if link.forward { amount } else { -amount }
        });
        self.balances[source] += amount;
        self.balances[sink] -= amount;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_brute_force() {
        for seed in 0..2000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let count = rng.u32(1..9);
            let costs: Vec<Cost> = (0..count)
                .map(|_| if rng.u8(..12) == 0 { IMPOSSIBLE / 8 } else { rng.i64(-3..4) })
                .collect();
            let requirements: Vec<_> =
                (0..rng.u32(..2 * count)).map(|_| (rng.u32(..count), rng.u32(..count))).collect();
            let sets = (0..1u32 << count)
                .filter(|set| requirements.iter().all(|(a, b)| set >> a & 1 <= set >> b & 1));
            let cost = |set: u32| {
                (0..count).filter(|k| set >> k & 1 == 1).map(|k| costs[k as usize]).sum::<Cost>()
            };
            let best = sets.min_by_key(|&set| (cost(set), set.count_zeros())).unwrap();
            let expected: Vec<bool> = (0..count).map(|k| best >> k & 1 == 1).collect();
            assert_eq!(cheapest(costs, &requirements), expected, "seed {seed}");
        }
    }
}

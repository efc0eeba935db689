//! Cuts a model into strips whose exact optima add up to a bound.
//!
//! Each clause goes to one strip. A choice that several strips use has a copy in each, and the copies
//! share its cost. Any sharing gives a true bound, and one under which the copies agree gives the
//! optimum. Shares start from the dual prices and move towards agreement by subgradient steps.

use super::priced::Priced;
use crate::lists::Lists;
use crate::model::{Choice, Cost, Model};
use crate::prices::Prices;
use std::ops::Range;

/// Costs are shared out in so many parts. Finer parts bound better and make larger diagrams.
const UNIT: Cost = 10;
/// The first subgradient step, in costs of the dearest choice, and how fast later ones shrink.
const FIRST_STEP: f32 = 0.14;
const STEP_DECAY: f32 = 0.1;

/// A choice's stand-in within one strip.
#[derive(Clone, Copy, Default)]
struct Replica {
    strip: u32,
    share: f32,
    /// A running mean of `share` that favors late steps. It bounds better than any one step.
    mean_share: f32,
    taken: bool,
}

pub(super) struct Strips {
    priced: Priced,
    /// By strip.
    clauses: Lists<u32>,
    choices: Lists<Choice>,
    /// By choice.
    replicas: Lists<Replica>,
    steps: f32,
    scale: f32,
}

impl Strips {
    /// `homes` names each clause's strip. A clause without one is priced, as limits are.
    pub fn new(model: &Model, prices: &Prices, homes: &[Option<u32>]) -> Self {
        let priced = Priced::new(model, prices, UNIT, |clause| homes[clause].is_none());
        let placed = homes
            .iter()
            .enumerate()
            .filter_map(|(clause, home)| Some(((*home)? as usize, clause as u32)));
        let count = homes.iter().flatten().max().map_or(1, |last| *last as usize + 1);
        let occurrences = model.occurrences();
        let (mut replicas, mut own) = (Lists::default(), Vec::<Replica>::new());
        for choice in (0..model.choices()).map(Choice::new) {
            own.clear();
            for (value, sign) in [(true, 1.0), (false, -1.0)] {
                for &clause in &occurrences[choice.is(value).code()] {
                    let Some(strip) = homes[clause as usize] else { continue };
                    let place = own
                        .iter()
                        .position(|replica| replica.strip == strip)
                        .unwrap_or_else(|| {
                            own.push(Replica { strip, ..Replica::default() });
                            own.len() - 1
                        });
                    own[place].share += sign * prices.clauses[clause as usize] * priced.unit as f32;
                }
            }
            if own.is_empty() {
                own.push(Replica::default());
            }
            let unshared = priced.costs[choice.index()] as f32
                - own.iter().map(|replica| replica.share).sum::<f32>();
            let extra = unshared / own.len() as f32;
            replicas.push(own.iter().map(|r| Replica {
                share: r.share + extra,
                mean_share: r.share + extra,
                ..*r
            }));
        }
        let members = replicas.iter().enumerate().flat_map(|(choice, own)| {
            own.iter().map(move |r| (r.strip as usize, Choice::new(choice)))
        });
        Self {
            scale: (priced.unit * Cost::from(model.costs.iter().copied().max().unwrap_or(1)))
                as f32,
            priced,
            clauses: Lists::group(count, placed),
            choices: Lists::group(count, members),
            replicas,
            steps: 0.0,
        }
    }

    pub fn len(&self) -> usize {
        self.clauses.len()
    }

    /// The bound that follows from a sum of the strips' optima.
    pub fn bound(&self, optima: Cost) -> Cost {
        self.priced.bound(optima)
    }

    /// Some neighboring strips as one model, with the choices that it speaks of. `None` if a cost
    /// has grown too large.
    pub fn model(&self, whole: &Model, strips: Range<usize>) -> Option<(Model, Vec<Choice>)> {
        let mut choices: Vec<Choice> =
            strips.clone().flat_map(|strip| &self.choices[strip]).copied().collect();
        choices.sort();
        choices.dedup();
        let mut model = Model::new();
        for choice in &choices {
            let shares = self.whole_shares(*choice).filter(|(strip, _)| strips.contains(strip));
            let cost = shares.map(|(_, share)| share).sum::<Cost>();
            model.push_choice(
                whole.positions[choice.index()],
                (cost.abs() < 1 << 30).then_some(cost as i32)?,
            );
        }
        for &clause in strips.flat_map(|strip| &self.clauses[strip]) {
            let own =
                |choice: Choice| Choice::new(choices.partition_point(|&other| other < choice));
            model.add_clause(
                whole.clauses[clause as usize].iter().map(|l| own(l.choice()).is(l.value())),
            );
        }
        Some((model, choices))
    }

    /// The shares in whole units. The last takes what is left, so they add up exactly.
    fn whole_shares(&self, choice: Choice) -> impl Iterator<Item = (usize, Cost)> {
        let replicas = &self.replicas[choice.index()];
        let mut left = self.priced.costs[choice.index()];
        replicas.iter().enumerate().map(move |(k, replica)| {
            let share = if k + 1 == replicas.len() {
                left
            } else {
                Cost::from(replica.share.round() as i32)
            };
            left -= share;
            (replica.strip as usize, share)
        })
    }

    /// Notes the best assignment of a model from [`Self::model`].
    pub fn record(&mut self, strips: Range<usize>, choices: &[Choice], values: &[bool]) {
        for (choice, &value) in choices.iter().zip(values) {
            let inside = self.replicas[choice.index()]
                .iter_mut()
                .filter(|r| strips.contains(&(r.strip as usize)));
            inside.for_each(|replica| replica.taken = value);
        }
    }

    /// Makes a choice dearer in the strips that took it and cheaper in the others.
    pub fn reconcile(&mut self) {
        let step = self.scale * FIRST_STEP / (1.0 + STEP_DECAY * self.steps);
        for choice in 0..self.replicas.len() {
            let replicas = &mut self.replicas[choice];
            let mean = replicas.iter().filter(|replica| replica.taken).count() as f32
                / replicas.len() as f32;
            for replica in replicas {
                replica.share += step * (f32::from(replica.taken) - mean);
                replica.mean_share +=
                    (replica.share - replica.mean_share) * 3.0 / (self.steps + 3.0);
            }
        }
        self.steps += 1.0;
    }

    /// Moves every share to its running mean.
    pub fn settle(&mut self) {
        for choice in 0..self.replicas.len() {
            self.replicas[choice].iter_mut().for_each(|replica| replica.share = replica.mean_share);
        }
    }
}

//! Approximate dual prices of the linear relaxation, by primal-dual hybrid gradient steps.
//!
//! Prices only steer: the beam ranks its states by them and the bound shares out costs by them.
//! No claim rests on their accuracy.

use crate::budget::Work;
use crate::model::{Limit, Literal, Model};

/// The work of one iteration, per unit of [`Model::size`].
pub(crate) const WORK_PER_SIZE: Work = 2;
/// A limit weighs so many times all the clauses of one of its choices. Its price has further to go than
/// theirs, and its breach is a small part of its length.
const LIMIT_WEIGHT: f32 = 8.0;

pub(crate) struct Prices {
    /// What meeting each clause is worth.
    pub clauses: Vec<f32>,
    /// What one more unit of each limit is worth.
    pub limits: Vec<f32>,
    /// By literal code: its fractional truth, extrapolated.
    truth: Vec<f32>,
    /// By literal code: the worth of what it meets, less that of the limits that it uses.
    worth: Vec<f32>,
    taken: Vec<f32>,
    strides: Vec<f32>,
    limit_weights: Vec<f32>,
    /// Trades the speed of the fractional choices against that of the prices.
    balance: f32,
}

impl Prices {
    pub fn new(model: &Model) -> Self {
        let mut degrees = vec![0.0f32; model.choices()];
        model.clauses.items().iter().for_each(|literal| degrees[literal.index()] += 1.0);
        let mean_degree = |limit: &Limit| {
            let sum: f32 = limit.literals.iter().map(|literal| degrees[literal.index()]).sum();
            (LIMIT_WEIGHT * sum / limit.literals.len() as f32).max(1.0)
        };
        let limit_weights: Vec<f32> = model.limits.iter().map(mean_degree).collect();
        for (limit, weight) in model.limits.iter().zip(&limit_weights) {
            limit.literals.iter().for_each(|literal| degrees[literal.index()] += weight);
        }
        let balance = model.dearest() as f32;
        Self {
            clauses: vec![0.0; model.clauses.len()],
            limits: vec![0.0; model.limits.len()],
            truth: vec![0.0; 2 * model.choices()],
            worth: vec![0.0; 2 * model.choices()],
            taken: vec![0.0; model.choices()],
            strides: degrees.iter().map(|degree| 1.0 / (balance * degree.max(1.0))).collect(),
            limit_weights,
            balance,
        }
    }

    pub fn iterate(&mut self, model: &Model) {
        let sides = self.truth.chunks_exact_mut(2).zip(self.worth.chunks_exact_mut(2));
        for (((truth, worth), taken), (&cost, stride)) in
            sides.zip(&mut self.taken).zip(model.costs.iter().zip(&self.strides))
        {
            let next = (*taken + stride * (worth[1] - worth[0] - cost as f32)).clamp(0.0, 1.0);
            truth[1] = 2.0 * next - *taken;
            truth[0] = 1.0 - truth[1];
            *taken = next;
            worth.fill(0.0);
        }
        let mut adjust = |price: &mut f32, literals: &[Literal], weight: f32, wanted: f32| {
            let have: f32 = literals.iter().map(|literal| self.truth[literal.code()]).sum();
            *price =
                (*price + weight * (wanted - have) * self.balance / literals.len() as f32).max(0.0);
            literals
                .iter()
                .for_each(|literal| self.worth[literal.code()] += price.copysign(weight));
        };
        for (price, clause) in self.clauses.iter_mut().zip(model.clauses.iter()) {
            adjust(price, clause, 1.0, 1.0);
        }
        for ((price, limit), weight) in
            self.limits.iter_mut().zip(&model.limits).zip(&self.limit_weights)
        {
            adjust(price, &limit.literals, -weight, limit.at_most as f32);
        }
    }
}

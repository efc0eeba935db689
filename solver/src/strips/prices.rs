//! Approximate dual prices of the linear relaxation, by primal-dual hybrid gradient steps with
//! diagonal preconditioning (Pock and Chambolle, 2011). The steps overshoot (Condat, 2013), and the
//! prices are an average of the latest ones, which circle the optimum.
//!
//! Prices only steer: the beam ranks its states by them and the bound starts its multipliers at them.
//! No claim rests on their accuracy.

use crate::SETTINGS;
use crate::model::{Limit, Model, weight_of};
use std::iter::repeat_n;

/// A true literal, in fixed point. A clause so long that its sum overflows only gets a poor price.
const WHOLE_TRUTH: f32 = (1 << 17) as f32;

pub(crate) struct Prices {
    /// What meeting each clause is worth.
    pub clauses: Vec<f32>,
    /// What one more unit of each limit is worth.
    pub limits: Vec<f32>,
    /// What those are averages of.
    latest_clauses: Vec<f32>,
    latest_limits: Vec<f32>,
    pub iterations: u64,
    /// By literal code: its fractional truth, extrapolated, in fixed point.
    truth: Vec<i32>,
    /// The clause of each literal. One loop over all literals avoids a mispredicted branch at
    /// the end of each clause.
    owners: Vec<u32>,
    /// Before the first clause and after each: the sum of all literals' truths so far, wrapping.
    sums: Vec<i32>,
    clause_strides: Vec<f32>,
    /// By literal code: the worth of what it meets, less that of the limits that it uses.
    worth: Vec<f32>,
    taken: Vec<f32>,
    strides: Vec<f32>,
    limit_strides: Vec<f32>,
    /// Trades the speed of the fractional choices against that of the prices.
    balance: f32,
}

impl Prices {
    pub fn new(model: &Model) -> Self {
        let mut degrees = vec![0.0f32; model.choices()];
        model.clauses.items().iter().for_each(|literal| degrees[literal.index()] += 1.0);
        let mean_degree = |limit: &Limit| {
            let sum: f32 = limit.terms.iter().map(|term| degrees[term.0.index()]).sum();
            let weight = if model.is_local(limit) { 0.0 } else { SETTINGS.limit_weight };
            (weight * sum / limit.terms.len() as f32).max(1.0)
        };
        let mut limit_strides: Vec<f32> = model.limits.iter().map(mean_degree).collect();
        for (limit, stride) in model.limits.iter().zip(&mut limit_strides) {
            // As if the limit were scaled to a mean weight of 1.
            let total = weight_of(&limit.terms) as f32;
            *stride /= total / limit.terms.len() as f32;
            limit.terms.iter().for_each(|term| degrees[term.0.index()] += *stride * term.1 as f32);
            *stride /= total;
        }
        let balance = SETTINGS.price_balance * model.highest_cost() as f32;
        let owners = model.clauses.iter().zip(0..).flat_map(|(own, k)| repeat_n(k, own.len()));
        Self {
            clauses: vec![0.0; model.clauses.len()],
            limits: vec![0.0; model.limits.len()],
            latest_clauses: vec![0.0; model.clauses.len()],
            latest_limits: vec![0.0; model.limits.len()],
            iterations: 0,
            truth: vec![0; 2 * model.choices()],
            owners: owners.collect(),
            sums: vec![0; model.clauses.len() + 1],
            clause_strides: model.clauses.iter().map(|own| balance / own.len() as f32).collect(),
            worth: vec![0.0; 2 * model.choices()],
            taken: vec![0.0; model.choices()],
            strides: degrees.iter().map(|degree| 1.0 / (balance * degree.max(1.0))).collect(),
            limit_strides,
            balance,
        }
    }

    pub fn iterate(&mut self, model: &Model) {
        self.iterations += 1;
        let (overshoot, memory) = SETTINGS.price_steps;
        let weight = memory / (self.iterations as f32 + memory - 1.0);
        let step = |average: &mut f32, latest: &mut f32, rise: f32| {
            let next = (*latest + rise).max(0.0);
            *latest += overshoot * (next - *latest);
            *average += weight * (next - *average);
        };
        let sides = self.truth.chunks_exact_mut(2).zip(self.worth.chunks_exact_mut(2));
        for (((truth, worth), taken), (&cost, stride)) in
            sides.zip(&mut self.taken).zip(model.costs.iter().zip(&self.strides))
        {
            let next = (*taken + stride * (worth[1] - worth[0] - cost as f32)).clamp(0.0, 1.0);
            truth[1] = whole_parts((2.0 * next - *taken) * WHOLE_TRUTH);
            truth[0] = WHOLE_TRUTH as i32 - truth[1];
            *taken += overshoot * (next - *taken);
            worth.fill(0.0);
        }
        let (literals, mut sum) = (model.clauses.items().iter().zip(&self.owners), 0i32);
        let (truth, sums) = (&self.truth[..], &mut self.sums[1..]);
        for (literal, &owner) in literals.clone() {
            sum = sum.wrapping_add(truth[literal.code()]);
            sums[owner as usize] = sum;
        }
        let clauses =
            self.clauses.iter_mut().zip(&mut self.latest_clauses).zip(&self.clause_strides);
        for (((price, latest), stride), (before, after)) in
            clauses.zip(self.sums.iter().zip(&self.sums[1..]))
        {
            let have = after.wrapping_sub(*before) as f32 / WHOLE_TRUTH;
            step(price, latest, (1.0 - have) * stride);
        }
        let (worth, prices) = (&mut self.worth[..], &self.latest_clauses[..]);
        literals.for_each(|(literal, &owner)| worth[literal.code()] += prices[owner as usize]);
        let limits = self
            .limits
            .iter_mut()
            .zip(&mut self.latest_limits)
            .zip(&model.limits)
            .zip(&self.limit_strides);
        for (((price, latest), Limit { terms, at_most }), stride) in limits {
            let used: f32 =
                terms.iter().map(|term| self.truth[term.0.code()] as f32 * term.1 as f32).sum();
            step(price, latest, stride * (used / WHOLE_TRUTH - *at_most as f32) * self.balance);
            terms.iter().for_each(|term| self.worth[term.0.code()] -= *latest * term.1 as f32);
        }
    }
}

/// The nearest whole number, up to 2^22 either way. Unlike a cast, this is a vector instruction.
#[inline(always)]
fn whole_parts(parts: f32) -> i32 {
    const ROUNDER: f32 = (3 << 22) as f32;
    (parts + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

//! A test mode that checks the solver against a known optimum, as CaDiCaL's `solution.cpp` does.
//!
//! The witness follows the model through presolve into each piece. A reduction, a learned clause, a
//! state's rank or a bound that rules it out then panics where it happens, even if the run would
//! have ended with the right answer.

use super::{Cost, Literal, Model, Solution, met};

impl Model {
    /// Makes every exact method check its steps against a valid assignment, best of all an optimal
    /// one. It is slow, and gives the search no hint. Call it after the last rule is added.
    pub fn set_witness(&mut self, values: Vec<bool>) {
        self.witness = Some(self.solution(values).expect("a step has cut off the witness"));
    }

    /// Panics if a lower bound is above the witness's cost.
    pub(crate) fn check_bound(&self, bound: Cost) {
        let holds = self.witness.as_ref().is_none_or(|witness| bound <= witness.cost);
        assert!(holds, "the bound {bound} has cut off the witness");
    }
}

impl Solution {
    /// Panics if this witness breaks a clause that is meant to hold below the cost `ceiling`.
    pub(crate) fn check_clause(&self, clause: &[Literal], ceiling: Cost) {
        let holds = self.cost >= ceiling || met(clause, &self.values);
        assert!(holds, "the clause {clause:?} has cut off the witness");
    }
}

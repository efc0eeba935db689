//! The solver's entry point as agreed, until it exists. It returns the start and proves nothing.
#![allow(dead_code)]
use gridwright_solver::{Budget, Cost, Model, Solution, Stop};
pub struct Hints {
    pub start: Option<Vec<bool>>,
    pub bound: Option<Cost>,
}
pub struct Progress;
impl Progress {
    pub fn cost(&self) -> Option<Cost> {
        None
    }
    pub fn bound(&self) -> Cost {
        Cost::MIN
    }
    pub fn best(&self) -> Option<Solution> {
        None
    }
}
pub struct Outcome {
    pub best: Option<Solution>,
    pub bound: Cost,
    pub stop: Stop,
}
pub fn solve(model: Model, hints: Hints, _: &Budget, _: &mut dyn FnMut(&Progress)) -> Outcome {
    let best =
        hints.start.and_then(|values| Some(Solution { cost: model.evaluate(&values)?, values }));
    Outcome { best, bound: Cost::MIN, stop: Stop::TimeLimit }
}

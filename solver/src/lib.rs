//! The cheapest set of yes/no choices that meets short, local clauses on a grid.
//!
//! This crate knows choices, clauses, limits and positions, and nothing about what they stand
//! for. It is the engine of the `gridwright` crate, whose API is the supported one.

mod bound;
mod budget;
mod lists;
mod model;
mod part;
mod presolve;
mod prices;
mod schedule;
mod search;
mod solve;
mod states;
mod sweep;
#[cfg(test)]
mod tests;

pub use budget::{Budget, Stop, Stopwatch};
pub use model::{Choice, Cost, Literal, Model, Position, Solution};
pub use solve::{Hints, Outcome, Progress, solve};
/// temp
pub fn tune(name: &'static str, default: i64) -> i64 {
    static ALL: std::sync::OnceLock<Vec<(String, i64)>> = std::sync::OnceLock::new();
    let all = ALL.get_or_init(|| {
        (!cfg!(target_family = "wasm"))
            .then(std::env::vars)
            .into_iter()
            .flatten()
            .filter_map(|(k, v)| Some((k.strip_prefix("T_")?.to_string(), v.parse().ok()?)))
            .collect()
    });
    all.iter().find(|e| e.0 == name).map_or(default, |e| e.1)
}
/// temp
pub fn exact(model: Model, budget: &Budget) {
    let mut p = sweep::Prover::new(std::sync::Arc::new(model));
    let a = p.step(u64::MAX / 2, budget.memory_limit, budget);
    println!(
        "{} bound {} work {}M  {:.3}s",
        match a {
            sweep::Attempt::Solved(_) => "solved".into(),
            o => format!("{o:?}"),
        },
        p.bound(),
        p.work() / 1000000,
        budget.stopwatch.elapsed().as_secs_f64()
    );
}

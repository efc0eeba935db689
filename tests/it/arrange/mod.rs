//! `arrange`: against brute force and published values, and as its users meet it.

mod brute_force;
#[cfg(feature = "cli")]
mod command;
mod first;
mod oracle;
mod published;
mod reach;
mod rules_file;

use crate::support::to_proof;
use gridwright::Grid;
use gridwright::arrange::{Answer, Preset, Problem, Rules};

fn preset(name: &str) -> &'static str {
    Preset::named(name).unwrap().text
}

/// A preset whose connection holds for the whole grid.
fn strict(name: &str) -> String {
    preset(name).replace("from = \"@\"", "")
}

pub fn rules(name: &str) -> Rules {
    Rules::from_toml(preset(name)).unwrap()
}

fn problem(grid: Grid, rules: &str) -> Problem {
    Problem::new(grid, Rules::from_toml(rules).unwrap()).unwrap()
}

/// The limit is far above what any case needs. It makes a solver that is stuck fail, and not hang.
fn solved(grid: Grid, rules: &str) -> Answer {
    problem(grid, rules).solve(&to_proof().work_limit(2_000_000_000))
}

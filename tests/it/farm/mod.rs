//! The farm job.

mod brute_force;
mod check;
#[cfg(feature = "cli")]
mod command;
mod limits;
mod oracle;
mod published;
mod rules;
mod symbols;

use crate::support::to_proof;
use fastrand::Rng;
use gridwright::farm::{Answer, Problem, Rules};
use gridwright::{Grid, Status};

fn offer(items: &[&str]) -> Rules {
    Rules::new(items.iter().map(|item| item.parse().unwrap())).unwrap()
}

fn reach(shape: &str) -> Rules {
    Rules::reach(shape.parse().unwrap())
}

/// A plot whose cells are drawn evenly from `symbols`.
fn random_plot(rng: &mut Rng, rows: usize, cols: usize, symbols: &[u8]) -> Grid {
    let cells = (0..rows * cols).map(|_| symbols[rng.usize(..symbols.len())]);
    Grid::from_values(rows, cols, cells.collect()).unwrap()
}

/// A proved answer that the oracle accepts.
fn solved(plot: &Grid, rules: &Rules) -> Answer {
    let answer = Problem::new(plot.clone(), rules.clone()).unwrap().solve(&to_proof());
    assert_eq!(answer.report.status, Status::Optimal, "\n{plot}");
    oracle::assert_valid(&answer);
    answer
}

/// The most crops.
fn proved(plot: &Grid, rules: &Rules) -> usize {
    solved(plot, rules).report.objective.unwrap()
}

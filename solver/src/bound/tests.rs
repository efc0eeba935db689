//! The sieve and the strips, each alone and under prices good or bad.

use super::*;
use crate::tests::{brute_force, pieces, solved_pieces, tiny_model};
use fastrand::Rng;

/// Prices after some iterations, some of them then spoiled.
fn rough_prices(model: &Model, rng: &mut Rng) -> Prices {
    let mut prices = Prices::new(model);
    (0..rng.u32(..80)).for_each(|_| prices.iterate(model));
    if rng.bool() {
        let all = prices.clauses.iter_mut().chain(&mut prices.limits);
        all.for_each(|price| *price += [0.0, 0.0, 0.0, 0.0, 0.7, -3.0][rng.usize(..6)]);
    }
    prices
}

#[test]
fn the_sieve_agrees_with_brute_force() {
    let mut cases = 0;
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        for piece in pieces(&tiny_model(&mut rng)) {
            let (model, optimum) = (&piece.model, brute_force(&piece.model));
            let Some(mut sieve) = Sieve::new(model, &rough_prices(model, &mut rng), 0, 1 << 20)
            else {
                continue;
            };
            let found = loop {
                assert!(optimum.is_none_or(|optimum| sieve.bound <= optimum), "seed {seed}");
                match sieve.step(1 << 30) {
                    Attempt::Unfinished => {}
                    Attempt::Solved(values) => {
                        break Some((model.evaluate(&values).unwrap(), sieve.bound));
                    }
                    Attempt::Infeasible => break None,
                    Attempt::TooLarge => panic!("seed {seed}"),
                }
            };
            assert_eq!(found, optimum.map(|optimum| (optimum, optimum)), "seed {seed}");
            cases += 1;
        }
    }
    assert!(cases > 500, "{cases}");
}

#[test]
fn strips_of_any_width_bound_the_optimum() {
    let (mut rng, mut tight) = (Rng::with_seed(1), 0);
    for (piece, optimum) in solved_pieces(80) {
        let (model, width) = (&*piece.model, rng.i32(1..6));
        let home = |clause: &[crate::Literal]| {
            (rng.u8(..50) > 0)
                .then(|| ((model.positions[clause[0].index()].col + 1) / width) as u32)
        };
        let homes: Vec<_> = model.clauses.iter().map(home).collect();
        let mut ladder = Ladder::new(Strips::new(model, &rough_prices(model, &mut rng), &homes), 5);
        let mut best = None;
        while ladder.step(model, 10_000, 1 << 30, 1 << 30, &Budget::default()).is_some() {
            best = best.max(ladder.bound());
        }
        assert!(best.is_some_and(|best| best <= optimum));
        tight += usize::from(best == Some(optimum));
    }
    assert!(tight > 10, "{tight}");
}

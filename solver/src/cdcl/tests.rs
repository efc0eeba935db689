//! Clause learning against brute force, the sweep and counting arguments.

use super::*;
use crate::model::Position;
use crate::tests::{best_of_all, pieces, queens, tiny_model};
use fastrand::Rng;

/// The optimum, by asking for a cheaper assignment until there is none.
fn run(model: &Model, forget_every: u64) -> (Option<Cost>, u64) {
    let (mut learner, mut best) = (Learner::new(model, model.cheapest()), None);
    loop {
        learner.forget_at =
            learner.forget_at.min(learner.conflicts + forget_every + learner.conflicts / 4);
        match learner.step(500, best.unwrap_or(model.impossible_cost()), 1 << 30) {
            Attempt::Unfinished => {}
            Attempt::Solved(values) => {
                let cost = model.evaluate(&values).unwrap();
                assert!(best.replace(cost).is_none_or(|before| cost < before));
            }
            Attempt::Infeasible => return (best, learner.conflicts),
            Attempt::TooLarge => panic!(),
        }
    }
}

/// A weighted packing with limits.
fn packing(seed: u64) -> Model {
    let (mut rng, mut model) = (Rng::with_seed(seed), Model::new());
    let mut all: Vec<_> =
        (0..12).map(|_| model.add_choice(Position::default(), rng.i32(0..6))).collect();
    for _ in 0..rng.usize(3..9) {
        rng.shuffle(&mut all);
        let some = all[..rng.usize(3..7)].iter().map(|choice| choice.is(rng.u8(..6) == 0));
        let some: Vec<Literal> = some.collect();
        match rng.u8(..3) {
            0 => model.add_limit(some.iter().map(|&l| (l, rng.u32(1..4))), 1 + seed as i64 % 5),
            1 => (0..3).for_each(|k| model.add_clause([!some[k], !some[(k + 1) % 3]])),
            _ => model.add_clause(some),
        }
    }
    model
}

#[test]
fn it_agrees_with_brute_force_however_often_it_forgets() {
    let tiny = (0..2500).flat_map(|seed| pieces(&tiny_model(&mut Rng::with_seed(seed))));
    let models = tiny.map(|piece| Model::clone(&piece.model)).chain((0..300).map(packing));
    let (mut infeasible, mut conflicts) = (0, 0);
    for (mut model, number) in models.zip(0..) {
        model.witness = best_of_all(&model);
        let (optimum, met) = run(&model, 1 + number % 5);
        assert_eq!(optimum, model.witness.map(|best| best.cost), "model {number}");
        (infeasible, conflicts) = (infeasible + usize::from(optimum.is_none()), conflicts + met);
    }
    assert!(infeasible > 0 && conflicts > 1000, "{infeasible} infeasible, {conflicts} conflicts");
}

#[test]
fn it_places_queens_and_knows_when_no_more_fit() {
    for (side, most) in [(3, 2), (6, 6), (20, 20)] {
        let piece = pieces(&queens(side)).pop().unwrap();
        let empty = piece.model.choices() as Cost - most;
        assert_eq!(run(&piece.model, 1000).0, Some(empty));
    }
}

#[test]
fn it_gives_up_when_its_own_clauses_fill_the_memory() {
    let piece = pieces(&queens(8)).pop().unwrap();
    let mut learner = Learner::new(&piece.model, piece.model.cheapest());
    assert_eq!(learner.step(1 << 30, 100, 1000), Attempt::TooLarge);
}

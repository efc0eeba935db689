//! Every method against brute force on small random models, and against the sweep on larger ones.

use crate::bound::Bounder;
use crate::direction::Direction;
use crate::presolve::{Piece, presolve};
use crate::search::{Memory, Search, Searcher};
use crate::sweep::{Attempt, Plan, Prover, Sweep};
use crate::{Budget, Choice, Cost, Hints, Model, Position, Stop, solve};
use fastrand::Rng;
use std::sync::atomic::Ordering;
use std::time::Duration;

/// Local clauses over a grid of choices, with mixed signs and costs, repeats, and some limits.
fn random_model(rng: &mut Rng, rows: i32, cols: i32, rough: bool) -> Model {
    let mut model = Model::new();
    let (mixed_costs, negations) = (rng.bool(), [0, 0, 10, 40][rng.usize(..4)]);
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let cost = if mixed_costs { rng.i16(-1..6) } else { 1 };
        model.add_choice(Position { row: row - 2, col: col - 1 }, cost);
    }
    for _ in 0..rng.i32(rows * cols * 2 / 3..rows * cols * if rough { 3 } else { 2 }) {
        let (row, col) = (rng.i32(0..rows), rng.i32(0..cols));
        let length =
            if rough && rng.u8(..20) == 0 { 1 } else { rng.usize(if rough { 2..5 } else { 4..7 }) };
        model.add_clause((0..length).map(|_| {
            let (row, col) = (
                (row + rng.i32(-1..=1)).clamp(0, rows - 1),
                (col + rng.i32(-1..=1)).clamp(0, cols - 1),
            );
            Choice::new((row * cols + col) as usize).is(rng.u8(..100) >= negations)
        }));
    }
    for _ in 0..[0, 0, 1, if rough { 3 } else { 1 }][rng.usize(..4)] {
        let mut choices: Vec<usize> = (0..model.choices()).collect();
        rng.shuffle(&mut choices);
        choices.truncate(rng.usize(..=model.choices()));
        let literals: Vec<_> =
            choices.iter().map(|&k| Choice::new(k).is(rng.u8(..100) >= negations)).collect();
        let at_most = rng.usize(literals.len() / 6..=literals.len() / 2);
        model.add_limit(literals, at_most);
    }
    model
}

pub(crate) fn tiny_model(rng: &mut Rng) -> Model {
    let (rows, cols, rough) = (rng.i32(2..=3), rng.i32(3..=4), rng.bool());
    random_model(rng, rows, cols, rough)
}

/// Every cell of an open grid, or one of its four neighbors, must be taken.
pub(crate) fn domination(rows: i32, cols: i32) -> Model {
    let mut model = Model::new();
    let cells = || (0..rows).flat_map(|row| (0..cols).map(move |col| Position { row, col }));
    let choices: Vec<_> = cells().map(|at| (at, model.add_choice(at, 1))).collect();
    for at in cells() {
        let near =
            choices.iter().filter(|(to, _)| to.row.abs_diff(at.row) + to.col.abs_diff(at.col) <= 1);
        model.add_clause(near.map(|(_, choice)| choice.is(true)));
    }
    model
}

pub(crate) fn brute_force(model: &Model) -> Option<Cost> {
    let values = |bits: u32| (0..model.choices()).map(|k| bits >> k & 1 == 1).collect::<Vec<_>>();
    (0..1 << model.choices()).filter_map(|bits| model.evaluate(&values(bits))).min()
}

pub(crate) fn pieces(model: &Model) -> Vec<Piece> {
    presolve(model, &Budget::default()).map(|reduced| reduced.pieces).unwrap_or_default()
}

fn prove(piece: &Piece) -> Option<Cost> {
    match Prover::of_piece(piece).step(u64::MAX, 1 << 30, &Budget::default()) {
        Attempt::Solved(values) => Some(piece.model.evaluate(&values).unwrap()),
        Attempt::Infeasible => None,
        other => panic!("{other:?}"),
    }
}

/// The largest pieces of mid-sized models, with their optima.
pub(crate) fn solved_pieces(count: u64) -> impl Iterator<Item = (Piece, Cost)> {
    (0..count).filter_map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let (rows, cols) = (rng.i32(4..7), rng.i32(14..26));
        let piece = pieces(&random_model(&mut rng, rows, cols, false)).pop()?;
        prove(&piece).map(|optimum| (piece, optimum))
    })
}

fn run_sweep(model: &Model, direction: Direction, turn: u64, bytes: usize) -> Attempt {
    let mut sweep = Sweep::new(model, Plan::new(model, direction), vec![false; model.choices()]);
    loop {
        match sweep.step(turn, bytes) {
            Attempt::Unfinished => assert!(sweep.bytes() <= bytes),
            end => return end,
        }
    }
}

#[test]
fn solve_agrees_with_brute_force() {
    let (mut infeasible, mut swept) = (0, 0);
    for seed in 0..4000 {
        let mut rng = Rng::with_seed(seed);
        let model = tiny_model(&mut rng);
        let optimum = brute_force(&model);
        infeasible += usize::from(optimum.is_none());
        swept += usize::from(!pieces(&model).is_empty());
        let start = Some((0..model.choices()).map(|_| rng.bool()).collect());
        let outcome =
            solve(model.clone(), Hints { start, bound: None }, &Budget::default(), &mut |_| {});
        assert_eq!(outcome.stop, Stop::Proved, "seed {seed}");
        assert_eq!(
            outcome.best.map(|best| model.evaluate(&best.values).unwrap()),
            optimum,
            "seed {seed}"
        );
        assert!(optimum.is_none_or(|optimum| optimum == outcome.bound), "seed {seed}");
    }
    assert!(infeasible > 200 && swept > 1000, "{infeasible} infeasible, {swept} swept");
}

#[test]
fn presolve_carries_every_solution_over_at_no_greater_cost() {
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let model = tiny_model(&mut rng);
        let Ok(reduced) = presolve(&model, &Budget::default()) else { continue };
        for _ in 0..20 {
            let mut values: Vec<bool> = (0..model.choices()).map(|_| rng.u8(..4) > 0).collect();
            let Some(cost) = model.evaluate(&values) else { continue };
            reduced.carry_over(&mut values);
            let costs = reduced
                .pieces
                .iter()
                .map(|piece| piece.model.evaluate(&piece.read(&values)).unwrap());
            assert!(reduced.cost + costs.sum::<Cost>() <= cost, "seed {seed}");
        }
    }
}

#[test]
fn a_sweep_in_any_direction_survives_being_halted_after_every_operation() {
    for seed in 0..1000 {
        for piece in pieces(&tiny_model(&mut Rng::with_seed(seed))) {
            let optimum = brute_force(&piece.model);
            for direction in Direction::AXES.into_iter().flat_map(|axis| [axis, axis.reversed()]) {
                match run_sweep(&piece.model, direction, 1, 1 << 30) {
                    Attempt::Solved(values) => {
                        assert_eq!(Some(piece.model.evaluate(&values).unwrap()), optimum)
                    }
                    other => assert!(
                        matches!(other, Attempt::Infeasible) && optimum.is_none(),
                        "seed {seed}"
                    ),
                }
            }
        }
    }
}

#[test]
fn a_sweep_short_of_memory_recomputes_what_it_dropped() {
    // A 7-wide grid of length n needs (5n + 3) / 3, rounded down (Chang, 1992).
    let model = domination(300, 7);
    let Attempt::Solved(values) = run_sweep(&model, Direction::DOWN, 10_000, 400_000) else {
        panic!()
    };
    assert_eq!(model.evaluate(&values), Some(501));
    assert!(matches!(run_sweep(&model, Direction::RIGHT, 10_000, 400_000), Attempt::TooLarge));
}

#[test]
fn bounds_never_pass_the_optimum_and_mostly_reach_it() {
    let (mut cases, mut tight) = (0, 0);
    for (piece, optimum) in solved_pieces(60) {
        let mut bounder = Bounder::new(piece.model.clone());
        while bounder.work() < 20_000_000 && bounder.step(50_000, 1 << 30, &mut || true).is_some() {
        }
        assert!(bounder.bound() <= optimum);
        cases += 1;
        tight += usize::from(bounder.bound() == optimum);
    }
    assert!(cases > 30 && 2 * tight > cases, "{tight} of {cases}");
}

#[test]
fn the_search_stays_valid_wherever_it_is_cut_off_and_mostly_finds_the_optimum() {
    let (mut cases, mut found) = (0, 0);
    for (piece, optimum) in solved_pieces(60) {
        let (mut rng, mut searcher) = (Rng::with_seed(cases), Searcher::new(cases, 0, 1));
        let search = Search::new(
            piece.model.clone(),
            vec![false; piece.model.choices()],
            Memory { window: 1 << 22, walks: 1 << 22 },
        );
        let mut last = Cost::MAX;
        for _ in 0..60 {
            search.step(&mut searcher, &Budget::default(), &mut || rng.u8(..40) > 0);
            if let Some(best) = search.best() {
                assert_eq!(piece.model.evaluate(&best.values), Some(best.cost));
                assert!((optimum..=last).contains(&best.cost));
                last = best.cost;
            }
        }
        cases += 1;
        found += u64::from(last == optimum);
    }
    assert!(cases > 30 && 10 * found > 8 * cases, "{found} of {cases}");
}

#[test]
fn a_run_cut_short_brackets_the_optimum() {
    // An open 24 by 24 grid needs 131 (OEIS A104519).
    let model = domination(24, 24);
    for (millis, threads, memory_limit) in
        [(0, 1, 1 << 30), (1, 2, 1 << 30), (5, 1, 0), (30, 3, 1 << 20), (150, 2, 1 << 30)]
    {
        let budget = Budget {
            time_limit: Some(Duration::from_millis(millis)),
            threads,
            memory_limit,
            ..Budget::default()
        };
        let hints = Hints { start: Some(vec![true; model.choices()]), bound: None };
        let outcome = solve(model.clone(), hints, &budget, &mut |progress| {
            assert!(
                progress.bound() <= 131
                    && model.evaluate(&progress.best().unwrap().values) >= Some(131)
            );
        });
        assert_eq!(outcome.stop, Stop::TimeLimit);
        assert!(outcome.bound <= 131 && model.evaluate(&outcome.best.unwrap().values) >= Some(131));
    }
}

#[test]
fn an_interrupt_keeps_the_best_and_a_hinted_bound_ends_the_run() {
    let (model, budget) = (domination(24, 24), Budget::default());
    let hints = Hints { start: Some(vec![true; model.choices()]), bound: None };
    let outcome = solve(model.clone(), hints, &budget, &mut |_| {
        budget.interrupt.store(true, Ordering::Relaxed)
    });
    assert!(outcome.stop == Stop::Interrupted && outcome.best.is_some());

    let outcome =
        solve(model, Hints { start: None, bound: Some(131) }, &Budget::default(), &mut |_| {});
    assert_eq!((outcome.stop, outcome.best.unwrap().cost), (Stop::Proved, 131));
}

#[test]
fn one_thread_and_one_seed_give_one_proved_answer() {
    let run = || {
        solve(domination(13, 14), Hints::default(), &Budget::default(), &mut |_| {}).best.unwrap()
    };
    assert_eq!(run(), run());
}

#[test]
fn a_long_uniform_strip_is_skipped_along_once_it_repeats() {
    // A 9-wide grid of length n needs (23n + 20) / 11, rounded down (Chang, 1992).
    let work = |rows: i32| {
        let model = domination(rows, 9);
        let mut sweep =
            Sweep::new(&model, Plan::new(&model, Direction::DOWN), vec![false; model.choices()]);
        let Attempt::Solved(values) = sweep.step(1 << 40, 1 << 30) else { panic!() };
        assert_eq!(model.evaluate(&values), Some(Cost::from(23 * rows + 20) / 11));
        sweep.work()
    };
    assert!(work(400) < 2 * work(100));
}

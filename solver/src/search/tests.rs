//! Local search stays valid, whatever the method and wherever it is cut off.

use super::chains::Chains;
use super::*;
use crate::budget::Methods;
use crate::model::{Cost, Model};
use crate::tests::{all_valid, connected_model, pieces, solved_pieces, tiny_model};

/// The cost after 60 turns that are cut off at random, each of which must leave a valid assignment.
fn search(model: &Model, methods: Methods, seed: u64) -> Option<Cost> {
    let (mut rng, mut searcher) = (Rng::with_seed(seed), Searcher::new(seed, 0, 1));
    let memory = Memory { window: 1 << 22, walks: 1 << 22 };
    let search = PieceSearch::new(model.clone().into(), vec![false; model.choices()], memory);
    for _ in 0..60 {
        let (before, budget) = (search.cost(), Budget { methods, ..Budget::default() });
        search.step(&mut searcher, &budget, &mut || rng.u8(..40) > 0);
        assert_eq!(search.best().and_then(|best| model.evaluate(&best.values)), search.cost());
        assert!(before.is_none_or(|before| search.cost().unwrap() <= before));
    }
    search.cost()
}

#[test]
fn the_search_mostly_finds_the_optimum_and_each_method_alone_stays_valid() {
    let alone = [Method::Beam, Method::Annealing, Method::GuidedWindow, Method::Weighting];
    let mut found = 0;
    for ((model, optimum), seed) in solved_pieces(60).zip(0..) {
        found += usize::from(search(&model, Methods::default(), seed) == Some(optimum));
        search(&model, Methods::only(&[Method::Feasibility, alone[seed as usize % 4]]), seed);
    }
    assert!(found > 48, "{found}");
}

#[test]
fn a_window_has_just_the_assignments_that_the_fixed_outside_allows() {
    let (budget, mut compared) = (Budget { methods: Methods::only(&[]), ..Budget::default() }, 0);
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let Some(model) = pieces(&connected_model(&mut rng)).pop().map(|own| own.model) else {
            continue;
        };
        let mut valid = all_valid(&model);
        let Some(start) = rng.choice(&valid).cloned() else { continue };
        let (inside, outside): (Vec<_>, Vec<_>) = (0..start.len()).partition(|_| rng.bool());
        valid.retain(|values| outside.iter().all(|&choice| values[choice] == start[choice]));
        let shared = std::sync::RwLock::new(fusion::Incumbent::new(model.clone(), start)).into();
        let inside = inside.into_iter().map(crate::Choice::new).collect();
        let Some(mut window) = Cutter::default().cut(&shared, inside, &budget) else { continue };
        let own = all_valid(&window.model);
        assert_eq!(own.len(), valid.len(), "seed {seed}");
        own.iter().for_each(|values| _ = (window.fuse)(values, &mut rng));
        let best = model.evaluate(&shared.read().unwrap().state.values);
        assert_eq!(best, valid.iter().map(|values| model.cost_of(values)).min(), "seed {seed}");
        compared += usize::from(own.len() > 1 && !model.connected.is_empty());
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn chains_keep_an_assignment_valid_and_its_energy_true() {
    let mut kept = 0;
    for seed in 0..900 {
        let mut rng = Rng::with_seed(seed);
        let whole = if seed < 300 { connected_model(&mut rng) } else { tiny_model(&mut rng) };
        let Some(model) = pieces(&whole).pop().map(|piece| piece.model) else { continue };
        let Some(start) = rng.choice(all_valid(&model)) else { continue };
        let (mut chains, mut offset) = (Chains::new(&model, &start), None);
        for _ in 0..300 {
            kept += usize::from(!chains.attempt(rng.i64(0..8), &mut rng).is_empty());
            let mut values = chains.state.values.clone();
            chains.add_slack(&mut values);
            let own = model.evaluate(&values).unwrap() - chains.energy();
            assert_eq!(*offset.get_or_insert(own), own, "seed {seed}");
        }
    }
    assert!(kept > 20_000, "{kept}");
}

//! Rules files, and a small farm under them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    use gridwright::{Grid, farm, formats};
    if let Ok(rules) = farm::Rules::from_toml(&formats::decode(bytes))
        && let Ok(problem) = farm::Problem::new(Grid::filled(3, 4, b'.'), rules)
    {
        let answer = problem.solve(&gridwright_fuzz::at_once());
        assert!(problem.check(&answer.grid).unwrap().faults.is_empty());
    }
});

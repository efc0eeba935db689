//! Contest inputs, after a byte that picks the problem. What is valid can be solved.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&pick, input)) = bytes.split_first() else { return };
    let problem = gridwright_fuzz::problem(pick);
    let solution = problem.solve(std::io::Cursor::new(input), &gridwright_fuzz::at_once());
    assert!(solution.is_ok() || problem.validate(input).is_err());
});

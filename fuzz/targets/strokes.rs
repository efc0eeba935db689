//! Lists of strokes, and the check of them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    use gridwright::{Grid, formats, paint};
    let problem = paint::Problem::new(Grid::filled(3, 4, b'*'), paint::Rules::default()).unwrap();
    if let Ok(strokes) = formats::read_strokes(bytes, &problem.rules().brushes) {
        problem.check(&strokes);
    }
});

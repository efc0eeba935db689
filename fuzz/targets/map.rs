//! MovingAI maps.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridwright_fuzz::read(&[b"type octile\n", bytes].concat(), "fuzz.map");
});

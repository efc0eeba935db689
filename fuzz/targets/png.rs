//! PNG masks. The decoder skips its checksums in a fuzzing build.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridwright_fuzz::read(bytes, "fuzz.png");
});

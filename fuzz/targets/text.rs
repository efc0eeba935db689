//! Plain text, and whatever else a file of any name may turn out to be.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridwright_fuzz::read(bytes, "fuzz.txt");
});

//! The checker: a byte that picks the problem, then input, output and jury answer, parted by `|`.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&pick, rest)) = bytes.split_first() else { return };
    let mut files = rest.splitn(3, |&byte| byte == b'|');
    let (input, output) = (files.next().unwrap_or_default(), files.next().unwrap_or_default());
    gridwright_fuzz::problem(pick).check(input, output, files.next(), &gridwright_fuzz::at_once());
});

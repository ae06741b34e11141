//! Any file opens as a game or is refused, with no panic or hang.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let _ = kingsnake::record::Game::parse(file);
});

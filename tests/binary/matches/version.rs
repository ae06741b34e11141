//! The checksum of the sources that play, which is part of every version.

use std::fs;
use std::path::Path;

use crate::scratch::Scratch;

#[expect(dead_code, reason = "cargo calls its `main`")]
#[path = "../../../build.rs"]
mod build;

#[test]
fn any_change_to_the_code_that_plays_is_a_new_version_and_line_ends_are_none() {
    assert!(build::SOURCES.iter().all(|source| Path::new("src").join(source).exists()));
    assert_eq!(build::checksum("src".as_ref()).unwrap(), env!("PLAY_CHECKSUM"));

    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("search/proofs")).unwrap();
    scratch.file("simd.rs", "");
    let after = |file, text| {
        scratch.file(file, text);
        build::checksum(scratch.path("").as_ref()).unwrap()
    };
    let first = after("search/proofs/late.rs", "const TURN: u32 = 400;\n");
    assert_eq!(after("search/proofs/late.rs", "const TURN: u32 = 400;\r\n"), first);
    assert_eq!(after("search/tests.rs", "// A new test.\n"), first);
    assert_ne!(after("search/proofs/late.rs", "const TURN: u32 = 401;\n"), first);
}

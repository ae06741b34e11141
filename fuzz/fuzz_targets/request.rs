//! Any request that is accepted gets a move from each kind of brain.
#![no_main]

use std::sync::LazyLock;

use kingsnake::brain::{Brain, Effort, Weights};
use kingsnake::wire::Request;

static BRAINS: LazyLock<[Brain; 2]> = LazyLock::new(|| {
    ["kingsnake", "tour"].map(|name| Brain::preset(name, &Weights::default()).unwrap())
});

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    if let Ok(request) = Request::parse(json) {
        for brain in BRAINS.iter() {
            brain.decide(request.board(), request.you(), &mut Effort::nodes(16).explained());
        }
    }
});

//! Any text board that is accepted prints as the same board, and gets a move.
#![no_main]

use std::sync::LazyLock;

use kingsnake::board::TextBoard;
use kingsnake::brain::{Brain, Effort, Weights};

static BRAIN: LazyLock<Brain> = LazyLock::new(|| Brain::strongest(&Weights::default()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(drawn) = text.parse::<TextBoard>() {
        assert_eq!(drawn.to_string().parse().as_ref(), Ok(&drawn));
        BRAIN.decide(&drawn.board, drawn.you, &mut Effort::nodes(16));
    }
});

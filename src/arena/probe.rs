//! A sample of a brain's play, by which two brains can be told apart in a few milliseconds.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::board::Direction;
use crate::brain::{Brain, Effort};
use crate::rules::{self, Ladder};

const TURNS: u32 = 32;
const SEARCH_EVERY: u32 = 8;
const NODES: u64 = 500;

/// What `brain` makes of each move in the opening of one fixed game against itself.
pub(super) fn judgements(brain: &Brain, ladder: Ladder) -> String {
    let (rng, mut judgements) = (&mut ChaCha8Rng::seed_from_u64(0), String::new());
    let start = ladder.setup().start(ladder.seats(), rng);
    let (mut board, mut spawner) = start.expect("a ladder has room for its snakes");
    while !rules::is_over(&board) && board.turn < TURNS {
        let mut moves = vec![Direction::Up; ladder.seats()];
        for (place, (seat, _)) in board.living().enumerate() {
            let searches = place == 0 && board.turn % SEARCH_EVERY == 1;
            let mut effort = if searches { Effort::nodes(NODES) } else { Effort::none() };
            let decision = brain.decide(&board, seat, &mut effort);
            moves[seat] = decision.direction();
            judgements += &format!("{:.3?}", Direction::ALL.map(|it| decision.verdict(it)));
        }
        rules::play_turn(&mut board, &moves);
        spawner.after_turn(&mut board, rng);
    }
    judgements
}

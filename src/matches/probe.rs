//! A sample of a brain's play, by which two brains can be told apart in a few milliseconds.

use crate::board::Direction;
use crate::brain::{Brain, Effort};
use crate::rules::{Ladder, Simulation};

const TURNS: u32 = 32;
const SEARCH_EVERY: u32 = 8;
const NODES: u64 = 500;

/// What `brain` makes of each move in the opening of one fixed game against itself.
pub(super) fn judgements(brain: &Brain, ladder: Ladder) -> String {
    let (mut game, mut judgements) = (Simulation::on_ladder(ladder, 0), String::new());
    while !game.is_over() && game.board().turn < TURNS {
        game.play_turn(|board, seat| {
            let is_first = board.living().next().is_some_and(|(first, _)| first == seat);
            let searches = is_first && board.turn % SEARCH_EVERY == 1;
            let mut effort = if searches { Effort::nodes(NODES) } else { Effort::none() };
            let decision = brain.decide(board, seat, &mut effort);
            judgements += &format!("{:.3?}", Direction::ALL.map(|it| decision.verdict(it)));
            decision.direction()
        });
    }
    judgements
}

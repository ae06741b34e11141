//! What the end of a game is worth, and which ends are proofs. Our snake is in seat 0.

use super::score::{LIKELY_PER_TURN, LIKELY_WIN, Score, WIN};
use super::tree::Tree;
use crate::board::{Cause, Cell, Snake};
use crate::rules;

/// Two bold snakes of one length would always collide, as ours would in two seats of one game.
/// So the one whose head comes from the lower cell has the right of way.
pub(super) fn has_right_of_way(head: Cell, other_head: Cell) -> bool {
    head < other_head
}

impl<const WORDS: usize> Tree<'_, WORDS> {
    #[inline(always)]
    pub fn living_seats(&self) -> u32 {
        self.board.living().fold(0, |seats, (seat, _)| seats | 1 << seat)
    }

    /// The score where the turn just played ended the game for us. `before` is who lived then.
    #[inline(always)]
    pub fn outcome(&self, before: u32, ply: usize) -> Option<Score> {
        let living = self.living_seats();
        let over = living & 1 == 0 || (living == 1 && before != 1);
        over.then(|| self.final_score(before, living, ply as Score))
    }

    fn final_score(&self, before: u32, living: u32, ply: Score) -> Score {
        let snakes = &self.board.snakes;
        // New food could save a snake from hunger, so its death by that proves nothing.
        let starved = |snake: &Snake<WORDS>| {
            let hungry = |cause| matches!(cause, Cause::OutOfHealth | Cause::Hazard);
            snake.death().is_some_and(|death| hungry(death.cause))
                && rules::step_cost(&self.board, snake.head()) <= 100
        };
        let likely = LIKELY_WIN - LIKELY_PER_TURN * ply;
        match snakes[0].death() {
            None if ply > 1 && snakes.iter().any(starved) => likely,
            None => WIN - ply,
            Some(death) => {
                let killer = death.by.map(|seat| &snakes[usize::from(seat)]);
                let traded = killer.filter(|killer| {
                    death.cause == Cause::HeadCollision && killer.length() == snakes[0].length()
                });

                let ought_to_yield = traded
                    .is_some_and(|rival| has_right_of_way(rival.segment(1), snakes[0].segment(1)));
                let blame = if ought_to_yield { self.weights.give_way } else { 0.0 };
                match traded {
                    _ if living == 0 && before != 1 => (self.weights.draw + blame) as Score,
                    Some(_) => (self.weights.trade + blame) as Score,
                    None if ply > 1 && starved(&snakes[0]) => -likely,
                    None => ply - WIN,
                }
            }
        }
    }
}

//! What the end of a game is worth, and which ends are proofs. Our snake is in seat 0.

use super::prover::Prover;
use super::score::{DRAWN, LIKELY_PER_TURN, LIKELY_WIN, Score, WIN};
use crate::board::{Board, Cause, FULL_HEALTH, Snake};
use crate::rules;

/// The last turn that the hazards on `board` are sure to be the only ones for.
pub(super) fn turn_of_next_shrink<const WORDS: usize>(board: &Board<WORDS>) -> u32 {
    let every = board.mode.shrink_every;
    match board.mode.royale && every > 0 && board.mode.hazard_damage != 0 {
        true => (board.turn / every).saturating_add(1).saturating_mul(every),
        false => u32::MAX,
    }
}

impl<const WORDS: usize> Prover<'_, WORDS> {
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
        // New food could save a snake from hunger, so its death by that proves nothing. But none
        // appears beside a head, except across a wrapped edge, so it comes too late for two turns.
        let food_in_time = ply > 2 - Score::from(self.board.grid.is_wrapped());
        let starved = |snake: &Snake<WORDS>| {
            let hungry = |cause| matches!(cause, Cause::OutOfHealth | Cause::Hazard);
            food_in_time
                && snake.death().is_some_and(|death| hungry(death.cause))
                && rules::step_cost(&self.board, snake.head()) <= FULL_HEALTH
        };
        let likely = LIKELY_WIN - LIKELY_PER_TURN * ply;
        match snakes[0].is_alive() {
            true if snakes.iter().any(starved) => likely,
            true => WIN - ply,
            false if living == 0 && before != 1 => DRAWN,
            false if starved(&snakes[0]) => -likely,
            false => ply - WIN,
        }
    }

    /// `score`, or no more than a likely end where the shrink, which the tree does not play, could
    /// by now have killed a snake that the proof needs.
    #[cold]
    pub fn after_shrink(&self, score: Score, before: u32) -> Score {
        let moves = (self.board.turn - self.next_shrink) as i32;
        let damage = self.board.mode.hazard_damage;
        let at_risk = |seat: usize| {
            let snake = &self.board.snakes[seat];
            before >> seat & 1 == 1 && (damage < 0 || snake.health() <= damage * moves)
        };
        let rival_at_risk = (1..self.board.snakes.len()).any(at_risk);
        // The last rival's death only brings a win sooner, but in a crowd it takes a wall away.
        let win_at_risk = at_risk(0) || (rival_at_risk && before.count_ones() > 2);
        match score {
            LIKELY_WIN.. if win_at_risk => LIKELY_WIN,
            ..0 if rival_at_risk => score.max(-LIKELY_WIN),
            _ => score,
        }
    }
}

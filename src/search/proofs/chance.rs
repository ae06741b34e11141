//! What the search does not play, and could change a turn: a new food, a royale's shrink, or a rival
//! that kills itself. A turn that one of these could decide is no part of a proof.

use super::bounds::Validity;
use crate::board::{Board, Cause, CellSet, FULL_HEALTH, Snake};
use crate::rules;
use crate::search::moves::{CHOOSERS, Joint, may_starve};

/// For one search.
#[derive(Clone, Copy)]
pub(in crate::search) struct ChanceEvents {
    /// The first turn from which a move may reach food that is not yet on the board.
    food_from: u32,
    /// The last turn that the hazards on the board are sure to be the only ones for.
    pub next_shrink: u32,
}

impl ChanceEvents {
    pub fn of<const WORDS: usize>(board: &Board<WORDS>) -> Self {
        let (mode, every) = (&board.mode, board.mode.shrink_every);
        // No food appears beside a head, except across a wrapped edge.
        let out_of_reach = 2 - u32::from(board.grid.is_wrapped());
        Self {
            food_from: if mode.spawns_food() { board.turn + out_of_reach } else { u32::MAX },
            next_shrink: match mode.royale && every > 0 && mode.hazard_damage != 0 {
                true => (board.turn / every + 1).saturating_mul(every),
                false => u32::MAX,
            },
        }
    }

    /// Plays a turn, and says which bounds may pass through it.
    #[inline(never)]
    pub fn play<const WORDS: usize>(&self, board: &mut Board<WORDS>, joint: Joint) -> Validity {
        // Sets of seats: those that chance could have killed, and those that it could have given a way out.
        let (mut harmed, mut helped) = (0u32, 0u32);
        let (mut living, mut tails) = (0u32, CellSet::<WORDS>::EMPTY);
        // A meal shows in a snake's length and tail only from the turn after.
        let (may_eat, may_have_eaten) = (board.turn >= self.food_from, board.turn > self.food_from);
        for (seat, snake) in board.living() {
            living |= 1 << seat;
            tails.insert(snake.tail());
            helped |= u32::from(may_eat && needs_food(board, snake)) << seat;
        }
        rules::play_turn(board, &joint.moves(board));
        let shrunk_moves = board.turn.saturating_sub(self.next_shrink) as i32;
        let damage = board.mode.hazard_damage * shrunk_moves.min(FULL_HEALTH);
        for (seat, snake) in board.snakes.iter().enumerate().filter(|it| living >> it.0 & 1 == 1) {
            let follows_a_tail = may_have_eaten && tails.contains(snake.head());
            let may_run_out = damage != 0 && snake.health() <= damage.abs();
            harmed |= u32::from(snake.is_alive() && (follows_a_tail || may_run_out)) << seat;
            let lost_narrowly = may_have_eaten && is_within_one_meal(board, snake);
            helped |= u32::from(lost_narrowly || (may_run_out && damage < 0)) << seat;
        }
        // In a crowd one rival's fate can open or close the way for another. One that is late may run into
        // a wall at any time, so no lower bound holds there.
        let is_duel = living.count_ones() == 2 && living >> CHOOSERS == 0;
        Validity {
            lower: is_duel && harmed & 1 == 0 && helped <= 1,
            upper: helped & 1 == 0 && harmed <= 1 && (is_duel || helped == 0),
        }
    }
}

/// Whether a move of `snake` would take its last health. Food may come to any hazard, and spares it that.
#[inline(always)]
fn needs_food<const WORDS: usize>(board: &Board<WORDS>, snake: &Snake<WORDS>) -> bool {
    let is_fatal = |cell| rules::health_after(board, snake.health(), cell) == 0;
    may_starve(board, snake) && board.grid.neighbours(snake.head()).any(|(_, cell)| is_fatal(cell))
}

/// Whether `snake` has lost a meeting of heads that one more segment would have drawn or won.
#[inline(always)]
fn is_within_one_meal<const WORDS: usize>(board: &Board<WORDS>, snake: &Snake<WORDS>) -> bool {
    let by = snake.death().filter(|death| death.cause == Cause::HeadCollision).and_then(|it| it.by);
    by.is_some_and(|seat| board.snakes[usize::from(seat)].length() <= snake.length() + 1)
}

//! What a new food or a royale's shrink could change. The search plays no new food, and only the
//! tree plays a shrink, so a turn that either could decide is no part of a proof.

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

/// Sets of seats, a bit each.
#[derive(Default)]
struct Exposed {
    /// Chance could have killed these.
    to_harm: u32,
    /// Chance could have saved these, or given them another move.
    to_help: u32,
}

impl ChanceEvents {
    pub fn of<const WORDS: usize>(board: &Board<WORDS>) -> Self {
        let (mode, every) = (&board.mode, board.mode.shrink_every);
        // No food appears beside a head, except across a wrapped edge.
        let out_of_reach = 2 - u32::from(board.grid.is_wrapped());
        Self {
            food_from: match mode.spawns_food() {
                true => board.turn.saturating_add(out_of_reach),
                false => u32::MAX,
            },
            next_shrink: match mode.royale && every > 0 && mode.hazard_damage != 0 {
                true => (board.turn / every).saturating_add(1).saturating_mul(every),
                false => u32::MAX,
            },
        }
    }

    /// Plays a turn, and says which proofs may pass through it.
    #[inline(never)]
    pub fn play<const WORDS: usize>(&self, board: &mut Board<WORDS>, joint: Joint) -> Validity {
        let (mut exposed, mut living, mut tails) =
            (Exposed::default(), 0u32, CellSet::<WORDS>::EMPTY);
        // A meal shows in a snake's length and tail only from the turn after.
        let (may_eat, may_have_eaten) = (board.turn >= self.food_from, board.turn > self.food_from);
        for (seat, snake) in board.living() {
            living |= 1 << seat;
            tails.insert(snake.tail());
            exposed.to_help |= u32::from(may_eat && needs_food(board, snake)) << seat;
        }
        rules::play_turn(board, &joint.moves(board));
        let shrunk_moves = board.turn.saturating_sub(self.next_shrink) as i32;
        let damage = board.mode.hazard_damage * shrunk_moves.min(FULL_HEALTH);
        for (seat, snake) in board.snakes.iter().enumerate().filter(|it| living >> it.0 & 1 == 1) {
            let follows_a_tail = may_have_eaten && tails.contains(snake.head());
            let may_run_out = damage != 0 && snake.health() <= damage.abs();
            exposed.to_harm |=
                u32::from(snake.is_alive() && (follows_a_tail || may_run_out)) << seat;
            let lost_narrowly = may_have_eaten && is_within_one_meal(board, snake);
            exposed.to_help |= u32::from(lost_narrowly || (may_run_out && damage < 0)) << seat;
        }
        exposed.validity(living)
    }
}

impl Exposed {
    #[inline(always)]
    fn validity(&self, living: u32) -> Validity {
        // In a crowd one rival's fate can open or close the way for another, and so cuts both ways.
        let is_mixed = living.count_ones() > 2 && (self.to_harm | self.to_help) > 1;
        let all_choose = living >> CHOOSERS == 0;
        Validity {
            lower: self.to_harm & 1 == 0 && self.to_help <= 1 && !is_mixed && all_choose,
            upper: self.to_help & 1 == 0 && self.to_harm <= 1 && !is_mixed,
        }
    }
}

/// Whether a move of `snake` would take its last health. No food comes to a hazard that is a wall.
#[inline(always)]
fn needs_food<const WORDS: usize>(board: &Board<WORDS>, snake: &Snake<WORDS>) -> bool {
    let is_fatal = |cell| (snake.health()..=FULL_HEALTH).contains(&rules::step_cost(board, cell));
    may_starve(board, snake) && board.grid.neighbours(snake.head()).any(|(_, cell)| is_fatal(cell))
}

/// Whether `snake` has lost a meeting of heads that one more segment would have drawn or won.
#[inline(always)]
fn is_within_one_meal<const WORDS: usize>(board: &Board<WORDS>, snake: &Snake<WORDS>) -> bool {
    let by = snake.death().filter(|death| death.cause == Cause::HeadCollision).and_then(|it| it.by);
    by.is_some_and(|seat| board.snakes[usize::from(seat)].length() <= snake.length() + 1)
}

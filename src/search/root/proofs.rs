//! Wins and losses that are forced, by iterative deepening of the paranoid search.

use super::Root;
use super::row::Row;
use super::survival::FOOD_LIKELY_BY;
use crate::board::{Direction, MAX_SNAKES};
use crate::search::options::CHOOSERS;
use crate::search::prover::{Moves, Prover, TURN};
use crate::search::score::{DRAWN, INFINITE, LOST, PROVEN, Score, WIN, turns_to_end};
use crate::search::table::Reply;
use crate::search::window::{Stopped, Window};

const MAX_ROUNDS: u32 = 100;

impl<const WORDS: usize> Root<'_, WORDS> {
    /// Goes on for about so many `nodes`. The table holds on to the work that this cuts short.
    pub fn prove(&mut self, nodes: u64) -> Result<(), Stopped> {
        self.prover.budget.allow(nodes / 2);
        let survival_is_known =
            self.rows.iter().all(Row::is_safe) || self.deepen_survival().is_ok();
        if !self.prover.budget.is_spent {
            self.prover.budget.allow(nodes);
            let lost = |rows: &[Row]| rows.iter().filter(|row| row.is_lost()).count();
            let before = lost(&self.rows);
            let is_done = self.round == MAX_ROUNDS
                || before == self.rows.len()
                || (self.prove_round().is_ok() && !self.prover.hit_horizon);
            // A new loss may be a certain death.
            self.is_proven_out = is_done && survival_is_known && lost(&self.rows) == before;
        }
        if self.prover.budget.is_spent { Err(Stopped) } else { Ok(()) }
    }

    /// Searches each row that is still open one turn further than the last round.
    pub fn prove_round(&mut self) -> Result<(), Stopped> {
        let (prover, round) = (&mut self.prover, self.round + 1);
        let is_open = |row: &&mut Row| !row.is_lost() && row.round < round;
        // A round that was cut short has rows behind it, which may have been cut short by depth.
        prover.hit_horizon = self.rows.iter().any(|row| row.round == round);
        for row in self.rows.iter_mut().filter(is_open) {
            let (depth, mut moves) = ((round as i32 - 1) * TURN, [row.direction; MAX_SNAKES]);
            let choices = prover.choices(depth + TURN, &mut moves);
            let mut score =
                prover.their_reply(choices, &mut moves, &mut row.reply, depth, 0, Window::FULL)?;
            if score <= LOST && prover.board.snakes.len() > 2 {
                (score, row.reply) =
                    loss_in_a_crowd(prover, row.direction, depth)?.unwrap_or_default();
            }
            // New food is likely to come in time for a snake that starves far ahead.
            let is_far =
                score != DRAWN && score.abs() < PROVEN && turns_to_end(score) >= FOOD_LIKELY_BY;
            row.forced_since = if row.forced == 0 { round } else { row.forced_since };
            (row.forced, row.round) = (if is_far { 0 } else { score }, round);
        }
        self.round = round;
        Ok(())
    }
}

/// Rivals do not gang up. So in a crowd our move is lost only if every reply kills, or if one
/// rival's move does so within `kill_turns` whatever the others play. Returns the slowest such reply.
fn loss_in_a_crowd<const WORDS: usize>(
    prover: &mut Prover<WORDS>,
    ours: Direction,
    depth: i32,
) -> Result<Option<(Score, Reply)>, Stopped> {
    let (mut moves, mut at) = ([ours; MAX_SNAKES], [0; CHOOSERS]);
    let choices = prover.choices(INFINITE, &mut moves).without_meetings(&prover.board, ours);
    let mut cells: Vec<(Score, Moves)> = Vec::new();
    for _ in 0..choices.replies {
        choices.next_reply(&mut at, &mut moves);
        let losses = Window { beta: LOST + 1, ..Window::FULL };
        cells.push((prover.after_turn(&moves, depth, 0, losses)?, moves));
    }
    let slowest = |given: &dyn Fn(&Moves) -> bool| {
        let cells = cells.iter().rev().filter(|(_, moves)| given(moves));
        cells.map(|(score, moves)| (*score, Reply::of(moves))).max_by_key(|&(score, _)| score)
    };
    let by_one =
        (1..CHOOSERS).flat_map(|seat| Direction::ALL.map(|way| slowest(&|it| it[seat] == way)));
    let quick = prover.parameters.kill_turns.round() as Score - WIN;
    let by_one =
        by_one.flatten().min_by_key(|&(score, _)| score).filter(|&(score, _)| score <= quick);
    Ok(slowest(&|_| true).filter(|&(score, _)| score <= LOST).or(by_one))
}

//! The report of a search, and the work after the choice that gives every move a value and a line.

use super::Root;
use super::gamble::Gambles;
use super::row::{Row, Survival};
use crate::board::Direction;
use crate::eval::{self, ODDS_SCALE};
use crate::search::options::CHOOSERS;
use crate::search::score::{
    DRAWN, LIKELY_PER_TURN, LIKELY_WIN, MOST_ESTIMATED, PROVEN, Score, turns_to_end,
};
use crate::search::tree::TURN;
use crate::search::window::{Stopped, Window};
use crate::search::{Line, Outlook, Query, Report, Value};

const MAX_LINE: usize = 64;
/// The most that a move is given without a proof.
const SHORT_OF_A_PROOF: f32 = 0.998;
/// The turns for which a move that was not needed as a gamble is weighed as one.
const GAMBLE_TURNS: u32 = 3;

impl<const WORDS: usize> Root<'_, WORDS> {
    /// The first row is the choice, and stays so.
    pub fn report(mut self, query: &Query, seats: &[usize]) -> Report {
        let (nodes, best) = (self.tree.budget.nodes, self.rows[0].direction);
        let kept = query.explained.then(|| self.tree.table.clone());
        if query.explained {
            self.tree.budget.renew();
            // What the budget leaves undone stays a bound.
            let _ = self.value_every_row();
        }
        let mut outlooks = [const { None }; 4];
        for index in 0..self.rows.len() {
            let row = self.rows[index];
            let (line, meets) = self.line(&row, query, seats);
            let (value, result) = self.value(index);
            outlooks[row.direction.index()] = Some(Outlook {
                value,
                chance: by_place(result, seats.len() - 1, query.model.place, self.scale.caution),
                line,
                certain_death: row.is_doomed(),
                risks_heads: row.risks_heads || meets,
            });
        }
        if let Some(kept) = kept {
            *self.tree.table = kept;
        }
        let line = outlooks[best.index()].as_ref().map_or(Line::new(), |it| it.line.clone());
        Report { depth: self.round, nodes, settled_nodes: self.settled_nodes, best, line, outlooks }
    }

    /// Turns each bound into a score, by deepening its row again with an open window.
    fn value_every_row(&mut self) -> Result<(), Stopped> {
        let bounds = self.rows.clone();
        // Where the choice is itself a gamble, the gambles stand as they were compared. A safe choice
        // is valued against rivals that never slip, so beside one they are weighed again in that way.
        let is_safe = bounds[0].is_safe();
        if is_safe {
            self.gambles = Gambles::default();
        }
        let deepest = bounds.iter().map(|row| row.round).max().unwrap_or(0);
        for round in 1..=deepest {
            for (index, bound) in bounds.iter().enumerate() {
                if !bound.exact && bound.is_safe() && round <= bound.round && !self.rows[index].lost
                {
                    self.search_row(index, round, None)?;
                    let row = &mut self.rows[index];
                    // A shallower score above the bound is known to be wrong.
                    if row.score > bound.score && !row.lost {
                        *row = Row { exact: round == bound.round, reply: row.reply, ..*bound };
                    }
                }
            }
            if round == deepest.min(2) && is_safe {
                self.deepen_gambles(0.0)?;
            }
        }
        for index in 1..self.rows.len() {
            // The budget may have ended in a round before this row had its turn.
            let row = self.rows[index];
            if is_safe && row.is_safe() && row.round < bounds[0].round {
                self.search_row(index, bounds[0].round, None)?;
            }
        }
        for _ in (1..GAMBLE_TURNS).filter(|_| is_safe) {
            self.deepen_gambles(0.0)?;
        }
        if is_safe && self.rows.iter().any(|row| row.lost) {
            self.deepen_survival()?;
            self.rows[0].survival = bounds[0].survival;
        }
        Ok(())
    }

    /// The value of a row, and its expected result. None outranks the choice.
    fn value(&self, index: usize) -> (Value, f32) {
        let (row, best) = (&self.rows[index], &self.rows[0]);
        let is_proven_loss = |row: &Row| row.score <= -PROVEN;
        let estimate = |row: &Row| match row.survival {
            Survival::DeadBy { may_draw: true, .. } => DRAWN,
            Survival::DeadBy { turn, .. } => LIKELY_PER_TURN * turn as Score - LIKELY_WIN,
            _ if row.lost => self.scale.score(row.expected_result()),
            _ => row.score.min(LIKELY_WIN),
        };
        let result_of = |row: &Row| match row.is_safe() {
            true => self.scale.result(row.score).min(SHORT_OF_A_PROOF),
            false => row.expected_result(),
        };
        // A loss in name would rank the choice below the moves that it was preferred to.
        if is_proven_loss(row) && (index > 0 || self.rows.iter().all(is_proven_loss)) {
            let result = row.expected_result().min(result_of(best));
            let turns = match row.survival {
                Survival::DeadBy { turn, .. } if best.is_doomed() => turn,
                _ => turns_to_end(row.score),
            };
            return (Value::Loss { turns, punished: 1.0 - result }, result);
        }
        if row.is_won() {
            return (Value::Win { turns: turns_to_end(row.score) }, 1.0);
        }
        let ceiling = estimate(best) + best.bias - row.bias;
        match estimate(row) {
            score if score > ceiling && !best.is_won() => {
                (Value::AtMost(ceiling), self.scale.result(ceiling))
            }
            score if row.exact || !row.is_safe() => (Value::Estimate(score), result_of(row)),
            score => (Value::AtMost(score), result_of(row)),
        }
    }

    /// The principal variation of `row`, in the seats of the board that was asked about, and
    /// whether equal heads may meet on it. It follows the table, and in an explanation searches
    /// again for what the table has lost.
    fn line(&mut self, row: &Row, query: &Query, seats: &[usize]) -> (Line, bool) {
        let (tree, moves) = (&mut self.tree, &mut self.moves);
        let to_the_end = row.line_score.abs() > MOST_ESTIMATED;
        let is_proof = row.line_score.abs() >= PROVEN;
        let turns = if is_proof { turns_to_end(row.line_score) } else { row.round };
        let mut depth = (turns as i32 - 1) * TURN;
        let (mut line, mut meets, mut scored_at) = (Line::new(), false, None);
        let mut leaf_at = None;
        let mut next = Some((row.direction, row.reply));
        while let Some((ours, reply)) = next.filter(|_| line.len() < MAX_LINE) {
            let mut choices = tree.choices(0, moves);
            if !line.is_empty() {
                depth -= tree.cost(&choices);
            }
            if !(line.is_empty() && row.lost && self.columns.is_some()) {
                meets |= tree.take_meeting(&mut choices, ours).is_some();
            }
            for seat in 1..CHOOSERS {
                choices.options[seat].prefer(reply.direction(seat));
            }
            choices.next_reply(&mut [0; CHOOSERS], moves);
            moves[0] = ours;
            let mut turn = vec![None; query.board.snakes.len()];
            tree.board.living().for_each(|(seat, _)| turn[seats[seat]] = Some(moves[seat]));
            line.push(turn);
            if tree.play(moves, line.len() - 1).is_some() {
                leaf_at.get_or_insert((line.len() - 1).max(1));
                break;
            }
            if tree.is_leaf(depth, line.len()) {
                leaf_at.get_or_insert(line.len());
            }
            if query.explained && tree.evaluator.evaluate(&tree.board) == row.line_score {
                scored_at = Some(line.len());
            }
            let forgotten = tree.hints().is_none_or(|hints| hints.best.is_none());
            if query.explained && (forgotten || to_the_end) && !tree.is_leaf(depth, line.len()) {
                tree.budget.renew_briefly();
                let _ = tree.our_choice(depth, line.len(), Window::FULL);
            }
            next = tree.hints().and_then(|hints| {
                let answered = |way: &Direction| hints.replies[way.index()].is_known();
                let ours = hints.best.or_else(|| Direction::ALL.into_iter().find(answered))?;
                Some((ours, hints.replies[ours.index()]))
            });
        }
        tree.restore(0);
        if !to_the_end {
            // The table may know of later turns, which the score does not come from.
            line.truncate(scored_at.or(leaf_at).unwrap_or(MAX_LINE));
        }
        (line, meets)
    }
}

/// An expected result by finishing place. A level game against `rivals` is won one time in
/// `rivals + 1`, yet outlasts half of them, so the odds of `result` are raised to match.
fn by_place(result: f32, rivals: usize, place: f32, caution: f32) -> f32 {
    let level = eval::score_of(1.0 / (rivals.min(CHOOSERS - 1) + 1) as f32) as f32;
    let shift = (place * (rivals as f32 - 1.0) - level).clamp(0.0, 8.0 * ODDS_SCALE) / caution;
    let raised = eval::chance(shift as Score);
    result * raised / (result * raised + (1.0 - result) * (1.0 - raised))
}

//! The report of a search: a value and a line for every move.

use super::Root;
use super::row::{Row, Survival};
use crate::board::{Direction, MAX_SNAKES};
use crate::eval::Score;
use crate::rules;
use crate::search::meeting::meetings;
use crate::search::options::CHOOSERS;
use crate::search::prover::{Moves, TURN};
use crate::search::score::{PROVEN, turns_to_end};
use crate::search::window::Window;
use crate::search::{Line, Outlook, Query, Report, Value};

const MAX_LINE: usize = 64;

impl<const WORDS: usize> Root<'_, WORDS> {
    /// The first row is the choice, and stays so. `helped` are the nodes of other threads.
    pub fn report(&mut self, query: &Query, seats: &[usize], helped: u64) -> Report {
        let (nodes, best) = (self.prover.budget.nodes, self.rows[0]);
        let kept = query.explained.then(|| self.prover.table.clone());
        if query.explained && self.rows.iter().any(Row::is_lost) {
            self.prover.budget.renew();
            // What the budget leaves undone stays a loss that the rivals may have to guess.
            let _ = self.deepen_survival();
            self.rows[0] = best;
        }
        let mut outlooks = [const { None }; 4];
        for index in 0..self.rows.len() {
            let row = self.rows[index];
            let (value, result) = self.value(index);
            let mut turns = Vec::new();
            if row.forced == 0 {
                turns = self.mcts.line(row.direction, row.simulated);
            }
            if turns.is_empty() {
                turns = self.forced_line(&row, query.explained);
            }
            outlooks[row.direction.index()] = Some(Outlook {
                value,
                chance: by_place(result, seats.len() - 1),
                line: self.listed(&turns, query, seats),
                certain_death: row.is_doomed(),
                risks_heads: meetings(&self.prover.board, row.direction).next().is_some(),
            });
        }
        if let Some(kept) = kept {
            *self.prover.table = kept;
        }
        Report {
            depth: self.round.max((self.depths / self.simulations.max(1)) as u32),
            proof_depth: self.round,
            nodes: nodes + helped,
            settled_nodes: self.settled_nodes,
            best: best.direction,
            outlooks,
        }
    }

    /// What the report would be if the search ended here, unexplained. It changes nothing.
    pub fn report_so_far(&mut self, query: &Query, seats: &[usize]) -> Report {
        let rows = self.rows.clone();
        self.choose();
        let report = self.report(&Query { explained: false, ..*query }, seats, 0);
        self.rows = rows;
        report
    }

    /// The value of a row, and its expected result. None outranks the choice.
    fn value(&self, index: usize) -> (Value, f32) {
        let (row, best) = (&self.rows[index], &self.rows[0]);
        // A loss in name would rank the choice below the moves that it was preferred to.
        if row.is_proven_loss() && (index > 0 || self.rows.iter().all(Row::is_proven_loss)) {
            let result = row.result().min(best.result());
            let turns = match row.survival {
                Survival::DeadBy { turn, .. } if best.is_doomed() => turn,
                _ => turns_to_end(row.forced),
            };
            (Value::Loss { turns, punished: 1.0 - result }, result)
        } else if row.is_won() {
            (Value::Win { turns: turns_to_end(row.forced) }, 1.0)
        } else if row.is_doomed() {
            // No bias makes up for a certain death.
            let ceiling: Score = best.score().min(PROVEN) + best.bias - row.bias;
            (Value::Estimate(row.score().min(ceiling)), row.result())
        } else {
            (Value::Estimate(row.score()), row.result())
        }
    }

    /// The principal variation of the paranoid search. It follows the table, and in an explanation
    /// searches again on the way, since the table may have lost a part.
    fn forced_line(&mut self, row: &Row, explained: bool) -> Vec<Moves> {
        let (prover, mut moves) = (&mut self.prover, [Direction::Up; MAX_SNAKES]);
        let turns = if row.forced.abs() >= PROVEN { turns_to_end(row.forced) } else { row.round };
        let (mut line, mut depth) = (Vec::new(), (turns as i32 - 1) * TURN);
        let mut next = Some((row.direction, row.reply));
        while let Some((ours, reply)) = next.filter(|_| line.len() < MAX_LINE) {
            let mut choices = prover.choices(0, &mut moves);
            if !line.is_empty() {
                depth -= prover.cost(&choices);
            }
            choices = choices.without_meetings(&prover.board, ours);
            for seat in 1..CHOOSERS {
                choices.options[seat].prefer(reply.direction(seat));
            }
            choices.next_reply(&mut [0; CHOOSERS], &mut moves);
            moves[0] = ours;
            line.push(moves);
            if prover.play(&moves, line.len() - 1).is_some() || row.forced == 0 {
                break;
            }
            if explained && !prover.is_leaf(depth, line.len()) {
                prover.budget.renew_briefly();
                let _ = prover.our_choice(depth, line.len(), Window::FULL);
            }
            next = prover.hints().and_then(|hints| {
                let answered = |way: &Direction| hints.replies[way.index()].is_known();
                let ours = hints.best.or_else(|| Direction::ALL.into_iter().find(answered))?;
                Some((ours, hints.replies[ours.index()]))
            });
        }
        prover.restore(0);
        line
    }

    /// `turns` in the seats of the board that was asked about.
    fn listed(&mut self, turns: &[Moves], query: &Query, seats: &[usize]) -> Line {
        let board = &mut self.prover.board;
        let list = |moves: &Moves| {
            let mut turn = vec![None; query.board.snakes.len()];
            board.living().for_each(|(seat, _)| turn[seats[seat]] = Some(moves[seat]));
            rules::play_turn(board, moves);
            turn
        };
        let line = turns.iter().take(MAX_LINE).map(list).collect();
        self.prover.restore(0);
        line
    }
}

/// An expected result by finishing place. A level game against `rivals` is won one time in
/// `rivals + 1`, yet outlasts half of them, so the odds of `result` are raised to match.
fn by_place(result: f32, rivals: usize) -> f32 {
    let odds = result * rivals.clamp(1, CHOOSERS - 1) as f32;
    odds / (odds + (1.0 - result))
}

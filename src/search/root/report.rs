//! The report of a search: a value and a line for every move.

use super::Root;
use super::rows::Row;
use crate::board::Board;
use crate::search::{Line, Moves, Outlook, Report, Value};
use crate::{eval, rules};

const MAX_LINE: usize = 64;

impl<const WORDS: usize> Root<'_, '_, WORDS> {
    /// What is known so far of `board`, whose `seats` are ours in order. `helped` are the nodes of
    /// other threads. It changes nothing in the tree.
    pub fn report(
        &mut self,
        board: &Board,
        seats: &[usize],
        helped: u64,
        explained: bool,
    ) -> Report {
        let (nodes, rows) = (self.budget.nodes + helped, self.rows());
        if explained {
            self.budget.renew();
        }
        let mut outlooks = [const { None }; 4];
        for row in &rows {
            let line = self.line(row, explained);
            outlooks[row.direction.index()] = Some(Outlook {
                value: value(row, &rows),
                chance: row.result,
                line: self.listed(&line, board.snakes.len(), seats),
                dead_by: row.dead_by.map(|turns| turns as u32),
                lost_in: row.lost_in,
                risks_heads: self.steering.risks_heads(row.direction),
            });
        }
        let depth = (self.depths / self.simulations.max(1)).max(1) as u32;
        Report { depth, nodes, best: rows[0].direction, outlooks }
    }

    /// `turns` in the seats of the board that was asked about, which has so many `snakes`.
    fn listed(&self, turns: &[Moves], snakes: usize, seats: &[usize]) -> Line {
        let mut board = self.walker.board.clone();
        let list = |moves: &Moves| {
            let mut turn = vec![None; snakes];
            board.living().for_each(|(seat, _)| turn[seats[seat]] = Some(moves[seat]));
            rules::play_turn(&mut board, moves);
            turn
        };
        turns.iter().take(MAX_LINE).map(list).collect()
    }
}

/// None outranks that of the choice, which is the first of `rows`.
fn value(row: &Row, rows: &[Row]) -> Value {
    let best = &rows[0];
    // A loss in name would rank the choice below the moves that it was preferred to.
    let is_gamble = row.direction == best.direction && rows.iter().any(|it| it.lost_in.is_none());
    match (row.won_in(), row.lost_in) {
        (Some(turns), _) => Value::Win { turns: turns as u32 },
        (_, Some(turns)) if !is_gamble => {
            let turns = row.dead_by.filter(|_| row.result == 0.0).unwrap_or(turns);
            Value::Loss { turns: turns as u32, punished: 1.0 - row.result.min(best.result) }
        }
        _ if best.won_in().is_some() => Value::Estimate(eval::score_of(row.result)),
        _ => Value::Estimate(row.total().min(best.total()) - row.bias),
    }
}

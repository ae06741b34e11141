//! Rules out moves off the board, and those that hunger or a hazard kills at once.

use crate::board::Direction;
use crate::brain::{Opinion, Priority, Situation};
use crate::rules;

pub struct Wall;

impl Priority for Wall {
    fn name(&self) -> &'static str {
        "wall"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let (board, you) = (situation.board(), situation.you());
        for direction in Direction::ALL {
            let cell = board.grid().step(you.head(), direction);
            if cell.is_none_or(|cell| rules::health_after(board, you.health(), cell) == 0) {
                opinion.rule_out(direction);
                opinion.mark(cell, "#111827", 4);
            }
        }
    }
}

//! Rules out moves into a snake. A tail that moves away is free; one that has just eaten is not.

use crate::brain::{Opinion, Priority, Situation};
use crate::rules;

pub struct Body;

impl Priority for Body {
    fn name(&self) -> &'static str {
        "body"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        for (_, snake) in situation.board().living() {
            let held = rules::held_next_turn(snake);
            for (direction, cell) in situation.moves().filter(|&(_, cell)| held.contains(cell)) {
                opinion.rule_out(direction);
                opinion.mark([cell], "#111827", 3);
            }
        }
    }
}

//! The fallback when cornered: stay on a loop to the tail, or last until a cell opens.

use crate::brain::{Opinion, Priority, Situation};
use crate::rules;

pub struct Chase;

impl Priority for Chase {
    fn name(&self) -> &'static str {
        "chase"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let (board, you) = (situation.board(), situation.you());
        let trapped = situation.legal_moves().all(|(direction, _)| situation.is_tunnel(direction));
        if !trapped && situation.meal().is_some() && !board.mode().constrictor {
            return;
        }
        let walks = situation
            .legal_moves()
            .map(|(direction, cell)| (direction, cell, situation.walk_out(cell)));
        // Of the ways out, the one that costs least health and is nearest the tail. Else the longest walk.
        let best = walks.max_by_key(|(direction, cell, walk)| {
            let to_tail = board.grid().distance(*cell, you.tail()) as i32;
            let comfort = (rules::health_after(board, you.health(), *cell), -to_tail);
            let length = if walk.gets_out { usize::MAX } else { walk.cells.len() };
            (!situation.is_tunnel(*direction), length, comfort)
        });
        let Some((direction, _, walk)) = best else { return };
        // In a tunnel, a way out is worth more than any difference in room.
        let escape = if trapped && walk.gets_out { situation.weights.tunnel.abs() } else { 0.0 };
        opinion.add(direction, situation.weights.chase + escape);
        opinion.note(|| match walk.gets_out {
            true => "following a tail".into(),
            false => format!("no way out; {} moves left", walk.cells.len()),
        });
        opinion.mark(walk.cells, "#9333ea", 2);
    }
}

//! Follows one of the players of `docs/how-it-works/tour.md`.

use crate::board::Cell;
use crate::brain::{Opinion, Priority, Situation};
use crate::tour::Algorithm;

/// Enough to settle a tie, and too little to outweigh a risk to the head.
const POINTS: f32 = 0.1;

pub enum Tour {
    /// Lasts as long as it can.
    Solo,
    /// Fills the board as quickly as that player can.
    Classic(Algorithm),
}

impl Priority for Tour {
    fn name(&self) -> &'static str {
        "tour"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let (board, you) = (situation.board(), situation.seat());
        let next = match self {
            Self::Solo => situation.solo_move(),
            Self::Classic(player) => player.next_cell(board, you),
        };
        favour(next, POINTS, situation, opinion);
    }
}

/// Gives `points` to the move onto `next`.
pub(super) fn favour(
    next: Option<Cell>,
    points: f32,
    situation: &Situation,
    opinion: &mut Opinion,
) {
    for (direction, cell) in situation.moves().filter(|&(_, cell)| Some(cell) == next) {
        opinion.add(direction, points);
        opinion.mark([cell], "#0d9488", 4);
    }
}

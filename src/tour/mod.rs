//! Players that cannot trap themselves, and meal timing for solo games. See `docs/how-it-works/tour.md`.

mod coil;
mod cycle;
mod endurance;
mod live;
mod safe;
mod shortcut;
mod solo;
mod streets;
mod trial;
mod zigzag;

pub(crate) use solo::solo_move;
pub(crate) use trial::{Tally, tally};

use crate::board::{Board, Cell};
use cycle::Cycle;
use streets::Streets;

/// A way to fill the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    /// Eats only when it can reach its tail afterwards.
    Safe,
    /// Walks one fixed cycle through every cell.
    Zigzag,
    /// Reshapes the cycle, or cuts across it, where that cannot trap it.
    Shortcut,
}

impl Algorithm {
    pub const ALL: [Self; 3] = [Self::Safe, Self::Zigzag, Self::Shortcut];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Zigzag => "zigzag",
            Self::Shortcut => "shortcut",
        }
    }

    /// The cell to move onto in a game of Battlesnake, or `None` if every move dies.
    pub fn next_cell(self, board: &Board, you: usize) -> Option<Cell> {
        live::next_cell(board, you, &self.route(board, you))
    }

    /// The next cells to visit, as far as the first food at most.
    fn route(self, board: &Board, you: usize) -> Vec<Cell> {
        match (self, Cycle::of(&board.grid)) {
            (Self::Safe, _) | (_, None) => safe::route(board, you),
            (Self::Zigzag, Some(cycle)) => zigzag::follow(board, you, cycle),
            (Self::Shortcut, Some(cycle)) => match Streets::new(&board.grid) {
                Some(streets) => shortcut::route(board, you, streets),
                None => zigzag::cut(board, you, cycle),
            },
        }
    }
}

#[cfg(test)]
mod tests;
#[cfg(test)]
mod wall_tests;

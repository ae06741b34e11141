//! What a search believes of how one rival plays.

use std::collections::HashMap;
use std::sync::Arc;

use crate::board::{Board, Direction};

/// Positions recur often enough to be worth remembering up to this turn.
pub(crate) const OPENING_TURNS: u32 = 20;

/// By the key of a position, how often a snake has made each move there.
pub(crate) type Openings = HashMap<u64, [u8; 4]>;

/// The default is a stranger.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rival {
    /// How often it takes a cell that an equal head could take, where it has another move.
    pub dares_equal: f32,
    /// The same of a longer head.
    pub dares_longer: f32,
    /// From 0 to 1, how closely it follows the best moves.
    pub precision: f32,
    /// How often it repeats its move in a position that it has met before.
    pub repeats: f32,
    pub openings: Option<Arc<Openings>>,
}

impl Rival {
    pub const STRANGER: Self =
        Self { dares_equal: 0.5, dares_longer: 0.5, precision: 1.0, repeats: 0.5, openings: None };

    /// If it has been in the position of `seat` before: the share of those times that it made each move,
    /// and how far to trust that, from 0 to 1.
    #[inline(always)]
    pub(super) fn recalled<const WORDS: usize>(
        &self,
        board: &Board<WORDS>,
        seat: usize,
    ) -> Option<([f32; 4], f32)> {
        let openings = self.openings.as_ref().filter(|_| board.turn < OPENING_TURNS)?;
        let position = board.canonical(seat);
        let counts = openings.get(&position.key)?;
        let total: f32 = counts.iter().copied().map(f32::from).sum();
        // The counts stand against so many imagined turns on which it did something new.
        let doubt = 2.0 * (1.0 - self.repeats) / self.repeats;
        let shares = Direction::ALL.map(|way| f32::from(counts[position.index(way)]) / total);
        (total > 0.0).then_some((shares, total / (total + doubt)))
    }
}

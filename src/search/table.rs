//! The transposition table: what the search knows of positions that it has seen.

use super::score::{PROVEN, Score};
use crate::board::Direction;

/// A table of fixed size, in which a new entry replaces the old. It may be kept from turn to
/// turn and shared by games, since a key covers everything that a value depends on.
pub(crate) struct Table {
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Unused,
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub check: u32,
    pub score: Score,
    pub depth: i16,
    pub bound: Bound,
    pub hints: Hints,
}

/// What to try first.
#[derive(Clone, Copy, Default)]
pub(super) struct Hints {
    pub best: Option<Direction>,
    /// For each of our moves, the strongest reply.
    pub replies: [Reply; 4],
}

/// The moves of the three nearest rivals, two bits each, or nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reply(u8);

impl Reply {
    #[inline(always)]
    pub fn of(moves: &[Direction]) -> Self {
        let bits = |seat: usize| (moves[seat].index() as u8) << (2 * seat);
        Self(1 | bits(1) | bits(2) | bits(3))
    }

    #[inline(always)]
    pub fn direction(self, seat: usize) -> Option<Direction> {
        (self.0 != 0).then(|| Direction::ALL[usize::from(self.0 >> (2 * seat)) & 3])
    }
}

impl Table {
    /// Enough for a search of half a second.
    pub const DEFAULT_BYTES: usize = 4 << 20;

    pub fn new(bytes: usize) -> Self {
        let entries = (bytes / size_of::<Entry>()).max(1);
        Self { entries: vec![Entry::default(); 1 << entries.ilog2()] }
    }

    /// A table no larger than a search of `nodes` can fill.
    pub fn for_nodes(nodes: u64) -> Self {
        Self::new(nodes.saturating_mul(16).min(Self::DEFAULT_BYTES as u64) as usize)
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = self.entries[key as usize & (self.entries.len() - 1)];
        (entry.check == (key >> 32) as u32 && entry.bound != Bound::Unused)
            .then(|| Entry { score: moved(entry.score, -(ply as Score)), ..entry })
    }

    #[inline(always)]
    pub(super) fn store(&mut self, key: u64, ply: usize, entry: Entry) {
        let slot = key as usize & (self.entries.len() - 1);
        let score = moved(entry.score, ply as Score);
        self.entries[slot] = Entry { check: (key >> 32) as u32, score, ..entry };
    }
}

/// A proof counts its turns from the root in the tree, but from its own position in the table.
#[inline(always)]
fn moved(score: Score, plies: Score) -> Score {
    if score.abs() >= PROVEN { score + plies * score.signum() } else { score }
}

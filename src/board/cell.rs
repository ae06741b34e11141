//! Cells and the four directions.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A place on a [`Grid`](super::Grid), which knows its coordinates and neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// `y * width + x`, for tables with an entry per cell.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A move. `(0, 0)` is the bottom left corner, so `Up` adds one to y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// y + 1
    Up,
    /// y - 1
    Down,
    /// x - 1
    Left,
    /// x + 1
    Right,
}

impl Direction {
    /// The four moves, in the order of [`Direction::index`].
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// 0 to 3, for tables with an entry per move.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The move that undoes this one.
    pub const fn opposite(self) -> Self {
        Self::ALL[self.index() ^ 1]
    }

    /// The word that the API uses.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self.index()]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(name))
    }

    pub(crate) const fn offset(self) -> (i64, i64) {
        [(0, 1), (0, -1), (-1, 0), (1, 0)][self.index()]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

//! The range of scores that a search is asked about.

use super::score::{INFINITE, Score};

/// The budget ran out.
pub(super) struct Stopped;

/// The scores that still matter: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self { alpha: -INFINITE, beta: INFINITE };

    /// A null window, which asks only whether a score is above `score`.
    pub fn above(score: Score) -> Self {
        Self { alpha: score, beta: score + 1 }
    }
}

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

    /// The exact score, by an aspiration window: one of `margin` around a `guess`, which is quicker
    /// where the guess is right, and is widened until `search` lands inside it.
    pub fn aspire(
        guess: Option<Score>,
        margin: Score,
        search: impl FnMut(Self) -> Result<Score, Stopped>,
    ) -> Result<Score, Stopped> {
        let around = |guess| Self { alpha: guess - margin, beta: guess + margin };
        guess.map_or(Self::FULL, around).settle(margin, search)
    }

    /// The exact score, widening this window by ever more than `step` until it holds it.
    pub fn settle(
        mut self,
        mut step: Score,
        mut search: impl FnMut(Self) -> Result<Score, Stopped>,
    ) -> Result<Score, Stopped> {
        loop {
            let score = search(self)?;
            step = (step * 4).min(INFINITE);
            if score <= self.alpha {
                self.alpha = (score - step).max(-INFINITE);
            } else if score >= self.beta {
                self.beta = (score + step).min(INFINITE);
            } else {
                return Ok(score);
            }
        }
    }
}

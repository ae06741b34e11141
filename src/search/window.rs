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
    const NEAR: Score = 40;
    pub const FULL: Self = Self { alpha: -INFINITE, beta: INFINITE };

    /// Asks only whether a score is above `score`.
    pub fn above(score: Score) -> Self {
        Self { alpha: score, beta: score + 1 }
    }

    /// Close around a `guess`, which makes a search quicker when the guess is right.
    pub fn around(guess: Option<Score>) -> Self {
        guess.map_or(Self::FULL, |guess| Self {
            alpha: guess - Self::NEAR,
            beta: guess + Self::NEAR,
        })
    }

    /// The exact score, by widening the window until `search` lands inside it.
    pub fn settle(
        mut self,
        mut search: impl FnMut(Self) -> Result<Score, Stopped>,
    ) -> Result<Score, Stopped> {
        let mut step = Self::NEAR;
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

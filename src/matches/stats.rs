//! Elo, and a sequential test.

use serde::Serialize;

use crate::stats::Scores;

/// The log-likelihood ratio at which each kind of error has a chance of 5%: ln(19).
pub(super) const DECISIVE: f64 = 2.944;

/// A sequential test of whether the first side is `high` Elo stronger by place, rather than `low`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct SprtState {
    pub llr: f64,
    /// `None` while the evidence is not sufficient.
    pub passed: Option<bool>,
}

impl SprtState {
    pub fn at(llr: f64) -> Self {
        Self { llr, passed: (llr.abs() >= DECISIVE).then_some(llr > 0.0) }
    }
}

impl Sprt {
    pub(super) fn state(self, scores: &Scores) -> SprtState {
        let (low, high) = (expected_score(self.low), expected_score(self.high));
        let llr =
            (high - low) * (2.0 * scores.mean() - low - high) / (2.0 * scores.variance_of_mean());
        SprtState::at(llr)
    }

    pub(super) fn is_decided(self, scores: &Scores) -> bool {
        self.state(scores).passed.is_some()
    }
}

pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A clean sweep has no finite Elo, and reads as 1200.
pub(super) fn elo(score: f64) -> f64 {
    let score = score.clamp(0.001, 0.999);
    400.0 * (score / (1.0 - score)).log10()
}

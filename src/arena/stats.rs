//! A side's mean score, by wins or by place: its interval, Elo, and a sequential test.

use serde::Serialize;

use super::result::GameResult;

/// Standard deviations in a 95% interval.
const Z: f64 = 1.96;
/// The log-likelihood ratio at which each kind of error has a chance of 5%: ln(19).
pub(super) const DECISIVE: f64 = 2.944;

/// A side's mean score on each seed so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scores {
    count: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Default for Scores {
    /// One imagined seed won and one lost keep a short run of equal results from looking certain.
    fn default() -> Self {
        Self { count: 2.0, sum: 1.0, sum_of_squares: 1.0 }
    }
}

impl Scores {
    /// Adds the games of one seed by the share of rivals that `side` outlasted.
    pub fn add_places<'a>(&mut self, side: usize, games: impl Iterator<Item = &'a GameResult>) {
        self.add(games.filter_map(|game| game.outlasted(side)));
    }

    /// Adds the scores of one seed's games, if it has any.
    pub fn add(&mut self, games: impl Iterator<Item = f64>) {
        let Some(score) = mean(games) else { return };
        self.count += 1.0;
        self.sum += score;
        self.sum_of_squares += score * score;
    }

    fn mean(&self) -> f64 {
        self.sum / self.count
    }

    fn variance_of_mean(&self) -> f64 {
        (self.sum_of_squares / self.count - self.mean().powi(2)) / self.count
    }

    /// The 95% interval, widened to hold the plain `score`.
    pub fn interval(&self, score: f64) -> [f64; 2] {
        pooled_interval(&[*self], score)
    }
}

/// The same for the mean of independent `parts`, each with the same weight.
pub(super) fn pooled_interval(parts: &[Scores], score: f64) -> [f64; 2] {
    let count = parts.len() as f64;
    let centre = parts.iter().map(Scores::mean).sum::<f64>() / count;
    let spread = Z * parts.iter().map(Scores::variance_of_mean).sum::<f64>().sqrt() / count;
    [(centre - spread).clamp(0.0, score), (centre + spread).clamp(score, 1.0)]
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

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

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A clean sweep has no finite Elo, and reads as 1200.
pub(super) fn elo(score: f64) -> f64 {
    let score = score.clamp(0.001, 0.999);
    400.0 * (score / (1.0 - score)).log10()
}

//! A sequential probability ratio test, which ends a match once its evidence is sufficient.

use std::fmt;

use serde::Serialize;

use super::Results;
use super::rating::expected_score;
use super::result::by_seed;
use crate::stats::Scores;

/// The log-likelihood ratio at which each kind of error has a chance of 5%: ln(19).
const DECISIVE: f64 = 2.944;

/// Asks whether the first side is `high` Elo stronger, rather than `low`.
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

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.passed.map_or("undecided", |it| if it { "passed" } else { "failed" });
        write!(f, "SPRT {verdict}: LLR {:+.2} of ±{DECISIVE:.2}", self.llr)
    }
}

impl Sprt {
    /// Reads the seeds before `end` in order, up to the one that decides. Also returns how many games
    /// those were.
    pub(super) fn read(self, results: &Results, end: u64) -> (SprtState, usize) {
        let [low, high] = [self.low, self.high].map(expected_score);
        let by_wins = results.header.is_tournament();
        let state = |it: Scores| {
            SprtState::at((high - low) * (it.mean() - (low + high) / 2.0) / it.variance_of_mean())
        };
        let games = Vec::from_iter(results.games.range(..(end, 0)).map(|(_, game)| game));
        let (mut scores, mut read, mut seeds) = (Scores::default(), 0, by_seed(&games));
        while let Some(seed) = seeds.next().filter(|_| state(scores).passed.is_none()) {
            scores.add(seed.iter().filter_map(|game| game.lead(0, None, by_wins)));
            read += seed.len();
        }
        (state(scores), read)
    }
}

//! What a match's results say: score, Elo with its interval, and a sequential test.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::ledger::GameResult;
use crate::board::Cause;

/// Standard deviations in a 95% interval.
const Z: f64 = 1.96;
/// The log-likelihood ratio at which each kind of error has a chance of 5%: ln(19).
const DECISIVE: f64 = 2.944;

/// A sequential test of whether the first side is `high` Elo stronger, rather than `low`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub low: f64,
    pub high: f64,
}

#[derive(Debug, Serialize)]
pub(crate) struct SprtState {
    llr: f64,
    /// `None` while the evidence is not sufficient.
    pub passed: Option<bool>,
}

#[derive(Debug, Serialize)]
struct Side {
    name: String,
    wins: usize,
    mean_place: f64,
    late: u32,
    deaths: BTreeMap<Cause, u32>,
}

/// Score and Elo are the first side's.
#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    games: usize,
    score: f64,
    score_interval: [f64; 2],
    elo: f64,
    elo_interval: [f64; 2],
    mean_turns: f64,
    sides: [Side; 2],
    pub sprt: Option<SprtState>,
}

impl Summary {
    /// `outcomes` are in the order of their seeds.
    pub fn of(names: [String; 2], outcomes: &[&GameResult], sprt: Option<Sprt>) -> Self {
        let mean = |of: &dyn Fn(&GameResult) -> f64| {
            outcomes.iter().map(|it| of(it)).sum::<f64>() / outcomes.len().max(1) as f64
        };
        let score = mean(&|outcome| outcome.score);
        // The two games of a seed are not independent, so the pair is the sample. One imagined
        // pair won and one lost keep a short run of equal results from looking certain.
        let pairs = outcomes.chunk_by(|a, b| a.seed == b.seed);
        let pairs =
            pairs.map(|pair| pair.iter().map(|it| it.score).sum::<f64>() / pair.len() as f64);
        let samples: Vec<f64> = pairs.chain([0.0, 1.0]).collect();
        let count = samples.len() as f64;
        let centre = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|it| (it - centre).powi(2)).sum::<f64>() / count / count;
        let spread = Z * variance.sqrt();
        let score_interval =
            [(centre - spread).clamp(0.0, score), (centre + spread).clamp(score, 1.0)];
        let sprt = sprt.map(|Sprt { low, high }| {
            let (low, high) = (expected_score(low), expected_score(high));
            let llr = (high - low) * (2.0 * centre - low - high) / (2.0 * variance);
            SprtState { llr, passed: (llr.abs() >= DECISIVE).then_some(llr > 0.0) }
        });
        let side = |side: usize| {
            let mut deaths = BTreeMap::new();
            for &cause in outcomes.iter().flat_map(|outcome| &outcome.deaths[side]) {
                *deaths.entry(cause).or_default() += 1;
            }
            Side {
                name: names[side].clone(),
                wins: outcomes.iter().filter(|it| it.score == 1.0 - side as f64).count(),
                mean_place: mean(&|outcome| outcome.mean_place[side]),
                late: outcomes.iter().map(|outcome| outcome.late[side]).sum(),
                deaths,
            }
        };
        Self {
            games: outcomes.len(),
            score,
            score_interval,
            elo: elo(score),
            elo_interval: score_interval.map(elo),
            mean_turns: mean(&|outcome| outcome.turns.into()),
            sides: [side(0), side(1)],
            sprt,
        }
    }
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A clean sweep has no finite Elo, and reads as 1200.
fn elo(score: f64) -> f64 {
    let score = score.clamp(0.001, 0.999);
    400.0 * (score / (1.0 - score)).log10()
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, score, elo, mean_turns, .. } = self;
        let ([low, high], [least, most]) =
            (self.score_interval.map(|it| it * 100.0), self.elo_interval);
        writeln!(f, "{games} games of {mean_turns:.0} turns on average")?;
        writeln!(
            f,
            "score {:.1}% (95%: {low:.1}% to {high:.1}%), Elo {elo:+.0} ({least:+.0} to {most:+.0})",
            score * 100.0
        )?;
        for Side { name, wins, mean_place, late, deaths } in &self.sides {
            write!(
                f,
                "{}: {wins} wins, mean place {mean_place:.2}, {late} late",
                name.escape_debug()
            )?;
            deaths.iter().try_for_each(|(cause, count)| write!(f, ", {count} {}", cause.name()))?;
            writeln!(f)?;
        }
        if let Some(SprtState { llr, passed }) = self.sprt {
            let verdict =
                passed.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
            writeln!(f, "SPRT {verdict}: LLR {llr:+.2} of ±{DECISIVE:.2}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pairs of games, each with the same score in both.
    fn summary(won: u64, lost: u64, sprt: Option<Sprt>) -> Summary {
        let game = |number: u64| GameResult {
            seed: number / 2,
            swapped: number % 2 == 1,
            turns: 1,
            score: f64::from(number / 2 < won),
            mean_place: [1.5; 2],
            late: [0; 2],
            deaths: Default::default(),
        };
        let games: Vec<_> = (0..2 * (won + lost)).map(game).collect();
        Summary::of(Default::default(), &games.iter().collect::<Vec<_>>(), sprt)
    }

    #[test]
    fn three_wins_in_four_are_191_elo_with_an_interval_from_the_pairs() {
        let Summary { elo, score_interval, .. } = summary(75, 25, None);
        assert_eq!(elo.round(), 191.0);
        assert_eq!(score_interval.map(|it| (it * 100.0).round()), [66.0, 83.0]);
    }

    #[test]
    fn the_test_waits_for_evidence() {
        let passed = |won, lost| {
            summary(won, lost, Some(Sprt { low: 0.0, high: 20.0 })).sprt.unwrap().passed
        };
        assert_eq!([passed(2, 0), passed(75, 25), passed(25, 75)], [None, Some(true), Some(false)]);
    }
}

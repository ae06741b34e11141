//! What a match's results say. `docs/matches.md` describes the JSON.

mod print;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use print::LadderTable;

use super::Sprt;
use super::rating::ratings;
use super::result::{GameResult, by_seed};
use super::stats::{Scores, SprtState, elo};
use crate::board::Cause;
use crate::rules::Ladder;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SideName {
    pub name: String,
    /// The snake of a saved position whose place it takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plays: Option<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    ladder: Option<Ladder>,
    games: usize,
    mean_turns: f64,
    #[serde(flatten)]
    head_to_head: Option<HeadToHead>,
    /// Best first.
    standings: Vec<Standing>,
}

/// A match of two sides. Score and Elo are the first side's.
#[derive(Debug, Serialize)]
struct HeadToHead {
    score: f64,
    score_interval: [f64; 2],
    elo: f64,
    elo_interval: [f64; 2],
    sides: [Standing; 2],
    sprt: Option<SprtState>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Standing {
    #[serde(flatten)]
    name: SideName,
    games: usize,
    wins: usize,
    mean_place: f64,
    rating: f64,
    rating_interval: [f64; 2],
    late: u64,
    errors: u64,
    deaths: BTreeMap<Cause, u32>,
}

impl Summary {
    /// `results` are in the order of their seeds.
    pub(super) fn of(
        names: &[SideName],
        ladder: Option<Ladder>,
        results: &[&GameResult],
        sprt: Option<Sprt>,
    ) -> Self {
        let rated = names.iter().zip(ratings(names.len(), results)).enumerate();
        let mut standings = Vec::from_iter(rated.map(|(side, (name, (rating, interval)))| {
            let tally = Standing::tally(side, results);
            Standing { name: name.clone(), rating, rating_interval: interval, ..tally }
        }));
        let two_sides = standings.clone().try_into().ok();
        standings.sort_by(|a, b| b.rating.total_cmp(&a.rating));
        let turns: f64 = results.iter().map(|it| f64::from(it.turns)).sum();
        Self {
            ladder,
            games: results.len(),
            mean_turns: turns / results.len().max(1) as f64,
            head_to_head: two_sides.map(|sides| HeadToHead::of(sides, results, sprt)),
            standings,
        }
    }
}

impl HeadToHead {
    fn of(sides: [Standing; 2], results: &[&GameResult], sprt: Option<Sprt>) -> Self {
        let points: f64 = results.iter().map(|it| it.score).sum();
        let score = if results.is_empty() { 0.5 } else { points / results.len() as f64 };
        let mut scores = Scores::default();
        by_seed(results).for_each(|games| scores.add(games.iter().copied()));
        let score_interval = scores.interval(score);
        Self {
            score,
            score_interval,
            elo: elo(score),
            elo_interval: score_interval.map(elo),
            sides,
            sprt: sprt.map(|test| test.state(&scores)),
        }
    }
}

impl Standing {
    fn tally(side: usize, results: &[&GameResult]) -> Self {
        let mut tally = Self::default();
        for result in results {
            let Some(at) = result.sides.iter().position(|&it| it == side) else { continue };
            tally.games += 1;
            tally.wins += usize::from(result.winner == Some(side));
            tally.mean_place += result.mean_place[at];
            tally.late += u64::from(result.late[at]);
            tally.errors += u64::from(result.errors[at]);
            result.deaths[at]
                .iter()
                .for_each(|&cause| *tally.deaths.entry(cause).or_default() += 1);
        }
        tally.mean_place /= tally.games.max(1) as f64;
        tally
    }
}

#[cfg(test)]
mod tests;

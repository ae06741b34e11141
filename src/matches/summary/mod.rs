//! What a match's results say. `docs/matches.md` describes the JSON.

mod print;
mod share;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

pub(crate) use print::LadderTable;
pub(super) use print::percent_text;
pub(crate) use share::Pooled;

use super::breakdown::{Breakdown, first_error};
use super::rating::ratings;
use super::result::{GameResult, by_seed};
use super::stats::{SprtState, elo};
use super::{SideName, Sprt};
use crate::board::Cause;
use crate::rules::Ladder;
use crate::stats::Scores;
use share::{Conclusion, Outlasted};

#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    ladder: Option<Ladder>,
    pub games: usize,
    /// Games that went move for move as an earlier one did, and are left out.
    pub repeats: usize,
    mean_turns: f64,
    #[serde(flatten)]
    head_to_head: Option<HeadToHead>,
    /// Best first.
    standings: Vec<Standing>,
    /// The first side's.
    #[serde(skip)]
    first: Outlasted,
    /// That of the first side that has one.
    #[serde(skip)]
    pub breakdown: Option<Breakdown>,
}

/// A match of two sides. Score and Elo are the first side's. After a breakdown there is no Elo,
/// verdict or test.
#[derive(Debug, Serialize)]
struct HeadToHead {
    #[serde(flatten)]
    share: Outlasted,
    verdict: Option<Conclusion>,
    score: f64,
    score_interval: [f64; 2],
    elo: Option<f64>,
    elo_interval: Option<[f64; 2]>,
    sides: [Standing; 2],
    sprt: Option<SprtState>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Standing {
    #[serde(flatten)]
    name: SideName,
    games: usize,
    wins: usize,
    /// Games that nobody won, in which it shared first place.
    draws: usize,
    forfeits: usize,
    mean_place: f64,
    #[serde(flatten)]
    share: Outlasted,
    rating: Option<f64>,
    rating_interval: Option<[f64; 2]>,
    late: u64,
    errors: u64,
    first_error: Option<String>,
    deaths: BTreeMap<Cause, u32>,
    /// Its record against each side, itself too, in the order of the standings.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    head_to_head: Vec<Record>,
    #[serde(skip)]
    side: usize,
}

/// The games in which one side finished ahead of another, level with it, and behind.
#[derive(Clone, Debug, Default, Serialize)]
struct Record {
    name: String,
    ahead: usize,
    level: usize,
    behind: usize,
}

impl Summary {
    /// The first side's share of rivals outlasted, with its interval.
    pub fn outlasted(&self) -> Option<(f64, [f64; 2])> {
        self.first.outlasted.zip(self.first.outlasted_interval)
    }

    /// `results` are in the order of their seeds.
    pub(super) fn of(
        names: &[SideName],
        ladder: Option<Ladder>,
        results: &[&GameResult],
        sprt: Option<Sprt>,
    ) -> Self {
        let (mut courses, all) = (BTreeSet::new(), results.len());
        let is_new = |game: &&GameResult| game.course.clone().is_none_or(|it| courses.insert(it));
        let results = &Vec::from_iter(results.iter().copied().filter(is_new));
        let sides = || names.iter().enumerate();
        let breakdowns = Vec::from_iter(sides().map(|(at, name)| Breakdown::of(at, name, results)));
        let has_played =
            |side| names.len() == 2 || results.iter().any(|game| game.index_of(side).is_some());
        let rated = Vec::from_iter(
            (0..names.len()).filter(|&side| breakdowns[side].is_none() && has_played(side)),
        );
        let mut standings =
            Vec::from_iter(sides().map(|(at, name)| Standing::of(at, name, results)));
        for (&side, (rating, interval)) in rated.iter().zip(ratings(&rated, results)) {
            (standings[side].rating, standings[side].rating_interval) =
                (Some(rating), Some(interval));
        }
        let (first, two_sides) = (standings[0].share, standings.clone().try_into().ok());
        // Sides with no rating come last, by their places.
        let rank = |it: &Standing| (it.rating, it.games > 0, -it.mean_place);
        standings.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(Ordering::Equal));
        let order = Vec::from_iter(standings.iter().map(|it| it.side));
        for standing in &mut standings {
            let record =
                |&other: &usize| Record::of(standing.side, (other, &names[other]), results);
            standing.head_to_head = order.iter().map(record).collect();
        }
        let turns: f64 = results.iter().map(|it| f64::from(it.turns)).sum();
        Self {
            ladder,
            games: results.len(),
            repeats: all - results.len(),
            mean_turns: turns / results.len().max(1) as f64,
            head_to_head: two_sides.map(|sides| HeadToHead::of(sides, results, sprt)),
            standings,
            first,
            breakdown: breakdowns.into_iter().flatten().next(),
        }
    }
}

impl HeadToHead {
    fn of(sides: [Standing; 2], results: &[&GameResult], sprt: Option<Sprt>) -> Self {
        let points: f64 = results.iter().map(|it| it.score).sum();
        let score = if results.is_empty() { 0.5 } else { points / results.len() as f64 };
        let mut scores = Scores::default();
        by_seed(results).for_each(|games| scores.add(games.iter().map(|it| it.score)));
        let (score_interval, is_rated) = (scores.interval(score), sides[0].rating.is_some());
        let share = sides[0].share;
        // With one seat against three, an equal wins a game in four.
        let seats =
            |at: usize| results.first().and_then(|it| it.places.get(at)).map_or(1, Vec::len) as f64;
        let elo = |score| elo(score) - elo(seats(0) / (seats(0) + seats(1)));
        Self {
            share,
            verdict: share.verdict().filter(|_| is_rated),
            score,
            score_interval,
            elo: is_rated.then(|| elo(score)),
            elo_interval: is_rated.then(|| score_interval.map(elo)),
            sides,
            sprt: sprt.filter(|_| is_rated).map(|test| test.state(&share.scores)),
        }
    }
}

impl Standing {
    fn of(side: usize, name: &SideName, results: &[&GameResult]) -> Self {
        let (share, first_error) = (Outlasted::of(side, results), first_error(side, results));
        let mut tally = Self { name: name.clone(), share, first_error, side, ..Self::default() };
        for result in results {
            let Some(at) = result.index_of(side) else { continue };
            tally.games += 1;
            tally.wins += usize::from(result.winner == Some(side));
            let is_first = result.mean_place.iter().all(|&other| other >= result.mean_place[at]);
            let has_forfeited = result.forfeits.contains(&side);
            tally.draws += usize::from(result.winner.is_none() && is_first && !has_forfeited);
            tally.forfeits += usize::from(has_forfeited);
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

impl Record {
    fn of(side: usize, (other, name): (usize, &SideName), results: &[&GameResult]) -> Self {
        let meetings = || results.iter().flat_map(|game| game.against(side));
        let count = |order| meetings().filter(|&it| it == (other, order)).count();
        let [ahead, level, behind] =
            [Ordering::Less, Ordering::Equal, Ordering::Greater].map(count);
        Self { name: name.name.clone(), ahead, level, behind }
    }
}

#[cfg(test)]
mod tests;

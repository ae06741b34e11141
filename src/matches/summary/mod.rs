//! What a match's results say. `docs/reference/json.md` describes the JSON.

mod print;
mod share;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

pub(crate) use print::LadderTable;
pub(crate) use share::Pooled;

use super::rating::{elo, ratings};
use super::result::GameLine;
use super::sprt::SprtState;
use super::{Faults, MatchError, Results, SideName, Sprt};
use crate::board::Cause;
use crate::rules::Ladder;
use crate::stats::mean;
use share::{Conclusion, Share};

#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    ladder: Option<Ladder>,
    pub games: usize,
    /// Games that had to go move for move as an earlier one did, and are left out.
    pub repeats: usize,
    /// The draws of a tournament that were played again.
    replays: u32,
    mean_turns: f64,
    #[serde(flatten)]
    two_sides: Option<TwoSides>,
    /// Best first.
    standings: Vec<Standing>,
    #[serde(skip)]
    by_wins: bool,
}

/// The first side's figures against the second. After a breakdown there is no Elo, verdict or test.
#[derive(Debug, Serialize)]
struct TwoSides {
    #[serde(flatten)]
    outlasted: Share,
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
    draws: usize,
    forfeits: usize,
    mean_place: f64,
    #[serde(flatten)]
    outlasted: Share,
    rating: Option<f64>,
    rating_interval: Option<[f64; 2]>,
    #[serde(flatten)]
    faults: Faults,
    deaths: BTreeMap<Cause, u32>,
    /// Its record against each side, itself too, in the order of the standings.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    head_to_head: Vec<Record>,
    #[serde(skip)]
    side: usize,
    /// The share of the rated rivals that it finished ahead of, by wins in a tournament and else by place.
    #[serde(skip)]
    lead: Share,
}

/// The games in which one side finished ahead of another, level with it, and behind.
#[derive(Clone, Debug, Default, Serialize)]
struct Record {
    name: String,
    ahead: usize,
    level: usize,
    behind: usize,
}

impl Results {
    /// With `sprt`, only the seeds up to the one that decides it count.
    pub fn summary(&self, sprt: Option<Sprt>) -> Summary {
        let (names, by_wins) = (self.header.everyone(), self.header.is_tournament());
        let (sprt, tested) = sprt.map(|sprt| sprt.read(self, u64::MAX)).unzip();
        let mut games = Vec::from_iter(self.games.values().take(tested.unwrap_or(usize::MAX)));
        let (all, mut courses) = (games.len(), BTreeSet::new());
        if self.header.sides_repeat() {
            games.retain(|game| game.course.as_ref().is_none_or(|it| courses.insert(it)));
        }
        let standing = |side| Standing::of(side, &names[side], &games);
        let mut standings = Vec::from_iter((0..names.len()).map(standing));
        let is_rated = |it: &&Standing| it.games > 0 && it.faults.check(&it.name).is_ok();
        let rated = Vec::from_iter(standings.iter().filter(is_rated).map(|it| it.side));
        if rated.len() > 1 {
            for (&side, rating) in rated.iter().zip(ratings(&rated, &games, &self.header)) {
                let lead = Share::of(&games, |it| it.lead(side, Some(&rated), by_wins));
                standings[side].rate(rating, lead, rated.len());
            }
        }
        let two_sides = standings.clone().try_into().ok().map(|it| TwoSides::of(it, &games, sprt));
        // Sides with no rating come last, by their places.
        let rank = |it: &Standing| (it.rating, it.games > 0, -it.mean_place);
        standings.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(Ordering::Equal));
        let order = Vec::from_iter(standings.iter().map(|it| it.side));
        for standing in &mut standings {
            let record = |&other: &usize| Record::of(standing.side, other, &names[other], &games);
            standing.head_to_head = order.iter().map(record).collect();
        }
        Summary {
            ladder: self.header.ladder,
            games: games.len(),
            repeats: all - games.len(),
            replays: games.iter().fold(0, |sum, it| it.replays.saturating_add(sum)),
            mean_turns: mean(games.iter().map(|it| it.turns.into())).unwrap_or(0.0),
            two_sides,
            standings,
            by_wins,
        }
    }
}

impl Summary {
    /// The first side's share of rivals outlasted, and the share that its verdict goes by.
    pub fn shares(&self) -> [Share; 2] {
        let first = self.standings.iter().find(|it| it.side == 0);
        first.map(|it| [it.outlasted, it.lead]).unwrap_or_default()
    }

    /// Fails if a side never gave a move.
    pub fn check(&self) -> Result<(), MatchError> {
        self.standings.iter().try_for_each(|it| it.faults.check(&it.name))
    }
}

impl TwoSides {
    fn of(sides: [Standing; 2], games: &[&GameLine], sprt: Option<SprtState>) -> Self {
        let Standing { outlasted, lead, rating, rating_interval, .. } = sides[0];
        let score = Share::of(games, |game| Some(game.score));
        Self {
            outlasted,
            verdict: lead.verdict(),
            score: score.mean.unwrap_or(0.5),
            score_interval: score.interval.unwrap_or([0.0, 1.0]),
            // The two ratings lie about 0.
            elo: rating.map(|it| 2.0 * it),
            elo_interval: rating_interval.map(|interval| interval.map(|it| 2.0 * it)),
            sides,
            sprt: rating.and(sprt),
        }
    }
}

impl Standing {
    fn of(side: usize, name: &SideName, games: &[&GameLine]) -> Self {
        let mut tally = Self { name: name.clone(), side, ..Self::default() };
        let own = || games.iter().filter_map(|game| Some((game, game.index_of(side)?)));
        for (game, at) in own() {
            tally.games += 1;
            tally.wins += usize::from(game.winner == Some(side));
            tally.draws += usize::from(game.winner.is_none() && game.is_first(side));
            tally.forfeits += usize::from(game.forfeits.contains(&side));
            tally.faults.add(game, at);
            game.deaths[at].iter().for_each(|&cause| *tally.deaths.entry(cause).or_default() += 1);
        }
        tally.mean_place = mean(own().map(|(game, at)| game.mean_place[at])).unwrap_or(0.0);
        if own().all(|(game, _)| game.outlasted(side).is_some()) {
            tally.outlasted = Share::of(games, |game| game.outlasted(side));
        }
        tally
    }

    /// The rating is as unsure as its `lead`. The mean of all `rated` sides moves with it a little.
    fn rate(&mut self, rating: f64, lead: Share, rated: usize) {
        let own_part = (rated - 1) as f64 / rated as f64;
        let at = |share| rating + own_part * (elo(share) - elo(lead.scores.mean()));
        let interval = lead.interval.unwrap_or([0.0, 1.0]).map(at);
        (self.rating, self.rating_interval, self.lead) = (Some(rating), Some(interval), lead);
    }
}

impl Record {
    fn of(side: usize, other: usize, name: &SideName, games: &[&GameLine]) -> Self {
        let leads = || games.iter().filter_map(|it| it.lead(side, Some(&[other]), false));
        let count = |order| leads().filter(|lead| lead.total_cmp(&0.5) as i8 == order).count();
        let [behind, level, ahead] = [-1, 0, 1].map(count);
        Self { name: name.name.clone(), ahead, level, behind }
    }
}

#[cfg(test)]
mod tests;

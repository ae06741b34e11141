//! The results of the games that have a ladder, a day, a version or a rival in common.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Entry;
use crate::record::fate::Outcome;
use crate::record::synopsis::Synopsis;
use crate::review::kind::Kind;
use crate::review::patterns::scores;
use crate::rivals::Habits;
use crate::rules::Ladder;
use crate::stats::{mean, pooled_interval};

#[derive(Debug, Serialize)]
pub(super) struct Group {
    pub games: usize,
    pub lost: usize,
    #[serde(flatten)]
    pub results: Results,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Results {
    pub mean_place: Option<f64>,
    pub outlasted: Option<f64>,
    pub outlasted_interval: Option<[f64; 2]>,
}

#[derive(Debug, Serialize)]
pub(super) struct RivalGroup {
    #[serde(flatten)]
    pub group: Group,
    /// The games in which it outlived our snake.
    pub ahead: usize,
    /// Those in which our snake ran into it.
    pub kills: usize,
    /// How often our snake outlasted it, with a half where neither did.
    pub score: Option<f64>,
    pub score_interval: Option<[f64; 2]>,
    /// Of the losses in which it was ahead.
    pub why: BTreeMap<Kind, usize>,
    pub habits: Habits,
}

/// Its results are those on the ladders that all versions played, each of which counts the same.
#[derive(Debug, Serialize)]
pub(super) struct Version {
    #[serde(flatten)]
    pub group: Group,
    pub ladders: BTreeMap<String, Group>,
}

type Grouped<'a> = BTreeMap<String, Vec<&'a Entry>>;

pub(super) fn grouped<'a>(
    games: &[&'a Entry],
    key: fn(&Synopsis) -> Option<String>,
) -> Grouped<'a> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (name, game) in games.iter().filter_map(|&game| Some((key(&game.synopsis)?, game))) {
        groups.entry(name).or_default().push(game);
    }
    groups
}

pub(super) fn ladder_name(game: &Synopsis) -> Option<String> {
    Some(game.ladder.map_or("other", Ladder::name).into())
}

fn rounded(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}

fn with_interval(each: &[f64]) -> (Option<f64>, Option<[f64; 2]>) {
    let score = mean(each.iter().copied());
    (
        score.map(rounded),
        score.map(|score| scores(each.iter().copied()).interval(score).map(rounded)),
    )
}

impl Group {
    pub fn of(games: &[&Entry]) -> Self {
        let synopses = || games.iter().map(|entry| &entry.synopsis);
        let (outlasted, outlasted_interval) =
            with_interval(&Vec::from_iter(synopses().filter_map(|it| it.outlasted)));
        let mean_place = mean(games.iter().filter_map(|it| it.place)).map(rounded);
        Self {
            games: games.len(),
            lost: synopses().filter(|it| it.outcome == Outcome::Lost).count(),
            results: Results { mean_place, outlasted, outlasted_interval },
        }
    }

    pub fn each(games: &[&Entry], key: fn(&Synopsis) -> Option<String>) -> BTreeMap<String, Self> {
        grouped(games, key).into_iter().map(|(name, games)| (name, Self::of(&games))).collect()
    }
}

impl Version {
    pub fn all(versions: &Grouped) -> BTreeMap<String, Self> {
        let placed = |games: &Vec<&Entry>, ladder| {
            let there = games.iter().filter(|it| it.synopsis.ladder == ladder);
            Vec::from_iter(there.filter_map(|it| it.synopsis.outlasted.zip(it.place)))
        };
        let mut shared =
            BTreeSet::from_iter(versions.values().flatten().map(|it| it.synopsis.ladder));
        shared.retain(|&ladder| versions.values().all(|games| !placed(games, ladder).is_empty()));
        let version = |(name, games): (&String, &Vec<&Entry>)| {
            let each = Vec::from_iter(shared.iter().map(|&ladder| placed(games, ladder)));
            let over_ladders = |of: fn(&(f64, f64)) -> f64| {
                mean(each.iter().filter_map(|it| mean(it.iter().map(of))))
            };
            let parts =
                Vec::from_iter(each.iter().map(|games| scores(games.iter().map(|it| it.0))));
            let results = Results {
                mean_place: over_ladders(|it| it.1).map(rounded),
                outlasted: over_ladders(|it| it.0).map(rounded),
                outlasted_interval: over_ladders(|it| it.0)
                    .map(|it| pooled_interval(&parts, it).map(rounded)),
            };
            // One version alone is compared with nothing, and keeps its own mix of ladders.
            let group = if versions.len() > 1 {
                Group { results, ..Group::of(games) }
            } else {
                Group::of(games)
            };
            (name.clone(), Self { group, ladders: Group::each(games, ladder_name) })
        };
        versions.iter().map(version).collect()
    }
}

impl RivalGroup {
    /// By name.
    pub fn all(games: &[Entry]) -> BTreeMap<String, Self> {
        let mut met = BTreeMap::<_, Vec<_>>::new();
        for game in games {
            for name in BTreeSet::from_iter(game.synopsis.rivals.iter().map(|it| &it.who.name)) {
                met.entry(name).or_default().push(game);
            }
        }
        met.into_iter().map(|(name, games)| (name.clone(), Self::of(name, &games))).collect()
    }

    fn of(name: &str, games: &[&Entry]) -> Self {
        let (mut ahead, mut why, mut habits, mut each) =
            (0, BTreeMap::new(), Habits::default(), Vec::new());
        for Entry { synopsis, loss, habits: by_seat, .. } in games {
            let seats =
                || synopsis.rivals.iter().zip(&by_seat[1..]).filter(|it| it.0.who.name == name);
            seats().for_each(|(_, more)| habits += *more);
            each.extend(synopsis.place.and(mean(seats().map(|(rival, _)| rival.score))));
            if seats().any(|(rival, _)| rival.ahead) {
                ahead += 1;
                loss.iter()
                    .filter_map(|it| it.glance.why)
                    .for_each(|it| *why.entry(it).or_default() += 1);
            }
        }
        let killers = games.iter().filter_map(|entry| entry.loss.as_ref()?.by.as_ref());
        let kills = killers.filter(|killer| killer.name == name).count();
        let (score, score_interval) = with_interval(&each);
        Self { group: Group::of(games), ahead, kills, score, score_interval, why, habits }
    }
}

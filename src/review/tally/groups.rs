//! The results of the games that have a ladder, a day, a version or a rival in common.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Entry, ladder_name};
use crate::record::fate::Outcome;
use crate::record::synopsis::Synopsis;
use crate::review::kind::Kind;
use crate::review::patterns::habits::Habits;
use crate::stats::{Scores, Z, mean};

/// How often chance alone may make any two versions look different.
const FALSE_ALARMS: f64 = 0.05;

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

/// Its results are those on the ladders that all versions played, in the same mix for each.
#[derive(Debug, Serialize)]
pub(super) struct Version {
    #[serde(flatten)]
    pub group: Group,
    pub ladders: BTreeMap<String, Group>,
}

/// Two versions whose results differ by more than chance.
#[derive(Debug, Serialize)]
pub(super) struct Difference {
    pub earlier: String,
    pub later: String,
    /// In the share of rivals outlasted, on the ladders that both played.
    pub change: f64,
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

fn rounded(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}

fn scores(each: &[f64]) -> Scores {
    let mut scores = Scores::default();
    each.iter().for_each(|&score| scores.add([score].into_iter()));
    scores
}

fn with_interval(each: &[f64]) -> (Option<f64>, Option<[f64; 2]>) {
    let score = mean(each.iter().copied());
    (score.map(rounded), score.map(|score| scores(each).interval(score).map(rounded)))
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

/// The shares outlasted, by ladder.
fn by_ladder(games: &[&Entry]) -> BTreeMap<&'static str, Vec<f64>> {
    let mut ladders = BTreeMap::<_, Vec<_>>::new();
    for Entry { synopsis, .. } in games {
        synopsis
            .outlasted
            .inspect(|&it| ladders.entry(ladder_name(synopsis.ladder)).or_default().push(it));
    }
    ladders
}

impl Version {
    pub fn all(versions: &Grouped) -> BTreeMap<String, Self> {
        let each = Vec::from_iter(versions.values().map(|games| by_ladder(games)));
        let games_on =
            |ladder| each.iter().map(|it| Some(it.get(ladder)?.len() as f64)).sum::<Option<f64>>();
        let ladders = each.iter().take(1).flat_map(|first| first.keys().copied());
        let shared = Vec::from_iter(ladders.filter_map(|ladder| Some((ladder, games_on(ladder)?))));
        let total: f64 = shared.iter().map(|(_, games)| games).sum();
        let version = |((name, games), own): ((&String, &Vec<&Entry>), &BTreeMap<_, Vec<f64>>)| {
            let (mut place, mut score, mut centre, mut variance) = (0.0, 0.0, 0.0, 0.0);
            for &(ladder, count) in &shared {
                let there = games.iter().filter(|it| ladder_name(it.synopsis.ladder) == ladder);
                let (weight, scores) = (count / total, scores(&own[ladder]));
                place += weight * mean(there.filter_map(|it| it.place)).unwrap_or(0.0);
                score += weight * mean(own[ladder].iter().copied()).unwrap_or(0.0);
                centre += weight * scores.mean();
                variance += weight * weight * scores.variance_of_mean();
            }
            let [low, high] = [-Z, Z].map(|z| (centre + z * f64::sqrt(variance)).clamp(0.0, 1.0));
            let results = (total > 0.0).then(|| Results {
                mean_place: Some(rounded(place)),
                outlasted: Some(rounded(score)),
                outlasted_interval: Some([low.min(score), high.max(score)].map(rounded)),
            });
            let group = Group { results: results.unwrap_or_default(), ..Group::of(games) };
            let ladders = Group::each(games, |it| Some(ladder_name(it.ladder).into()));
            (name.clone(), Self { group, ladders })
        };
        versions.iter().zip(&each).map(version).collect()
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

impl Difference {
    /// The latest first. The more pairs there are, the more each must differ (Bonferroni).
    pub fn among(versions: &Grouped) -> Vec<Self> {
        let mut versions = Vec::from_iter(versions);
        versions
            .sort_by_key(|(_, games)| games.iter().filter_map(|it| it.synopsis.origin.date).min());
        let pairs =
            (0..versions.len()).rev().flat_map(|later| (0..later).rev().map(move |it| (it, later)));
        let pairs = Vec::from_iter(pairs);
        let differs = |&(earlier, later): &(usize, usize)| {
            let ((earlier, before), (later, after)) = (versions[earlier], versions[later]);
            let (change, by_chance) = compare(before, after)?;
            let (earlier, later, change) = (earlier.clone(), later.clone(), rounded(change));
            (by_chance * (pairs.len() as f64) < FALSE_ALARMS).then_some(Self {
                earlier,
                later,
                change,
            })
        };
        pairs.iter().filter_map(differs).collect()
    }
}

/// The change in the share outlasted, and how often chance gives as much. It goes ladder by ladder, so
/// that another mix of ladders is not taken for another strength.
fn compare(before: &[&Entry], after: &[&Entry]) -> Option<(f64, f64)> {
    let (mut weights, mut change, mut tested, mut variance) = (0.0, 0.0, 0.0, 0.0);
    let later = by_ladder(after);
    for (before, after) in
        by_ladder(before).iter().filter_map(|(ladder, it)| Some((it, later.get(ladder)?)))
    {
        let (a, b) = mean(before.iter().copied()).zip(mean(after.iter().copied()))?;
        let weight = (before.len() * after.len()) as f64 / (before.len() + after.len()) as f64;
        let [before, after] = [scores(before), scores(after)];
        (weights, change) = (weights + weight, change + weight * (b - a));
        tested += weight * (after.mean() - before.mean());
        variance += weight * weight * (after.variance_of_mean() + before.variance_of_mean());
    }
    (weights > 0.0).then(|| (change / weights, libm::erfc(tested.abs() / (2.0 * variance).sqrt())))
}

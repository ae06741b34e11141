//! The results of the games that have a ladder, a day, a version or a rival in common.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Entry;
use super::habits::Habits;
use crate::record::fate::Outcome;
use crate::record::synopsis::Synopsis;
use crate::review::kind::Kind;
use crate::stats::{Scores, mean};

/// How often chance alone may make any two versions look different.
const FALSE_ALARMS: f64 = 0.05;

#[derive(Debug, Serialize)]
pub(super) struct Group {
    pub games: usize,
    pub lost: usize,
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

/// Two versions whose results differ by more than chance.
#[derive(Debug, Serialize)]
pub(super) struct Difference {
    pub earlier: String,
    pub later: String,
    /// In the share of rivals outlasted, on the ladders that both played.
    pub change: f64,
}

pub(super) fn grouped(
    games: &[Entry],
    key: fn(&Synopsis) -> Option<String>,
) -> BTreeMap<String, Vec<&Entry>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (name, game) in games.iter().filter_map(|game| Some((key(&game.synopsis)?, game))) {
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
        Self {
            games: games.len(),
            lost: synopses().filter(|it| it.outcome == Outcome::Lost).count(),
            mean_place: mean(synopses().filter_map(|it| Some(it.place? as f64))).map(rounded),
            outlasted,
            outlasted_interval,
        }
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
                loss.iter().filter_map(|it| it.why).for_each(|it| *why.entry(it).or_default() += 1);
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
    pub fn among(versions: BTreeMap<String, Vec<&Entry>>) -> Vec<Self> {
        let mut versions = Vec::from_iter(versions);
        versions
            .sort_by_key(|(_, games)| games.iter().filter_map(|it| it.synopsis.origin.date).min());
        let pairs =
            (0..versions.len()).rev().flat_map(|later| (0..later).rev().map(move |it| (it, later)));
        let pairs = Vec::from_iter(pairs);
        let differs = |&(earlier, later): &(usize, usize)| {
            let ((earlier, before), (later, after)) = (&versions[earlier], &versions[later]);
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
    for ladder in BTreeSet::from_iter(before.iter().map(|it| it.synopsis.ladder)) {
        let [before, after] = [before, after].map(|games| {
            let own = games.iter().filter(|it| it.synopsis.ladder == ladder);
            Vec::from_iter(own.filter_map(|it| it.synopsis.outlasted))
        });
        let Some((a, b)) = mean(before.iter().copied()).zip(mean(after.iter().copied())) else {
            continue;
        };
        let weight = (before.len() * after.len()) as f64 / (before.len() + after.len()) as f64;
        let [before, after] = [scores(&before), scores(&after)];
        (weights, change) = (weights + weight, change + weight * (b - a));
        tested += weight * (after.mean() - before.mean());
        variance += weight * weight * (after.variance_of_mean() + before.variance_of_mean());
    }
    (weights > 0.0).then(|| (change / weights, libm::erfc(tested.abs() / (2.0 * variance).sqrt())))
}

//! Two versions whose results differ by more than chance.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{by_chance, scores};
use crate::record::synopsis::Synopsis;
use crate::stats::mean;

/// How often chance alone may make any two versions look different.
const FALSE_ALARMS: f64 = 0.05;

#[derive(Serialize)]
pub(in crate::review) struct Difference {
    earlier: String,
    later: String,
    /// In the share of rivals outlasted, on the ladders that both played.
    change: f64,
}

impl Difference {
    /// The latest first. The more pairs there are, the more each must differ (Bonferroni).
    pub fn among<'a>(games: impl Iterator<Item = &'a Synopsis>) -> Vec<Self> {
        let mut versions = BTreeMap::<_, Vec<_>>::new();
        for (name, game) in games.filter_map(|it| Some((it.origin.version.as_ref()?, it))) {
            versions.entry(name).or_default().push(game);
        }
        let mut versions = Vec::from_iter(versions);
        versions.sort_by_key(|(_, games)| games.iter().filter_map(|it| it.origin.date).min());
        let pairs =
            (0..versions.len()).rev().flat_map(|later| (0..later).rev().map(move |it| (it, later)));
        let pairs = Vec::from_iter(pairs);
        let differs = |&(earlier, later): &(usize, usize)| {
            let ((earlier, before), (later, after)) = (&versions[earlier], &versions[later]);
            let (change, by_chance) = compare(before, after)?;
            let (earlier, later, change) =
                (earlier.to_string(), later.to_string(), (change * 1e3).round() / 1e3);
            (by_chance * (pairs.len() as f64) < FALSE_ALARMS).then_some(Self {
                earlier,
                later,
                change,
            })
        };
        pairs.iter().filter_map(differs).collect()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { earlier, later, change } = self;
        let (way, gap) = (if *change < 0.0 { "worse" } else { "better" }, change.abs() * 100.0);
        write!(f, "Version {later} does {way} than {earlier}, by {gap:.0}% of its rivals ")?;
        f.write_str("on the ladders that both played. That is more than chance.")
    }
}

/// The change in the share outlasted, and how often chance gives as much. It goes ladder by ladder, so
/// that another mix of ladders is not taken for another strength.
fn compare(before: &[&Synopsis], after: &[&Synopsis]) -> Option<(f64, f64)> {
    let mut ladders = BTreeMap::<_, [Vec<f64>; 2]>::new();
    for (side, games) in [before, after].into_iter().enumerate() {
        games
            .iter()
            .for_each(|it| ladders.entry(it.ladder).or_default()[side].extend(it.outlasted));
    }
    let (mut weights, mut change, mut tested, mut variance) = (0.0, 0.0, 0.0, 0.0);
    for [before, after] in ladders.into_values().filter(|both| both.iter().all(|it| !it.is_empty()))
    {
        let weight = (before.len() * after.len()) as f64 / (before.len() + after.len()) as f64;
        weights += weight;
        change += weight * (mean(after.iter().copied())? - mean(before.iter().copied())?);
        let [before, after] = [before, after].map(|it| scores(it.into_iter()));
        tested += weight * (after.mean() - before.mean());
        variance += weight * weight * (after.variance_of_mean() + before.variance_of_mean());
    }
    (weights > 0.0).then(|| (change / weights, 2.0 * by_chance(tested.abs(), variance)))
}

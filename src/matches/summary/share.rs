//! A mean share with its interval, for one match and for several ladders at once.

use serde::Serialize;

use super::Summary;
use crate::matches::result::{GameLine, by_seed};
use crate::matches::sprt::SprtState;
use crate::stats::{Scores, mean, pooled_interval};

/// Both are `None` with no games, or with stored ones that hold too little.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Share {
    #[serde(rename = "outlasted")]
    pub mean: Option<f64>,
    #[serde(rename = "outlasted_interval")]
    pub interval: Option<[f64; 2]>,
    #[serde(skip)]
    pub(super) scores: Scores,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Conclusion {
    Better,
    Worse,
    Unclear,
}

impl Share {
    pub(super) fn of(games: &[&GameLine], share: impl Fn(&GameLine) -> Option<f64>) -> Self {
        let mut scores = Scores::default();
        by_seed(games).for_each(|games| scores.add(games.iter().filter_map(|it| share(it))));
        let mean = mean(games.iter().filter_map(|it| share(it)));
        Self { mean, interval: mean.map(|it| scores.interval(it)), scores }
    }

    /// Each part has the same weight.
    fn pooled(parts: impl Iterator<Item = Self>) -> Self {
        let (means, scores): (Vec<_>, Vec<_>) = parts.map(|it| (it.mean, it.scores)).unzip();
        let mean = Option::<Vec<f64>>::from_iter(means).and_then(|it| mean(it.into_iter()));
        Self { mean, interval: mean.map(|it| pooled_interval(&scores, it)), ..Self::default() }
    }

    /// An equal of its rivals finishes ahead of half of them, however the seats are dealt.
    pub(super) fn verdict(&self) -> Option<Conclusion> {
        self.interval.map(|interval| match interval {
            [low, _] if low > 0.5 => Conclusion::Better,
            [_, high] if high < 0.5 => Conclusion::Worse,
            _ => Conclusion::Unclear,
        })
    }
}

/// The first side on several ladders at once. Each ladder counts the same, as in the arena.
#[derive(Debug, Serialize)]
pub(crate) struct Pooled {
    pub(super) games: usize,
    #[serde(flatten)]
    pub(super) outlasted: Share,
    pub(super) verdict: Option<Conclusion>,
    /// The ladders' evidence, added up.
    pub(super) sprt: Option<SprtState>,
}

impl Pooled {
    pub fn of(ladders: &[Summary]) -> Self {
        let played = || ladders.iter().filter(|ladder| ladder.games > 0);
        let sound =
            |it: &Summary| if it.check().is_ok() { it.shares()[0] } else { Share::default() };
        let outlasted = Share::pooled(played().map(sound));
        let evidence = played().map(|it| Some(it.two_sides.as_ref()?.sprt?.llr));
        Self {
            games: played().map(|ladder| ladder.games).sum(),
            outlasted,
            verdict: outlasted.mean.and(Share::pooled(played().map(|it| it.shares()[1])).verdict()),
            sprt: outlasted.mean.and(evidence.sum::<Option<f64>>()).map(SprtState::at),
        }
    }
}

//! The share of rivals that a side outlasted, which is what the public arena pays for.

use serde::Serialize;

use super::Summary;
use crate::matches::result::{GameResult, by_seed};
use crate::matches::stats::SprtState;
use crate::stats::{Scores, mean, pooled_interval};

/// Both are `None` with no games, or with stored ones that hold too little.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Outlasted {
    pub outlasted: Option<f64>,
    pub outlasted_interval: Option<[f64; 2]>,
    #[serde(skip)]
    pub scores: Scores,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Conclusion {
    Better,
    Worse,
    Unclear,
}

impl Outlasted {
    pub fn of(side: usize, results: &[&GameResult]) -> Self {
        let mut scores = Scores::default();
        by_seed(results)
            .for_each(|games| scores.add(games.iter().filter_map(|game| game.outlasted(side))));
        let own = results.iter().filter(|game| game.index_of(side).is_some());
        let shares: Option<Vec<f64>> = own.map(|game| game.outlasted(side)).collect();
        let outlasted = shares.and_then(|shares| mean(shares.into_iter()));
        Self { outlasted, outlasted_interval: outlasted.map(|it| scores.interval(it)), scores }
    }

    /// An equal of its rivals outlasts half of them, however the seats are dealt.
    pub fn verdict(&self) -> Option<Conclusion> {
        self.outlasted_interval.map(|interval| match interval {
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
    pub(super) share: Outlasted,
    pub(super) verdict: Option<Conclusion>,
    /// The ladders' evidence, added up.
    pub(super) sprt: Option<SprtState>,
}

impl Pooled {
    pub fn of(ladders: &[Summary]) -> Self {
        let played = Vec::from_iter(ladders.iter().filter(|ladder| ladder.games > 0));
        let share_on = |it: &&Summary| it.first.outlasted.filter(|_| it.breakdown.is_none());
        let shares: Option<Vec<f64>> = played.iter().map(share_on).collect();
        let outlasted = shares.and_then(|shares| mean(shares.into_iter()));
        let scores = Vec::from_iter(played.iter().map(|ladder| ladder.first.scores));
        let outlasted_interval = outlasted.map(|share| pooled_interval(&scores, share));
        let share = Outlasted { outlasted, outlasted_interval, ..Outlasted::default() };
        let evidence = played.iter().map(|it| Some(it.head_to_head.as_ref()?.sprt?.llr));
        Self {
            games: played.iter().map(|ladder| ladder.games).sum(),
            share,
            verdict: share.verdict(),
            sprt: outlasted.and(evidence.sum::<Option<f64>>()).map(SprtState::at),
        }
    }
}

//! The one rating model: a Bradley-Terry fit, in Elo, to who finished ahead of whom.

use super::header::Header;
use super::result::{GameLine, by_seed};

const FIT_ROUNDS: usize = 50;

pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A clean sweep has no finite Elo, and reads as 1200.
pub(super) fn elo(score: f64) -> f64 {
    let score = score.clamp(0.001, 0.999);
    400.0 * (score / (1.0 - score)).log10()
}

/// The rating of each of `rated`, about a mean of 0. Other sides count for nothing. With two sides,
/// the difference is the [`elo`] of the first one's mean [`Scores`](crate::stats::Scores).
pub(super) fn ratings(rated: &[usize], games: &[&GameLine], header: &Header) -> Vec<f64> {
    let (sides, by_wins) = (rated.len(), header.is_tournament());
    let index = |side: &usize| rated.iter().position(|it| it == side);
    // Each side is imagined to have won two games and lost two, so that a sweep is finite. That is one
    // seed of a match, and two of a club night.
    let imagined = if header.is_night() { 2.0 } else { 1.0 };
    let mut ahead = vec![vec![imagined / (sides - 1) as f64; sides]; sides];
    for seed in by_seed(games) {
        for game in seed {
            let table = Vec::from_iter(game.sides.iter().filter_map(index));
            // A seed counts once for each side that played it.
            let meetings = (seed.len() * table.len().saturating_sub(1)) as f64;
            for (a, b) in table.iter().flat_map(|&a| table.iter().map(move |&b| (a, b))) {
                let lead = game.lead(rated[a], Some(&[rated[b]]), by_wins);
                ahead[a][b] += lead.map_or(0.0, |lead| lead / meetings);
            }
        }
    }
    // Newman's iteration.
    let mut strengths = vec![1.0; sides];
    for a in (0..FIT_ROUNDS).flat_map(|_| 0..sides) {
        let (others, total) =
            ((0..sides).filter(|&b| b != a), |b: usize| strengths[a] + strengths[b]);
        let won: f64 = others.clone().map(|b| ahead[a][b] * strengths[b] / total(b)).sum();
        strengths[a] = won / others.map(|b| ahead[b][a] / total(b)).sum::<f64>();
    }
    let elos = Vec::from_iter(strengths.into_iter().map(|it: f64| 400.0 * it.log10()));
    let mean = elos.iter().sum::<f64>() / sides as f64;
    elos.into_iter().map(|elo| elo - mean).collect()
}

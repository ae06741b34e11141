//! Ratings by finishing place: a Bradley-Terry fit to who finished ahead of whom, with intervals
//! from a Bayesian bootstrap over the seeds, or from the model itself where that is wider.

use std::cmp::Ordering;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::result::{GameResult, by_seed};
use super::stats::expected_score;
use crate::stats::Z;

const RESAMPLES: usize = 400;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const FIT_ROUNDS: usize = 50;

/// How many times one side finished ahead of another. A shared place is a half each way.
type Lead = (usize, usize, f64);

/// For each of `rated`, its rating in Elo about a mean of 0, and the 95% interval. Other sides count
/// for nothing, and with fewer than two there is no rating.
pub(super) fn ratings(rated: &[usize], results: &[&GameResult]) -> Vec<(f64, [f64; 2])> {
    let (sides, index) = (rated.len(), |side| rated.iter().position(|&it| it == side));
    if sides < 2 {
        return Vec::new();
    }
    let among_rated = |(a, b, times): Lead| Some((index(a)?, index(b)?, times));
    let sample = |games: &[&GameResult]| {
        Vec::from_iter(games.iter().flat_map(|it| leads(it)).filter_map(among_rated))
    };
    let mut samples = Vec::from_iter(by_seed(results).map(sample));
    // Each side is imagined to have won two games and lost two, so that a sweep is finite.
    let imagined = 2.0 / (sides - 1) as f64;
    for a in 0..sides {
        samples.extend((0..sides).filter(|&b| b != a).map(|b| vec![(a, b, imagined)]));
    }
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let mut exponential = || -rng.random_range(f64::EPSILON..1.0).ln();
    let refits = Vec::from_iter((0..RESAMPLES).map(|_| fit(sides, &samples, &mut exponential)));
    let fitted = fit(sides, &samples, &mut || 1.0);
    // A bootstrap of a few games cannot show how else they might have gone.
    let least_margin = |side: usize| {
        let own = results
            .iter()
            .flat_map(|game| game.against(rated[side]).map(|(other, _)| (other, game.sides.len())));
        let information = own.filter_map(|(other, table)| {
            let chance = expected_score(fitted[side] - fitted[index(other)?]);
            // The meetings of one game share its luck: those at a table of four are each worth 0.6.
            Some(chance * (1.0 - chance) * 3.0 / (table + 1) as f64)
        });
        let about_the_mean = (sides - 1) as f64 / sides as f64;
        Z * ELO_PER_LOGIT * about_the_mean / (1.0 + information.sum::<f64>()).sqrt()
    };
    let with_interval = |(side, rating): (usize, f64)| {
        let mut spread = Vec::from_iter(refits.iter().map(|refit| refit[side]));
        spread.sort_by(f64::total_cmp);
        let tail = RESAMPLES / 40;
        let margin = least_margin(side);
        (
            rating,
            [spread[tail].min(rating - margin), spread[RESAMPLES - 1 - tail].max(rating + margin)],
        )
    };
    fitted.iter().copied().enumerate().map(with_interval).collect()
}

fn leads(game: &GameResult) -> impl Iterator<Item = Lead> {
    let places = || game.sides.iter().zip(&game.mean_place);
    places().flat_map(move |(&a, ours)| {
        places().filter_map(move |(&b, theirs)| match ours.total_cmp(theirs) {
            Ordering::Less => Some((a, b, 1.0)),
            Ordering::Equal if a != b => Some((a, b, 0.5)),
            _ => None,
        })
    })
}

/// Newman's iteration, with each sample counted `weight()` times.
fn fit(sides: usize, samples: &[Vec<Lead>], weight: &mut impl FnMut() -> f64) -> Vec<f64> {
    let mut ahead = vec![vec![0.0; sides]; sides];
    for sample in samples {
        let weight = weight();
        sample.iter().for_each(|&(a, b, times)| ahead[a][b] += weight * times);
    }
    let mut strengths = vec![1.0; sides];
    for a in (0..FIT_ROUNDS).flat_map(|_| 0..sides) {
        let total = |b: usize| strengths[a] + strengths[b];
        let won: f64 = (0..sides).map(|b| ahead[a][b] * strengths[b] / total(b)).sum();
        let lost: f64 = (0..sides).map(|b| ahead[b][a] / total(b)).sum();
        strengths[a] = won / lost;
    }
    let elos = Vec::from_iter(strengths.into_iter().map(|it: f64| 400.0 * it.log10()));
    let mean = elos.iter().sum::<f64>() / sides as f64;
    elos.into_iter().map(|elo| elo - mean).collect()
}

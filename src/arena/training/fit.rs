//! Fitting one network to examples, by Adam.

use fearless_simd::{Level, dispatch};
use rand::Rng;

use super::examples::Example;
use super::gradient::{Loss, Row, learn};
use crate::eval::{Network, ONE, STEP, WIDTH, rows};

const BATCH: usize = 256;
/// The share of a weight that a step takes away, for a learning rate of 1.
const DECAY: f32 = 0.02;
/// This keeps the sums of the network's integers in range.
const MOST_WEIGHT: f32 = 6.0;

/// A network that knows nothing. Its rows for cells and categories are 0, and so stay out of the
/// way where training never meets them.
pub(super) fn untrained(rng: &mut impl Rng) -> Network {
    let mut weights = vec![Row::ZERO; rows::ALL];
    let parts = [(rows::NUMBER, 0.25), (rows::MIX, 0.125), (rows::OUTPUT..rows::ALL, 0.0625)];
    for (part, most) in parts {
        weights[part].fill_with(|| Row(std::array::from_fn(|_| rng.random_range(-most..=most))));
    }
    whole(&weights, rng)
}

/// One pass over `examples`, with a learning rate that falls from `rate` to 0.
pub(super) fn fit(
    start: &Network,
    examples: &[&Example],
    rate: f32,
    rng: &mut impl Rng,
) -> Network {
    let mut weights = real(start);
    let [mut slopes, mut means, mut spreads] = [(); 3].map(|()| vec![Row::ZERO; rows::ALL]);
    let steps = examples.len().div_ceil(BATCH) as f32;
    for (step, batch) in examples.chunks(BATCH).enumerate() {
        // The running averages start at 0, so the first steps are kept short.
        let rate = rate
            * (1.0 - step as f32 / steps)
            * ((step + 1) as f32 / (steps / 2.0).min(100.0)).min(1.0);
        dispatch!(Level::new(), simd => {
            for example in batch {
                learn(simd, &weights, example, Some(&mut slopes));
            }
            for row in 0..rows::ALL {
                let (weights, slopes) = (&mut weights[row].0, &mut slopes[row].0);
                let (means, spreads) = (&mut means[row].0, &mut spreads[row].0);
                for at in 0..WIDTH {
                    let slope = std::mem::take(&mut slopes[at]);
                    // The small constants keep the averages of an unused weight out of the slow subnormals.
                    means[at] += 0.1 * (slope + 1e-12 - means[at]);
                    spreads[at] += 0.005 * (slope * slope + 1e-12 - spreads[at]);
                    let change = means[at] / (spreads[at].sqrt() + 0.01) + DECAY * weights[at];
                    weights[at] = (weights[at] - rate * change).clamp(-MOST_WEIGHT, MOST_WEIGHT);
                }
            }
        })
    }
    whole(&weights, rng)
}

/// The mean loss of `network` on `examples`.
pub(super) fn loss(network: &Network, examples: &[&Example]) -> Loss {
    let (weights, mut mean) = (real(network), Loss::default());
    for example in examples {
        let loss = dispatch!(Level::new(), simd => learn(simd, &weights, example, None));
        mean.value += loss.value / examples.len() as f32;
        mean.policy += loss.policy / examples.len() as f32;
    }
    mean
}

fn real(network: &Network) -> Vec<Row> {
    network.weights.iter().map(|row| Row(row.map(|it| f32::from(it) / ONE as f32))).collect()
}

/// Rounds up or down by lot, so that a change of less than a step is not lost every time.
fn whole(weights: &[Row], rng: &mut impl Rng) -> Network {
    let mut round = |weight: f32| {
        let steps = f64::from(weight) * f64::from(ONE) / f64::from(STEP);
        (steps + rng.random::<f64>()).floor() as i16 * STEP
    };
    Network::new(weights.iter().map(|row| row.0.map(&mut round)).collect())
}

//! One network in full precision, with the state of its optimiser (Adam).

use fearless_simd::Level;
use rand::Rng;

use super::examples::Example;
use super::gradient::{Activations, Errors, Peaks, Snake};
use super::row::Row;
use crate::eval::{BLOCK, HALF, Network, ONE, STEP, rows};
use crate::simd::vectorized;

/// The share of a weight that a step takes away, for a learning rate of 1.
const DECAY: f32 = 0.02;
/// A step holds each weight to this. Many such weights can still add up to more than `MOST_SUM`.
const MOST_WEIGHT: f32 = 6.0;
/// For a sum, and so for any one weight. The integers end at 32, and a sample misses the rarest sums.
const MOST_SUM: f32 = 26.0;
/// A unit is dead if it is on for fewer snakes than one in so many.
const RARELY: usize = 500;

/// Mean squared errors, of a snake's share and of its moves' odds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Loss {
    pub value: f32,
    pub policy: f32,
}

pub(super) struct Learner {
    pub weights: Vec<Row>,
    /// The sum that no step has used yet.
    pub gradients: Vec<Row>,
    first_moments: Vec<Row>,
    second_moments: Vec<Row>,
    activations: Box<Activations>,
}

impl Learner {
    /// Starts from `network`, or from nothing. The units that `width` adds to it are dead.
    pub fn new(network: Option<&Network>, width: usize) -> Self {
        let real = |row: &[i16; BLOCK]| Row(row.map(|it| f32::from(it) / ONE as f32));
        let mut weights = Vec::from_iter(network.iter().flat_map(|it| &it.weights).map(real));
        let output = weights.pop().unwrap_or(Row::ZERO);
        weights.resize(width / BLOCK * rows::ALL, Row::ZERO);
        weights.push(output);
        let [gradients, first_moments, second_moments] =
            [(); 3].map(|()| vec![Row::ZERO; weights.len()]);
        let activations = Box::new(Activations::new());
        Self { weights, gradients, first_moments, second_moments, activations }
    }

    /// Gives each unit that is dead on `sample` random inputs and no effect, so that it learns again.
    /// Its rows for cells and categories are 0, and so stay out of the way where no game meets them.
    pub fn revive(&mut self, sample: &[Example], rng: &mut impl Rng) {
        let (first, second) = self.dead_units(sample);
        let (blocks, output) = self.weights.as_chunks_mut::<{ rows::ALL }>();
        for (block, unit) in first.iter().map(|unit| (unit / BLOCK, unit % BLOCK)) {
            let block = &mut blocks[block];
            block[..rows::MIX.start].iter_mut().for_each(|row| row.0[unit] = 0.0);
            block[rows::MIX.end..].iter_mut().for_each(|row| row.0[unit] = 0.0);
            block[rows::NUMBER]
                .iter_mut()
                .for_each(|row| row.0[unit] = rng.random_range(-0.25..0.25));
            block[rows::MIX.start + unit] = Row::ZERO;
        }
        for &unit in &second {
            for row in blocks.iter_mut().flat_map(|block| &mut block[rows::MIX]) {
                for at in [unit, HALF + unit] {
                    row.0[at] = rng.random_range(-0.1..0.1);
                }
            }
            (output[0].0[unit], output[0].0[HALF + unit]) = (0.0, 0.0);
        }
    }

    /// Those of the first layer, and of the second.
    pub fn dead_units(&mut self, sample: &[Example]) -> (Vec<usize>, Vec<usize>) {
        let mut first = vec![0; self.weights.len() / rows::ALL * BLOCK];
        let (mut second, mut snakes) = (vec![0; HALF], 0);
        self.run(sample, false, &mut |all, _| {
            for snake in all {
                let layers = first.iter_mut().zip(snake.first.iter().flat_map(|row| &row.0));
                for (count, &unit) in layers.chain(second.iter_mut().zip(&snake.second.0[HALF..])) {
                    *count += usize::from(unit > 0.0);
                }
                snakes += 1;
            }
        });
        let dead = |counts: Vec<usize>| {
            (0..counts.len()).filter(|&it| counts[it] * RARELY < snakes).collect()
        };
        (dead(first), dead(second))
    }

    /// Shows `on_each` what the network makes of each example. If it `learns`, it adds up the gradients.
    #[inline(never)]
    pub fn run(
        &mut self,
        examples: &[Example],
        learns: bool,
        on_each: &mut dyn FnMut(&[Snake], &Errors),
    ) {
        let Self { weights, gradients, activations, .. } = self;
        let rows = (&weights[..], learns.then_some(&mut gradients[..]));
        vectorized!(Level::new(), true, simd => activations.run(simd, rows, examples, on_each))
    }

    pub fn step(&mut self, batch: &[Example], rate: f32) {
        self.run(batch, true, &mut |_, _| ());
        let Self { weights, gradients, first_moments, second_moments, .. } = self;
        vectorized!(Level::new(), true, _simd => {
            for row in 0..weights.len() {
                let (weights, gradients) = (&mut weights[row].0, &mut gradients[row].0);
                let (first_moments, second_moments) = (&mut first_moments[row].0, &mut second_moments[row].0);
                for at in 0..BLOCK {
                    let gradient = std::mem::take(&mut gradients[at]);
                    // The small constants keep the averages of an unused weight out of the slow subnormals.
                    first_moments[at] += 0.1 * (gradient + 1e-12 - first_moments[at]);
                    second_moments[at] += 0.005 * (gradient * gradient + 1e-12 - second_moments[at]);
                    let change = first_moments[at] / (second_moments[at].sqrt() + 0.01) + DECAY * weights[at];
                    weights[at] = (weights[at] - rate * change).clamp(-MOST_WEIGHT, MOST_WEIGHT);
                }
            }
        })
    }

    /// Scales down each unit whose sums on `sample` near the end of the integers' range, and scales up
    /// the weights that read it, which changes no judgement.
    pub fn bring_into_range(&mut self, sample: &[Example]) {
        self.activations.peaks = Peaks::NONE;
        self.run(sample, false, &mut |_, _| ());
        let Peaks { first, second } = &self.activations.peaks;
        let scale = |peak: f32| (MOST_SUM / peak).min(1.0);
        let (blocks, output) = self.weights.as_chunks_mut::<{ rows::ALL }>();
        for (block, peaks) in blocks.iter_mut().zip(first) {
            for (unit, scale) in peaks.0.map(scale).into_iter().enumerate() {
                block[..rows::MIX.start].iter_mut().for_each(|row| row.0[unit] *= scale);
                block[rows::BIAS].0[unit] *= scale;
                block[rows::MIX.start + unit].0.iter_mut().for_each(|weight| *weight /= scale);
                block[rows::POLICY].iter_mut().for_each(|row| row.0[unit] /= scale);
            }
        }
        for (unit, scale) in second.map(scale).into_iter().enumerate() {
            for row in blocks.iter_mut().flat_map(|block| &mut block[rows::MIX]) {
                row.0[unit] *= scale;
                row.0[HALF + unit] *= scale;
            }
            output[0].0[unit] *= scale;
            output[0].0[HALF + unit] /= scale;
        }
    }

    /// The mean over `examples`.
    pub fn loss(&mut self, examples: &[Example]) -> Loss {
        let mut sums = [0.0; 2];
        self.run(examples, false, &mut |snakes, errors| {
            let all = [&errors.shares[..snakes.len()], errors.moves.as_flattened()];
            for (sum, errors) in sums.iter_mut().zip(all) {
                *sum +=
                    f64::from(errors.iter().map(|it| it * it).sum::<f32>()) / snakes.len() as f64;
            }
        });
        let [value, policy] = sums.map(|sum| (sum / examples.len().max(1) as f64) as f32);
        Loss { value, policy }
    }

    /// `None` if a weight is no number, or too large for the integers.
    pub fn rounded(&self) -> Option<Network> {
        let round = |weight: f32| (weight * ONE as f32 / f32::from(STEP)).round() as i16 * STEP;
        let fits = self.weights.iter().flat_map(|row| row.0).all(|it| it.abs() < MOST_SUM);
        fits.then(|| Network::new(self.weights.iter().map(|row| row.0.map(round)).collect()))
    }
}

//! One network in full precision, with the state of its optimiser (Adam).

use fearless_simd::Level;
use rand::Rng;
use rayon::prelude::*;

use super::examples::Example;
use super::gradient::{Activations, Errors, Peaks, SnakeUnits};

use crate::eval::{BLOCK, Layers, Network, ONE, SECOND, STEP};
use crate::simd::vectorized;

/// The share of a weight that a step takes away, for a learning rate of 1.
const DECAY: f32 = 0.02;
/// A step holds each weight to this. Many such weights can still add up to more than `MOST_SUM`.
const MOST_WEIGHT: f32 = 6.0;
/// For a sum, and so for any one weight. The integers end at 32, and a sample misses the rarest sums.
const MOST_SUM: f32 = 26.0;
/// A unit is dead if it is on for fewer snakes than one in so many.
const RARELY: usize = 500;

/// A batch is split into so many parts on any machine, so that the sums are the same on all.
const SHARDS: usize = 8;

/// Mean squared errors, of a snake's share and of its moves' odds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Loss {
    pub value: f32,
    pub policy: f32,
}

pub(super) struct Learner {
    pub weights: Layers<f32>,
    first_moments: Layers<f32>,
    second_moments: Layers<f32>,
    pub shards: [Shard; SHARDS],
}

/// What one thread needs for its part of a batch.
pub(super) struct Shard {
    /// The sum that no step has used yet.
    pub gradients: Layers<f32>,
    activations: Box<Activations>,
}

impl Shard {
    #[inline(never)]
    fn run(
        &mut self,
        weights: &Layers<f32>,
        examples: &[Example],
        learns: bool,
        on_each: &mut dyn FnMut(&[SnakeUnits], &Errors),
    ) {
        let Self { gradients, activations } = self;
        let rows = (weights, learns.then_some(gradients));
        vectorized!(Level::new(), true, simd => activations.run(simd, rows, examples, on_each))
    }
}

impl Learner {
    /// Starts from `network`, or from nothing. The units that `width` adds to it are dead.
    pub fn new(network: Option<&Network>, width: usize) -> Self {
        let real = |it: &Network| {
            it.layers.clone().converted(width, |weight| f32::from(weight) / ONE as f32)
        };
        let weights = network.map_or_else(|| Layers::zeros(width), real);
        let [first_moments, second_moments] = [(); 2].map(|()| Layers::zeros(width));
        let shard =
            |_| Shard { gradients: Layers::zeros(width), activations: Activations::new().into() };
        Self { weights, first_moments, second_moments, shards: std::array::from_fn(shard) }
    }

    /// All that a later fit needs to carry on as if this one had not stopped.
    pub fn state(&mut self) -> Vec<f32> {
        self.lasting().map(|number| *number).collect()
    }

    /// Takes up a `state`, unless that is of another shape.
    pub fn resume(&mut self, state: &[f32]) {
        if self.lasting().count() == state.len() {
            self.lasting().zip(state).for_each(|(own, kept)| *own = *kept);
        }
    }

    /// The first moments fade within a few steps.
    fn lasting(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.rows().chain(self.second_moments.rows()).flatten()
    }

    /// Gives each unit that is dead on `sample` random inputs and no effect, so that it learns again.
    /// Its rows for cells and categories are 0, and so stay out of the way where no game meets them.
    pub fn revive(&mut self, sample: &[Example], rng: &mut impl Rng) {
        let (first, second) = self.dead_units(sample);
        for unit in first {
            self.weights.of_first_unit(unit).into_iter().flatten().for_each(|weight| *weight = 0.0);
            for row in &mut self.weights.blocks[unit / BLOCK].numbers {
                row.0[unit % BLOCK] = rng.random_range(-0.25..0.25);
            }
        }
        for unit in second {
            let [mut summed, readers] = self.weights.of_second_unit(unit);
            summed.pop().into_iter().chain(readers).for_each(|weight| *weight = 0.0);
            summed.into_iter().for_each(|weight| *weight = rng.random_range(-0.1..0.1));
        }
    }

    /// Those of the first layer, and of the second.
    pub fn dead_units(&mut self, sample: &[Example]) -> (Vec<usize>, Vec<usize>) {
        let mut first = vec![0; self.weights.width()];
        let (mut second, mut snakes) = (vec![0; SECOND], 0);
        self.run(sample, false, &mut |all, _| {
            for snake in all {
                let layers = first.iter_mut().zip(snake.first.iter().flat_map(|row| &row.0));
                for (count, &unit) in layers.chain(second.iter_mut().zip(&snake.second)) {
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
    pub fn run(
        &mut self,
        examples: &[Example],
        learns: bool,
        on_each: &mut dyn FnMut(&[SnakeUnits], &Errors),
    ) {
        self.shards[0].run(&self.weights, examples, learns, on_each);
    }

    pub fn step(&mut self, batch: &[Example], rate: f32) {
        let Self { weights, first_moments, second_moments, shards } = self;
        let parts = shards.par_iter_mut().zip(batch.par_chunks(batch.len().div_ceil(SHARDS)));
        parts.for_each(|(shard, part)| shard.run(weights, part, true, &mut |_, _| ()));
        let mut gradients =
            shards.each_mut().map(|it| Vec::from_iter(it.gradients.rows()).into_iter());
        let rows = weights.rows().zip(first_moments.rows()).zip(second_moments.rows());
        let mut rows = Vec::from_iter(rows.map(|((weights, first), second)| {
            ([weights, first, second], gradients.each_mut().map(|it| it.next().expect("one shape")))
        }));
        rows.par_chunks_mut(256).for_each(|rows| {
            vectorized!(Level::new(), true, _simd => for (own, gradients) in rows {
                adam(own, gradients, rate);
            })
        });
    }

    /// Scales down each unit whose sums on `sample` near the end of the integers' range, and scales up
    /// the weights that read it, which changes no judgement.
    pub fn bring_into_range(&mut self, sample: &[Example]) {
        self.shards[0].activations.peaks = Peaks::NONE;
        self.run(sample, false, &mut |_, _| ());
        let Peaks { first, second } = &self.shards[0].activations.peaks;
        let rescale = |[summed, readers]: [Vec<&mut f32>; 2], peak: f32| {
            let scale = (MOST_SUM / peak).min(1.0);
            summed.into_iter().for_each(|weight| *weight *= scale);
            readers.into_iter().for_each(|weight| *weight /= scale);
        };
        for (unit, peak) in
            first.iter().flat_map(|row| row.0).enumerate().take(self.weights.width())
        {
            rescale(self.weights.of_first_unit(unit), peak);
        }
        for (unit, &peak) in second.iter().enumerate() {
            rescale(self.weights.of_second_unit(unit), peak);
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
        let mut weights = self.weights.clone();
        let fits = weights.rows().flatten().all(|it| it.abs() < MOST_SUM);
        fits.then(|| Network::new(weights.converted(0, round)))
    }
}

/// One step of one row. It uses up the `gradients`.
#[inline(always)]
fn adam([weights, first, second]: &mut [&mut [f32]; 3], gradients: &mut [&mut [f32]], rate: f32) {
    let mut sums = [0.0; BLOCK];
    for gradients in gradients {
        sums.iter_mut().zip(gradients.iter_mut()).for_each(|(sum, it)| *sum += std::mem::take(it));
    }
    let moments = first.iter_mut().zip(second.iter_mut());
    for ((weight, (first, second)), gradient) in weights.iter_mut().zip(moments).zip(sums) {
        // The small constants keep the averages of an unused weight out of the slow subnormals.
        *first += 0.1 * (gradient + 1e-12 - *first);
        *second += 0.005 * (gradient * gradient + 1e-12 - *second);
        let change = *first / (second.sqrt() + 0.01) + DECAY * *weight;
        *weight = (*weight - rate * change).clamp(-MOST_WEIGHT, MOST_WEIGHT);
    }
}

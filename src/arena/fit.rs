//! Fitting one network to labelled positions, by Adam on the cross-entropy.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::eval::{HIDDEN, Network, Sample, TERMS};

const EPOCHS: usize = 5;
const BATCH: usize = 128;
/// At the start of a fit. It falls to 0 by the end.
const LEARNING_RATE: f32 = 0.006;
/// Networks are stored as text, so they keep no more digits than matter.
const PRECISION: f32 = 1000.0;

/// A position, and the chance that its snake wins.
pub(crate) struct Example {
    pub sample: Sample,
    pub chance: f32,
}

/// Improves `start`, or else a random network. Also returns the last epoch's mean squared error.
pub(super) fn fit(
    start: Option<Network>,
    mut examples: Vec<&Example>,
    rng: &mut impl Rng,
) -> (Network, f32) {
    let snakes = examples.iter().map(|example| example.sample.measures.len()).max().unwrap_or(0);
    let mut network = start.unwrap_or_else(|| {
        let mut random = blank(0);
        random.output.fill_with(|| rng.random_range(-0.1..0.1));
        random
    });
    let inputs = network.input.len().max(snakes * TERMS);
    network.input.resize_with(inputs, || std::array::from_fn(|_| rng.random_range(-0.3..0.3)));
    let (mut mean, mut spread) = (blank(inputs), blank(inputs));
    let steps = EPOCHS * examples.len().div_ceil(BATCH);
    let (level, mut step, mut error) = (Level::new(), 0, 0.0);
    for _ in 0..EPOCHS {
        examples.shuffle(rng);
        error = 0.0;
        for batch in examples.chunks(BATCH) {
            let mut gradient = blank(inputs);
            for example in batch {
                error += dispatch!(level, simd => learn(simd, &network, example, &mut gradient));
            }
            step += 1;
            // The running averages start at 0, so the first steps are kept short.
            let rate =
                LEARNING_RATE * (1.0 - step as f32 / steps as f32) * (step as f32 / 200.0).min(1.0);
            let averages = numbers(&mut mean).zip(numbers(&mut spread));
            for ((weight, slope), (mean, spread)) in
                numbers(&mut network).zip(numbers(&mut gradient)).zip(averages)
            {
                // The small constants keep the averages of an unused weight out of the slow subnormals.
                *mean += 0.1 * (*slope + 1e-12 - *mean);
                *spread += 0.005 * (*slope * *slope + 1e-12 - *spread);
                *weight -= rate * *mean / (spread.sqrt() + 1e-4);
            }
        }
    }
    numbers(&mut network).for_each(|weight| *weight = (*weight * PRECISION).round() / PRECISION);
    (network, error / examples.len() as f32)
}

fn blank(inputs: usize) -> Network {
    Network { bias: [0.0; HIDDEN], output: [0.0; HIDDEN], input: vec![[0.0; HIDDEN]; inputs] }
}

fn numbers(network: &mut Network) -> impl Iterator<Item = &mut f32> {
    network.bias.iter_mut().chain(&mut network.output).chain(network.input.as_flattened_mut())
}

/// Adds one example's slopes to `gradient`, and returns its squared error.
#[inline(always)]
fn learn<S: Simd>(simd: S, network: &Network, example: &Example, gradient: &mut Network) -> f32 {
    let Sample { measures, baseline, .. } = &example.sample;
    let hidden = network.hidden(simd, measures.len(), |snake, term| measures[snake][term]);
    let error = 1.0 / (1.0 + (-baseline - network.read_out(&hidden)).exp()) - example.chance;
    let hidden: [f32; HIDDEN] = std::array::from_fn(|unit| hidden[unit / 16][unit % 16]);
    let mut slopes = [0.0; HIDDEN];
    for unit in 0..HIDDEN {
        let active = if hidden[unit] > 0.0 { error } else { 0.0 };
        slopes[unit] = active * network.output[unit];
        gradient.output[unit] += active * hidden[unit];
        gradient.bias[unit] += slopes[unit];
    }
    for (term, row) in measures.as_flattened().iter().zip(&mut gradient.input) {
        for unit in 0..HIDDEN {
            row[unit] += term * slopes[unit];
        }
    }
    error * error
}

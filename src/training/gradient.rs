//! The network in real numbers, and backpropagation of the cross-entropy through it.

use fearless_simd::prelude::*;

use super::examples::{Example, Target};
use super::row::{Row, Sum, dot};
use super::windows::{MOST_SNAKES, Windows};
use crate::eval::{
    BLOCK, Layers, MAX_BLOCKS, ONE, SECOND, own_and_rivals, shares_outlasted, softmax,
};

/// How much a snake's policy counts beside the position's value.
pub(super) const POLICY_WEIGHT: f32 = 0.15;
/// The loss holds half of this times the square of each strength (a z-loss). Only the differences
/// between strengths count otherwise, so together they would drift out of the integers' range.
pub(super) const STRENGTH_PENALTY: f32 = 1e-4;

/// What a network makes of one position. It is kept from one to the next, since clearing it costs time.
pub(super) struct Activations {
    pub snakes: [SnakeUnits; 4],
    pub peaks: Peaks,
    /// By block, for the snakes of several positions: what the windows add to the first layer, and
    /// then the gradient by that.
    of_windows: [[Row; MOST_SNAKES]; MAX_BLOCKS],
}

/// By unit, the farthest from 0 that any of its sums has been.
pub(super) struct Peaks {
    pub first: [Row; MAX_BLOCKS],
    pub second: [f32; SECOND],
}

impl Peaks {
    pub const NONE: Self = Self { first: [Row::ZERO; MAX_BLOCKS], second: [0.0; SECOND] };
}

pub(super) struct SnakeUnits {
    pub first: [Row; MAX_BLOCKS],
    /// By block, the units that are on.
    lit: [([u8; BLOCK], usize); MAX_BLOCKS],
    pub second: [f32; SECOND],
    pub strength: f32,
    /// Far below the others for a move that is not open.
    pub logits: [f32; 4],
}

/// By snake, how far the network is above the labels.
pub(super) struct Errors {
    pub shares: [f32; 4],
    pub moves: [[f32; 4]; 4],
}

impl Activations {
    pub fn new() -> Self {
        let snake = |_| SnakeUnits {
            first: [Row::ZERO; MAX_BLOCKS],
            lit: [([0; BLOCK], 0); MAX_BLOCKS],
            second: [0.0; SECOND],
            strength: 0.0,
            logits: [0.0; 4],
        };
        Self {
            snakes: std::array::from_fn(snake),
            peaks: Peaks::NONE,
            of_windows: [[Row::ZERO; MOST_SNAKES]; MAX_BLOCKS],
        }
    }

    /// Shows `on_each` what `weights` make of each example, and adds to the `gradients`, if there are any.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        (weights, mut gradients): (&Layers<f32>, Option<&mut Layers<f32>>),
        examples: &[Example],
        on_each: &mut dyn FnMut(&[SnakeUnits], &Errors),
    ) {
        let most = examples.iter().map(|example| example.len()).max().unwrap_or(1);
        for examples in examples.chunks(MOST_SNAKES / most) {
            let (windows, mut first) = (Windows::of(examples.iter().flatten()), 0);
            for (block, sums) in weights.blocks.iter().zip(&mut self.of_windows) {
                windows.forward(simd, &block.cells, sums);
            }
            for targets in examples {
                let errors = self.forward(simd, weights, targets, first);
                on_each(&self.snakes[..targets.len()], &errors);
                if let Some(gradients) = &mut gradients {
                    self.backward(simd, (weights, gradients), (targets, first), &errors);
                }
                first += targets.len();
            }
            let blocks = gradients.iter_mut().flat_map(|all| &mut all.blocks);
            for (block, by_sums) in blocks.zip(&self.of_windows) {
                windows.backward(simd, by_sums, &mut block.cells);
            }
        }
    }

    /// `place` is that of the first of the `targets` among the windows.
    #[inline(always)]
    fn forward<S: Simd>(
        &mut self,
        simd: S,
        weights: &Layers<f32>,
        targets: &[Target],
        place: usize,
    ) -> Errors {
        let Layers { blocks, output, .. } = weights;
        let (mut mixed, mut all) = ([Row::ZERO; 4], Row::ZERO);
        for (at, (snake, target)) in self.snakes.iter_mut().zip(targets).enumerate() {
            snake.logits = target.strategy.map(|odds| if odds > 0 { 0.0 } else { -1e9 });
            let mut mix = Sum::zero(simd);
            for (index, block) in blocks.iter().enumerate() {
                let (first, (lit, count)) = (&mut snake.first[index], &mut snake.lit[index]);
                let mut units = Sum::of(simd, &self.of_windows[index][place + at]);
                units.add(&block.bias, 1.0);
                for category in target.inputs.categories.into_array() {
                    units.add(&block.categories[usize::from(category)], 1.0);
                }
                for (row, &number) in block.numbers.iter().zip(&target.inputs.numbers) {
                    units.add(row, f32::from(number) / ONE as f32);
                }
                *first = units.row();
                raise(&mut self.peaks.first[index].0, &first.0);
                for unit in &mut first.0 {
                    *unit = if *unit > 0.0 { *unit } else { 0.0 };
                }
                let mut found = 0;
                for unit in 0..BLOCK {
                    lit[found % BLOCK] = unit as u8;
                    found += usize::from(first.0[unit] > 0.0);
                }
                *count = found;
                for unit in lit[..found].iter().map(|&unit| usize::from(unit)) {
                    mix.add(&block.mix[unit], first.0[unit]);
                }
                for (logit, row) in snake.logits.iter_mut().zip(&block.policy) {
                    *logit += dot(simd, &first.0, &row.0);
                }
            }
            mixed[at] = mix.row();
            all.add(&mix, 1.0);
        }
        let (_, of_all) = own_and_rivals(&mut all.0);
        for ((snake, target), mixed) in self.snakes.iter_mut().zip(targets).zip(&mut mixed) {
            let ((own, to_rivals), second) = (own_and_rivals(&mut mixed.0), &mut snake.second);
            for (unit, bias) in weights.second_bias.iter().enumerate() {
                second[unit] = bias + own[unit] + (of_all[unit] - to_rivals[unit]);
            }
            for sums in [own, to_rivals, second] {
                raise(&mut self.peaks.second, sums);
            }
            second.iter_mut().for_each(|unit| *unit = unit.max(0.0));
            snake.strength = target.baseline + dot(simd, second, output);
            for (logit, row) in snake.logits.iter_mut().zip(&weights.policy) {
                *logit += dot(simd, second, row);
            }
        }
        let strengths = self.snakes.each_ref().map(|snake| snake.strength);
        let mut errors =
            Errors { shares: shares_outlasted(&strengths[..targets.len()]), moves: [[0.0; 4]; 4] };
        for (at, (snake, target)) in self.snakes.iter().zip(targets).enumerate() {
            // Summed over its pairs, the cross-entropy's gradient needs no label for each pair.
            errors.shares[at] -= target.share;
            let (odds, wanted) = (softmax(&snake.logits), target.strategy.map(f32::from));
            let total: f32 = wanted.iter().sum();
            errors.moves[at] = std::array::from_fn(|way| odds[way] - wanted[way] / total);
        }
        errors
    }

    /// Adds the gradient of the position that has just gone [`forward`](Self::forward).
    #[inline(always)]
    fn backward<S: Simd>(
        &mut self,
        simd: S,
        (weights, gradients): (&Layers<f32>, &mut Layers<f32>),
        (targets, place): (&[Target], usize),
        errors: &Errors,
    ) {
        let Layers { blocks, output, .. } = weights;
        // By the second layer's sums, which are also the gradients of its bias.
        let (mut by_second, mut by_all) = ([[0.0; SECOND]; 4], [0.0; SECOND]);
        for (at, snake) in self.snakes[..targets.len()].iter().enumerate() {
            let by_strength = errors.shares[at] + STRENGTH_PENALTY * snake.strength;
            let mut slopes = output.map(|weight| by_strength * weight);
            for (way, error) in errors.moves[at].into_iter().enumerate() {
                for (unit, slope) in slopes.iter_mut().enumerate() {
                    *slope += POLICY_WEIGHT * error * weights.policy[way][unit];
                    gradients.policy[way][unit] += POLICY_WEIGHT * error * snake.second[unit];
                }
            }
            for (unit, slope) in slopes.into_iter().enumerate() {
                by_second[at][unit] = if snake.second[unit] > 0.0 { slope } else { 0.0 };
                by_all[unit] += by_second[at][unit];
                gradients.output[unit] += snake.second[unit] * by_strength;
            }
        }
        gradients.second_bias.iter_mut().zip(by_all).for_each(|(sum, by)| *sum += by);
        for (at, (snake, target)) in self.snakes.iter().zip(targets).enumerate() {
            let mut by_mix = Row::ZERO;
            let (by_own, by_rivals) = own_and_rivals(&mut by_mix.0);
            for unit in 0..SECOND {
                (by_own[unit], by_rivals[unit]) =
                    (by_second[at][unit], by_all[unit] - by_second[at][unit]);
            }
            for (index, (block, gradients)) in blocks.iter().zip(&mut gradients.blocks).enumerate()
            {
                let (first, (lit, count)) = (&snake.first[index], &snake.lit[index]);
                let mut by_policy = Sum::zero(simd);
                for (way, error) in errors.moves[at].into_iter().enumerate() {
                    gradients.policy[way].add(&Sum::of(simd, first), POLICY_WEIGHT * error);
                    by_policy.add(&block.policy[way], POLICY_WEIGHT * error);
                }
                let (in_registers, by_policy, mut by_first) =
                    (Sum::of(simd, &by_mix), by_policy.row(), Row::ZERO);
                for unit in lit[..*count].iter().map(|&unit| usize::from(unit)) {
                    gradients.mix[unit].add(&in_registers, first.0[unit]);
                    by_first.0[unit] = by_policy.0[unit] + dot(simd, &by_mix.0, &block.mix[unit].0);
                }
                self.of_windows[index][place + at] = by_first;
                let by_first = Sum::of(simd, &by_first);
                gradients.bias.add(&by_first, 1.0);
                for category in target.inputs.categories.into_array() {
                    gradients.categories[usize::from(category)].add(&by_first, 1.0);
                }
                for (row, &number) in gradients.numbers.iter_mut().zip(&target.inputs.numbers) {
                    row.add(&by_first, f32::from(number) / ONE as f32);
                }
            }
        }
    }
}

#[inline(always)]
fn raise(peaks: &mut [f32], sums: &[f32]) {
    for (peak, sum) in peaks.iter_mut().zip(sums) {
        *peak = if sum.abs() > *peak { sum.abs() } else { *peak };
    }
}

//! The network in real numbers, and backpropagation of the cross-entropy through it.

use arrayvec::ArrayVec;
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::examples::Example;
use crate::eval::{HALF, Inputs, ONE, WIDTH, WINDOW, rows, shares_outlasted, softmax};

/// How much a snake's policy counts beside the position's value.
const POLICY_WEIGHT: f32 = 0.15;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub [f32; WIDTH]);

/// Mean squared errors, of a snake's chance and of its moves' odds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Loss {
    pub value: f32,
    pub policy: f32,
}

impl Row {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, other: &Self, factor: f32) {
        for (own, other) in self.0.as_chunks_mut::<16>().0.iter_mut().zip(other.0.as_chunks().0) {
            *own = (f32x16::load_array_ref(simd, other) * factor
                + f32x16::load_array_ref(simd, own))
            .to_array();
        }
    }

    #[inline(always)]
    fn dot<S: Simd>(&self, simd: S, other: &Self) -> f32 {
        let mut sums = f32x16::splat(simd, 0.0);
        for (own, other) in self.0.as_chunks().0.iter().zip(other.0.as_chunks().0) {
            sums += f32x16::load_array_ref(simd, own) * f32x16::load_array_ref(simd, other);
        }
        sums.reduce_sum()
    }
}

/// The rows that a snake's first layer sums, each with its factor.
#[inline(always)]
fn active_rows(inputs: &Inputs) -> ArrayVec<(usize, f32), 256> {
    let mut active = ArrayVec::new();
    active.push((rows::BIAS, 1.0));
    for (plane, mut cells) in inputs.planes.into_iter().enumerate() {
        while cells != 0 {
            let bit = cells.trailing_zeros() as usize;
            active.push((rows::CELLS.start + (plane * WINDOW + bit / 8) * WINDOW + bit % 8, 1.0));
            cells &= cells - 1;
        }
    }
    let categories = inputs.categories.into_array();
    active.extend(categories.map(|it| (rows::CATEGORY.start + usize::from(it), 1.0)));
    active.extend(rows::NUMBER.zip(inputs.numbers.map(|it| f32::from(it) / ONE as f32)));
    active
}

/// The loss on one example. Adds its slopes to `slopes`, if there are any.
#[inline(always)]
pub(super) fn learn<S: Simd>(
    simd: S,
    weights: &[Row],
    example: &Example,
    slopes: Option<&mut [Row]>,
) -> Loss {
    let (snakes, output) = (&example.snakes, &weights[rows::OUTPUT].0);
    let mut active = ArrayVec::<_, 4>::new();
    let (mut first, mut mixed, mut all) = ([Row::ZERO; 4], [Row::ZERO; 4], Row::ZERO);
    let mut lit = [([0; WIDTH], 0); 4];
    for (at, snake) in snakes.iter().enumerate() {
        active.push(active_rows(&snake.inputs));
        let (mut units, mut mix, (lit, count)) = (Row::ZERO, Row::ZERO, &mut lit[at]);
        for &(row, factor) in &active[at] {
            units.add(simd, &weights[row], factor);
        }
        first[at] = Row(units.0.map(|unit| unit.max(0.0)));
        for unit in 0..WIDTH {
            lit[*count] = unit;
            *count += usize::from(first[at].0[unit] > 0.0);
        }
        for &unit in &lit[..*count] {
            mix.add(simd, &weights[rows::MIX.start + unit], first[at].0[unit]);
        }
        mixed[at] = mix;
        all.add(simd, &mix, 1.0);
    }
    // Only the high half is used, which lines up with the output's weights.
    let (mut second, mut strengths) = ([Row::ZERO; 4], [0.0; 4]);
    for (at, snake) in snakes.iter().enumerate() {
        for (unit, bias) in output[..HALF].iter().enumerate() {
            let rivals = all.0[HALF + unit] - mixed[at].0[HALF + unit];
            second[at].0[HALF + unit] = (bias + mixed[at].0[unit] + rivals).max(0.0);
        }
        strengths[at] = snake.baseline + second[at].dot(simd, &weights[rows::OUTPUT]);
    }
    let (chances, mut loss) = (shares_outlasted(&strengths[..snakes.len()]), Loss::default());
    let (mut errors, mut move_errors) = ([0.0; 4], [[0.0; 4]; 4]);
    for (at, snake) in snakes.iter().enumerate() {
        let (mut logits, total) = ([-1e9; 4], snake.strategy.map(f32::from).iter().sum::<f32>());
        for way in (0..4).filter(|&way| snake.strategy[way] > 0) {
            logits[way] = first[at].dot(simd, &weights[rows::POLICY.start + way]);
        }
        let odds = softmax(&logits);
        // Summed over its pairs, the cross-entropy's gradient needs no label for each pair.
        errors[at] = chances[at] - snake.chance;
        move_errors[at] =
            std::array::from_fn(|way| odds[way] - f32::from(snake.strategy[way]) / total);
        loss.value += errors[at] * errors[at] / snakes.len() as f32;
        loss.policy += move_errors[at].iter().map(|it| it * it).sum::<f32>() / snakes.len() as f32;
    }
    let Some(slopes) = slopes else { return loss };

    // By the second layer's sums, which are also the slopes of its bias.
    let (mut by_second, mut by_all) = ([Row::ZERO; 4], Row::ZERO);
    for at in 0..snakes.len() {
        for unit in 0..HALF {
            let is_lit = second[at].0[HALF + unit] > 0.0;
            by_second[at].0[unit] = if is_lit { errors[at] * output[HALF + unit] } else { 0.0 };
        }
        by_all.add(simd, &by_second[at], 1.0);
        slopes[rows::OUTPUT].add(simd, &second[at], errors[at]);
    }
    slopes[rows::OUTPUT].add(simd, &by_all, 1.0);
    for at in 0..snakes.len() {
        let (mut by_mix, mut by_policy, mut by_first) = (by_second[at], Row::ZERO, Row::ZERO);
        for unit in 0..HALF {
            by_mix.0[HALF + unit] = by_all.0[unit] - by_second[at].0[unit];
        }
        for (row, error) in rows::POLICY.zip(move_errors[at]) {
            slopes[row].add(simd, &first[at], POLICY_WEIGHT * error);
            by_policy.add(simd, &weights[row], POLICY_WEIGHT * error);
        }
        for &unit in &lit[at].0[..lit[at].1] {
            let row = rows::MIX.start + unit;
            slopes[row].add(simd, &by_mix, first[at].0[unit]);
            by_first.0[unit] = by_policy.0[unit] + by_mix.dot(simd, &weights[row]);
        }
        for &(row, factor) in &active[at] {
            slopes[row].add(simd, &by_first, factor);
        }
    }
    loss
}

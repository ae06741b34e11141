//! The learned part of the evaluation, in 16-bit integers, so every processor gets the same result.
//!
//! One set of weights judges every snake. The first layer reads a snake's own [`Inputs`]. The second
//! mixes those units with the sum of its rivals', and gives its strength in log-odds. The first also
//! gives a policy: how likely the snake is to make each move.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, i32x16};

use super::inputs::{CATEGORIES, Inputs, NUMBERS, ONE, PLANES, WINDOW};

/// The units of the first layer. The second has half as many.
pub(crate) const WIDTH: usize = 64;
pub(crate) const HALF: usize = WIDTH / 2;

/// All weights are in rows of [`WIDTH`]. These are the rows of each part.
pub(crate) mod rows {
    use super::*;

    const fn after(before: Range<usize>, rows: usize) -> Range<usize> {
        before.end..before.end + rows
    }

    /// One for each cell of each plane.
    pub const CELLS: Range<usize> = 0..PLANES * WINDOW * WINDOW;
    pub const CATEGORY: Range<usize> = after(CELLS, CATEGORIES);
    pub const NUMBER: Range<usize> = after(CATEGORY, NUMBERS);
    /// For each unit of the first layer: what it adds to the snake's own second layer, then to a rival's.
    pub const MIX: Range<usize> = after(NUMBER, WIDTH);
    /// One for each move.
    pub const POLICY: Range<usize> = after(MIX, 4);
    /// The bias of the first layer.
    pub const BIAS: usize = POLICY.end;
    /// The bias of the second layer, then its weights in the strength.
    pub const OUTPUT: usize = BIAS + 1;
    pub const ALL: usize = OUTPUT + 1;
}

/// One snake's first layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Units(pub [i16; WIDTH]);

impl Units {
    pub const ZERO: Self = Self([0; WIDTH]);
}

pub(crate) struct Network {
    /// [`rows::ALL`] of them.
    pub weights: Vec<[i16; WIDTH]>,
    tables: OnceLock<Tables>,
}

/// The weights, laid out for speed.
struct Tables {
    /// For each row of each plane, the sum of the cells of each pattern.
    patterns: Vec<[Units; 1 << WINDOW]>,
    categories: Vec<Units>,
    numbers: Vec<Pair>,
    mix: Vec<Pair>,
}

/// Two rows interleaved, so that one instruction multiplies by two inputs.
type Pair = [Units; 2];

impl Network {
    pub fn new(weights: Vec<[i16; WIDTH]>) -> Self {
        assert_eq!(weights.len(), rows::ALL);
        Self { weights, tables: OnceLock::new() }
    }

    /// The first layer of each snake, before it is rectified.
    #[inline(never)]
    pub(super) fn first_layer(&self, level: Level, snakes: &[Inputs], units: &mut [Units; 4]) {
        let tables = self.tables.get_or_init(|| Tables::of(&self.weights));
        dispatch!(level, simd => {
            for (inputs, units) in snakes.iter().zip(units) {
                let [a, b, c, d] = multiply(simd, &tables.numbers, &inputs.numbers);
                let mut sums = halves(simd, &self.weights[rows::BIAS]);
                sums = [sums[0] + a.saturating_narrow(b), sums[1] + c.saturating_narrow(d)];
                for category in inputs.categories.into_array() {
                    sums = add(sums, &tables.categories[usize::from(category)]);
                }
                let planes = tables.patterns.as_chunks::<WINDOW>().0;
                for (plane, rows) in inputs.planes.into_iter().zip(planes) {
                    if plane != 0 {
                        for (row, patterns) in rows.iter().enumerate() {
                            sums = add(sums, &patterns[(plane >> (8 * row)) as usize & 0x7F]);
                        }
                    }
                }
                store(sums, units);
            }
        })
    }

    /// Each snake's strength in log-odds, from the first layers.
    #[inline(never)]
    pub(super) fn strengths(&self, level: Level, snakes: &[Units]) -> [f32; 4] {
        let tables = self.tables.get_or_init(|| Tables::of(&self.weights));
        dispatch!(level, simd => {
            let zero = i32x16::splat(simd, 0);
            let [bias, output] = halves(simd, &self.weights[rows::OUTPUT]);
            let (mut own, mut all) = ([[zero; 2]; 4], [zero; 2]);
            for (units, own) in snakes.iter().zip(&mut own) {
                let mut rectified = Units::ZERO;
                store(rectify(simd, units), &mut rectified);
                let [a, b, c, d] = multiply(simd, &tables.mix, &rectified.0);
                (*own, all) = ([a - c, b - d], [all[0] + c, all[1] + d]);
            }
            let mut strengths = [0.0; 4];
            for (own, strength) in own[..snakes.len()].iter().zip(&mut strengths) {
                let mixed = (own[0] + all[0]).saturating_narrow(own[1] + all[1]) + bias;
                *strength = real(mixed.max(0).pairwise_dot_product(output).reduce_sum());
            }
            strengths
        })
    }

    /// One snake's logit for each move of its own view, from its first layer.
    #[inline(never)]
    pub(super) fn policy(&self, level: Level, units: &Units) -> [f32; 4] {
        dispatch!(level, simd => {
            let ([low, high], mut logits) = (rectify(simd, units), [0.0; 4]);
            for (logit, row) in logits.iter_mut().zip(&self.weights[rows::POLICY]) {
                let [a, b] = halves(simd, row);
                *logit = real((low.pairwise_dot_product(a) + high.pairwise_dot_product(b)).reduce_sum());
            }
            logits
        })
    }
}

impl Tables {
    fn of(weights: &[[i16; WIDTH]]) -> Self {
        let patterns = |cells: &[[i16; WIDTH]]| {
            let mut sums = [Units::ZERO; 1 << WINDOW];
            for pattern in 1..sums.len() {
                let rest = sums[pattern & (pattern - 1)].0;
                let cell = cells[pattern.trailing_zeros() as usize];
                sums[pattern].0 = std::array::from_fn(|unit| rest[unit].wrapping_add(cell[unit]));
            }
            sums
        };
        let pair = |two: &[[i16; WIDTH]]| {
            [0, HALF].map(|start| Units(std::array::from_fn(|at| two[at % 2][start + at / 2])))
        };
        Self {
            patterns: weights[rows::CELLS].chunks(WINDOW).map(patterns).collect(),
            categories: weights[rows::CATEGORY].iter().copied().map(Units).collect(),
            numbers: weights[rows::NUMBER].chunks(2).map(pair).collect(),
            mix: weights[rows::MIX].chunks(2).map(pair).collect(),
        }
    }
}

/// The sum of the rows, each times its input.
#[inline(always)]
fn multiply<S: Simd>(simd: S, pairs: &[Pair], inputs: &[i16]) -> [i32x16<S>; 4] {
    let mut sums = [i32x16::splat(simd, ONE / 2); 4];
    for (pair, &[first, second]) in pairs.iter().zip(inputs.as_chunks::<2>().0) {
        let both = i32::from(first as u16) | i32::from(second) << 16;
        let both: i16x32<S> = i32x16::splat(simd, both).bitcast();
        let ([a, b], [c, d]) = (halves(simd, &pair[0].0), halves(simd, &pair[1].0));
        sums[0] += a.pairwise_dot_product(both);
        sums[1] += b.pairwise_dot_product(both);
        sums[2] += c.pairwise_dot_product(both);
        sums[3] += d.pairwise_dot_product(both);
    }
    let by = ONE.ilog2();
    [sums[0] >> by, sums[1] >> by, sums[2] >> by, sums[3] >> by]
}

#[inline(always)]
fn halves<S: Simd>(simd: S, row: &[i16; WIDTH]) -> [i16x32<S>; 2] {
    [i16x32::from_slice(simd, &row[..HALF]), i16x32::from_slice(simd, &row[HALF..])]
}

#[inline(always)]
fn store<S: Simd>([low, high]: [i16x32<S>; 2], units: &mut Units) {
    units.0[..HALF].copy_from_slice(&low.to_array());
    units.0[HALF..].copy_from_slice(&high.to_array());
}

#[inline(always)]
fn add<S: Simd>(sums: [i16x32<S>; 2], row: &Units) -> [i16x32<S>; 2] {
    let [low, high] = halves(sums[0].simd, &row.0);
    [sums[0] + low, sums[1] + high]
}

#[inline(always)]
fn rectify<S: Simd>(simd: S, units: &Units) -> [i16x32<S>; 2] {
    let [low, high] = halves(simd, &units.0);
    [low.max(0), high.max(0)]
}

/// The number that a sum of products stands for.
#[inline(always)]
fn real(sum: i32) -> f32 {
    sum as f32 / (ONE * ONE) as f32
}

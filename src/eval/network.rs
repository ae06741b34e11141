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
pub(crate) const WIDTH: usize = 128;
pub(crate) const HALF: usize = WIDTH / 2;
/// Every weight is a multiple of this, so that most take one byte in a file.
pub(crate) const STEP: i16 = 4;
/// The units that one instruction serves, and how many such vectors a row is.
const LANES: usize = 32;
const VECTORS: usize = WIDTH / LANES;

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
                let mut sums = multiply(simd, &tables.numbers, &inputs.numbers);
                add(&mut sums, &self.weights[rows::BIAS]);
                for category in inputs.categories.into_array() {
                    add(&mut sums, &tables.categories[usize::from(category)].0);
                }
                let planes = tables.patterns.as_chunks::<WINDOW>().0;
                for (plane, rows) in inputs.planes.into_iter().zip(planes) {
                    if plane != 0 {
                        for (row, patterns) in rows.iter().enumerate() {
                            add(&mut sums, &patterns[(plane >> (8 * row)) as usize & 0x7F].0);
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
            const OWN: usize = VECTORS / 2;
            let zero = i16x32::splat(simd, 0);
            let (mut own, mut all) = ([[zero; OWN]; 4], [zero; OWN]);
            for (units, own) in snakes.iter().zip(&mut own) {
                let mut rectified = Units::ZERO;
                store(rectify(simd, units), &mut rectified);
                let mixed = multiply(simd, &tables.mix, &rectified.0);
                for at in 0..OWN {
                    (own[at], all[at]) = (mixed[at] - mixed[OWN + at], all[at] + mixed[OWN + at]);
                }
            }
            let (last, mut strengths) = (load(simd, &self.weights[rows::OUTPUT]), [0.0; 4]);
            let (bias, output) = last.split_at(OWN);
            for (own, strength) in own[..snakes.len()].iter().zip(&mut strengths) {
                let mut sums = i32x16::splat(simd, 0);
                for at in 0..OWN {
                    sums += (own[at] + all[at] + bias[at]).max(0).pairwise_dot_product(output[at]);
                }
                *strength = real(sums.reduce_sum());
            }
            strengths
        })
    }

    /// One snake's logit for each move of its own view, from its first layer.
    #[inline(never)]
    pub(super) fn policy(&self, level: Level, units: &Units) -> [f32; 4] {
        dispatch!(level, simd => {
            let (units, mut logits) = (rectify(simd, units), [0.0; 4]);
            for (logit, row) in logits.iter_mut().zip(&self.weights[rows::POLICY]) {
                let mut sums = i32x16::splat(simd, 0);
                for (units, weights) in units.into_iter().zip(load(simd, row)) {
                    sums += units.pairwise_dot_product(weights);
                }
                *logit = real(sums.reduce_sum());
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

type Vectors<S> = [i16x32<S>; VECTORS];

/// The sum of the rows, each times its input. Most units are off, so it skips pairs of zeros.
#[inline(always)]
fn multiply<S: Simd>(simd: S, pairs: &[Pair], inputs: &[i16]) -> Vectors<S> {
    let mut sums = [[i32x16::splat(simd, ONE / 2); VECTORS]; 2];
    let mut live = 0;
    for (index, part) in inputs.as_chunks::<LANES>().0.iter().enumerate() {
        let twos: i32x16<S> = i16x32::load_array_ref(simd, part).bitcast();
        live |= (!twos.simd_eq(0)).to_bitmask() << (index * LANES / 2);
    }
    while live != 0 {
        let index = live.trailing_zeros() as usize;
        live &= live - 1;
        let (pair, [first, second]) = (&pairs[index], inputs.as_chunks().0[index]);
        let both = i32::from(first as u16) | i32::from(second) << 16;
        let both: i16x32<S> = i32x16::splat(simd, both).bitcast();
        for (sums, weights) in sums.iter_mut().zip(pair) {
            for (sum, weights) in sums.iter_mut().zip(load(simd, &weights.0)) {
                *sum += weights.pairwise_dot_product(both);
            }
        }
    }
    let (mut narrow, by) = ([i16x32::splat(simd, 0); VECTORS], ONE.ilog2());
    for (narrow, &[low, high]) in narrow.iter_mut().zip(sums.as_flattened().as_chunks().0) {
        *narrow = (low >> by).saturating_narrow(high >> by);
    }
    narrow
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[i16; WIDTH]) -> Vectors<S> {
    let mut vectors = [i16x32::splat(simd, 0); VECTORS];
    for (vector, part) in vectors.iter_mut().zip(row.as_chunks::<LANES>().0) {
        *vector = i16x32::load_array_ref(simd, part);
    }
    vectors
}

#[inline(always)]
fn store<S: Simd>(vectors: Vectors<S>, units: &mut Units) {
    for (part, vector) in units.0.as_chunks_mut::<LANES>().0.iter_mut().zip(vectors) {
        *part = vector.to_array();
    }
}

#[inline(always)]
fn add<S: Simd>(sums: &mut Vectors<S>, row: &[i16; WIDTH]) {
    let row = load(sums[0].simd, row);
    for (sum, vector) in sums.iter_mut().zip(row) {
        *sum += vector;
    }
}

#[inline(always)]
fn rectify<S: Simd>(simd: S, units: &Units) -> Vectors<S> {
    let mut vectors = load(simd, &units.0);
    for vector in &mut vectors {
        *vector = vector.max(0);
    }
    vectors
}

/// The number that a sum of products stands for.
#[inline(always)]
fn real(sum: i32) -> f32 {
    sum as f32 / (ONE * ONE) as f32
}

//! The learned part of the evaluation, in 16-bit integers, so every processor gets the same result.
//!
//! One set of weights judges every snake. The first layer reads a snake's own [`Inputs`]. The second
//! mixes those units with the sum of its rivals', and gives its strength in log-odds. The first also
//! gives a policy: how likely the snake is to make each move.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, i16x32, i32x16};

use super::inputs::{
    BASIC_CATEGORIES, BASIC_PLANES, BASIC_VALUES, CATEGORIES, Inputs, NUMBERS, ONE, PLANES, WINDOW,
};
use crate::simd::vectorized;

/// The first layer is made of blocks of so many units, which fit in a processor's registers.
pub(crate) const BLOCK: usize = 128;
pub(crate) const MAX_BLOCKS: usize = 4;
/// The units of the second layer.
pub(crate) const HALF: usize = BLOCK / 2;
/// Every weight is a multiple of this, so that most take one byte in a file.
pub(crate) const STEP: i16 = 4;
/// The units that one instruction serves, and how many such vectors a row is.
const LANES: usize = 32;
const VECTORS: usize = BLOCK / LANES;

/// All weights are in rows of [`BLOCK`]. These are the rows of each part of a block.
pub(crate) mod rows {
    use super::*;

    const fn after(before: Range<usize>, rows: usize) -> Range<usize> {
        before.end..before.end + rows
    }

    /// One for each cell of each plane.
    pub const CELLS: Range<usize> = 0..PLANES * WINDOW * WINDOW;
    pub const CATEGORY: Range<usize> = after(CELLS, CATEGORIES);
    pub const NUMBER: Range<usize> = after(CATEGORY, NUMBERS);
    /// For each unit of the block: what it adds to the snake's own second layer, then to a rival's.
    pub const MIX: Range<usize> = after(NUMBER, BLOCK);
    /// One for each move.
    pub const POLICY: Range<usize> = after(MIX, 4);
    pub const BIAS: usize = POLICY.end;
    pub const ALL: usize = BIAS + 1;
}

/// One snake's first layer, block after block.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Units(pub [i16; MAX_BLOCKS * BLOCK]);

impl Units {
    pub const ZERO: Self = Self([0; MAX_BLOCKS * BLOCK]);
}

pub(crate) struct Network {
    /// [`rows::ALL`] for each block. One more row has the second layer's bias, then its weights in the strength.
    pub weights: Vec<[i16; BLOCK]>,
    /// It has weights for the basic inputs alone.
    pub(super) is_basic: bool,
    tables: OnceLock<Tables>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; BLOCK]);

/// Two rows interleaved, so that one instruction multiplies by two inputs.
type Pair = [Row; 2];

/// The weights, laid out for speed.
struct Tables {
    /// The planes that have any weights.
    planes: Vec<usize>,
    blocks: Vec<Block>,
}

struct Block {
    /// For each row of each of those planes, the sum of the cells of each pattern.
    patterns: Vec<[Row; 1 << WINDOW]>,
    categories: Vec<Row>,
    numbers: Vec<Pair>,
    mix: Vec<Pair>,
    policy: [Row; 4],
    bias: Row,
}

impl Network {
    pub fn new(weights: Vec<[i16; BLOCK]>) -> Self {
        assert!(weights.len() % rows::ALL == 1 && weights.len() / rows::ALL <= MAX_BLOCKS);
        let is_basic = weights.chunks_exact(rows::ALL).all(|block| {
            let cells = &block[rows::CELLS][BASIC_PLANES * WINDOW * WINDOW..];
            let values = &block[rows::CATEGORY][BASIC_VALUES..];
            cells.iter().chain(values).all(|row| *row == [0; BLOCK])
        });
        Self { weights, is_basic, tables: OnceLock::new() }
    }

    /// The units of the first layer.
    pub fn width(&self) -> usize {
        self.weights.len() / rows::ALL * BLOCK
    }

    #[inline(always)]
    pub(super) fn output(&self) -> &[i16; BLOCK] {
        &self.weights[self.weights.len() - 1]
    }

    #[inline(always)]
    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables::of(&self.weights))
    }

    /// The first layer of each snake, before it is rectified.
    #[inline(never)]
    pub(super) fn first_layer(&self, level: Level, snakes: &[Inputs], units: &mut [Units; 4]) {
        let Tables { planes, blocks } = self.tables();
        vectorized!(level, true, simd => {
            for (inputs, units) in snakes.iter().zip(units) {
                for (block, units) in blocks.iter().zip(units.0.as_chunks_mut().0) {
                    let mut products = [[i32x16::splat(simd, ONE / 2); VECTORS]; 2];
                    multiply(&mut products, &block.numbers, &inputs.numbers);
                    let mut sums = narrowed(products);
                    add(&mut sums, &block.bias.0);
                    let categories = inputs.categories.into_array();
                    for &category in if self.is_basic { &categories[..BASIC_CATEGORIES] } else { &categories } {
                        add(&mut sums, &block.categories[usize::from(category)].0);
                    }
                    for (&plane, rows) in planes.iter().zip(block.patterns.as_chunks::<WINDOW>().0) {
                        let plane = inputs.planes[plane];
                        if plane != 0 {
                            for (row, patterns) in rows.iter().enumerate() {
                                add(&mut sums, &patterns[(plane >> (8 * row)) as usize & 0x7F].0);
                            }
                        }
                    }
                    store(sums, units);
                }
            }
        })
    }

    /// Each snake's strength in log-odds, from the first layers.
    #[inline(never)]
    pub(super) fn strengths(&self, level: Level, snakes: &[Units]) -> [f32; 4] {
        let blocks = &self.tables().blocks;
        vectorized!(level, true, simd => {
            const OWN: usize = VECTORS / 2;
            let zero = i16x32::splat(simd, 0);
            let (mut own, mut all) = ([[zero; OWN]; 4], [zero; OWN]);
            for (units, own) in snakes.iter().zip(&mut own) {
                let mut products = [[i32x16::splat(simd, ONE / 2); VECTORS]; 2];
                for (block, units) in blocks.iter().zip(units.0.as_chunks().0) {
                    let mut rectified = Row([0; BLOCK]);
                    store(rectify(simd, units), &mut rectified.0);
                    multiply(&mut products, &block.mix, &rectified.0);
                }
                let mixed = narrowed(products);
                for at in 0..OWN {
                    (own[at], all[at]) = (mixed[at] - mixed[OWN + at], all[at] + mixed[OWN + at]);
                }
            }
            let (last, mut strengths) = (load(simd, self.output()), [0.0; 4]);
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
        let blocks = &self.tables().blocks;
        vectorized!(level, true, simd => {
            let mut sums = [i32x16::splat(simd, 0); 4];
            for (block, units) in blocks.iter().zip(units.0.as_chunks().0) {
                let units = rectify(simd, units);
                for (sum, row) in sums.iter_mut().zip(&block.policy) {
                    for (units, weights) in units.into_iter().zip(load(simd, &row.0)) {
                        *sum += units.pairwise_dot_product(weights);
                    }
                }
            }
            let mut logits = [0.0; 4];
            for (logit, sum) in logits.iter_mut().zip(sums) {
                *logit = real(sum.reduce_sum());
            }
            logits
        })
    }
}

impl Tables {
    fn of(weights: &[[i16; BLOCK]]) -> Self {
        let blocks = weights.as_chunks::<{ rows::ALL }>().0;
        let has_weights = |&plane: &usize| {
            blocks
                .iter()
                .any(|block| cells_of(block, plane).as_flattened().iter().any(|&it| it != 0))
        };
        let planes = Vec::from_iter((0..PLANES).filter(has_weights));
        Self { blocks: blocks.iter().map(|block| Block::of(block, &planes)).collect(), planes }
    }
}

fn cells_of(block: &[[i16; BLOCK]], plane: usize) -> &[[i16; BLOCK]] {
    &block[rows::CELLS][plane * WINDOW * WINDOW..][..WINDOW * WINDOW]
}

impl Block {
    fn of(weights: &[[i16; BLOCK]], planes: &[usize]) -> Self {
        let patterns = |cells: &[[i16; BLOCK]]| {
            let mut sums = [Row([0; BLOCK]); 1 << WINDOW];
            for pattern in 1..sums.len() {
                let rest = sums[pattern & (pattern - 1)].0;
                let cell = cells[pattern.trailing_zeros() as usize];
                sums[pattern].0 = std::array::from_fn(|unit| rest[unit].wrapping_add(cell[unit]));
            }
            sums
        };
        let pair = |two: &[[i16; BLOCK]]| {
            [0, HALF].map(|start| Row(std::array::from_fn(|at| two[at % 2][start + at / 2])))
        };
        let mut sums = Vec::with_capacity(planes.len() * WINDOW);
        sums.extend(
            planes.iter().flat_map(|&it| cells_of(weights, it).chunks(WINDOW)).map(patterns),
        );
        Self {
            patterns: sums,
            categories: weights[rows::CATEGORY].iter().copied().map(Row).collect(),
            numbers: weights[rows::NUMBER].chunks(2).map(pair).collect(),
            mix: weights[rows::MIX].chunks(2).map(pair).collect(),
            policy: std::array::from_fn(|way| Row(weights[rows::POLICY.start + way])),
            bias: Row(weights[rows::BIAS]),
        }
    }
}

type Vectors<S> = [i16x32<S>; VECTORS];
type Products<S> = [[i32x16<S>; VECTORS]; 2];

/// Adds the rows, each times its input. Most units are off, so it skips pairs of zeros.
#[inline(always)]
fn multiply<S: Simd>(sums: &mut Products<S>, pairs: &[Pair], inputs: &[i16]) {
    let (simd, mut live) = (sums[0][0].simd, 0);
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
}

#[inline(always)]
fn narrowed<S: Simd>(sums: Products<S>) -> Vectors<S> {
    let (mut narrow, by) = ([i16x32::splat(sums[0][0].simd, 0); VECTORS], ONE.ilog2());
    for (narrow, &[low, high]) in narrow.iter_mut().zip(sums.as_flattened().as_chunks().0) {
        *narrow = (low >> by).saturating_narrow(high >> by);
    }
    narrow
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[i16; BLOCK]) -> Vectors<S> {
    let mut vectors = [i16x32::splat(simd, 0); VECTORS];
    for (vector, part) in vectors.iter_mut().zip(row.as_chunks::<LANES>().0) {
        *vector = i16x32::load_array_ref(simd, part);
    }
    vectors
}

#[inline(always)]
fn store<S: Simd>(vectors: Vectors<S>, units: &mut [i16; BLOCK]) {
    for (part, vector) in units.as_chunks_mut::<LANES>().0.iter_mut().zip(vectors) {
        *part = vector.to_array();
    }
}

#[inline(always)]
fn add<S: Simd>(sums: &mut Vectors<S>, row: &[i16; BLOCK]) {
    let row = load(sums[0].simd, row);
    for (sum, vector) in sums.iter_mut().zip(row) {
        *sum += vector;
    }
}

#[inline(always)]
fn rectify<S: Simd>(simd: S, units: &[i16; BLOCK]) -> Vectors<S> {
    let mut vectors = load(simd, units);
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

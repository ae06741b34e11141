//! The learned part of the evaluation, in 16-bit integers, so every processor gets the same result.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, i16x32, i32x16};

use super::inputs::{Inputs, ONE, PLANES, WINDOW};
use super::layout::{BLOCK, Block, Layers, MAX_BLOCKS, Row, SECOND, own_and_rivals};
use crate::simd::vectorized;

/// Every weight is a multiple of this, so that most take one byte in a file.
pub(crate) const STEP: i16 = 4;
/// The units that one instruction serves, and how many such vectors a row is.
const LANES: usize = 32;
const VECTORS: usize = BLOCK / LANES;

/// One snake's first layer, block after block.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Units(pub [i16; MAX_BLOCKS * BLOCK]);

impl Units {
    pub const ZERO: Self = Self([0; MAX_BLOCKS * BLOCK]);
}

pub(crate) struct Network {
    pub layers: Layers<i16>,
    tables: OnceLock<Tables>,
}

/// By snake.
#[derive(Default)]
pub(super) struct Outputs {
    /// In log-odds.
    pub strengths: [f32; 4],
    /// For each move of its own view.
    pub logits: [[f32; 4]; 4],
}

/// Two rows interleaved, so that one instruction multiplies by two inputs.
type Pair = [Row<i16>; 2];

/// Some of the weights again, laid out for speed.
struct Tables {
    /// The planes that have any weights.
    planes: Vec<usize>,
    blocks: Vec<BlockTables>,
}

struct BlockTables {
    /// For each row of each of those planes, the sum of the cells of each pattern.
    patterns: Vec<[Row<i16>; 1 << WINDOW]>,
    numbers: Vec<Pair>,
    mix: Vec<Pair>,
}

impl Network {
    pub fn new(layers: Layers<i16>) -> Self {
        Self { layers, tables: OnceLock::new() }
    }

    /// The units of the first layer.
    pub fn width(&self) -> usize {
        self.layers.width()
    }

    /// A first layer with this `sum` for each of its units.
    pub(super) fn units(&self, sum: impl Fn(usize) -> i16) -> Units {
        Units(std::array::from_fn(|unit| if unit < self.width() { sum(unit) } else { 0 }))
    }

    #[inline(always)]
    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables::of(&self.layers.blocks))
    }

    /// The first layer of each snake, before it is rectified.
    #[inline(never)]
    pub(super) fn first_layer(&self, level: Level, snakes: &[Inputs], units: &mut [Units; 4]) {
        let Tables { planes, blocks } = self.tables();
        vectorized!(level, true, simd => {
            for (inputs, units) in snakes.iter().zip(units) {
                for ((block, tables), units) in self.layers.blocks.iter().zip(blocks).zip(units.0.as_chunks_mut().0) {
                    let mut products = [[i32x16::splat(simd, ONE / 2); VECTORS]; 2];
                    multiply(&mut products, &tables.numbers, &inputs.numbers);
                    let mut sums = narrowed(products);
                    add(&mut sums, &block.bias.0);
                    for category in inputs.categories.into_array() {
                        add(&mut sums, &block.categories[usize::from(category)].0);
                    }
                    for (&plane, rows) in planes.iter().zip(tables.patterns.as_chunks::<WINDOW>().0) {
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

    /// From the first layers.
    #[inline(never)]
    pub(super) fn outputs(&self, level: Level, snakes: &[Units]) -> Outputs {
        let blocks = &self.tables().blocks;
        vectorized!(level, true, simd => {
            const OWN: usize = SECOND / LANES;
            let zero = i16x32::splat(simd, 0);
            let (mut own, mut all) = ([[zero; OWN]; 4], [zero; OWN]);
            for (units, own) in snakes.iter().zip(&mut own) {
                let mut products = [[i32x16::splat(simd, ONE / 2); VECTORS]; 2];
                for (block, units) in blocks.iter().zip(units.0.as_chunks().0) {
                    let mut rectified = Row([0; BLOCK]);
                    store(rectify(simd, units), &mut rectified.0);
                    multiply(&mut products, &block.mix, &rectified.0);
                }
                let mut mixed = narrowed(products);
                let (to_own, to_rivals) = own_and_rivals(&mut mixed);
                for at in 0..OWN {
                    (own[at], all[at]) = (to_own[at] - to_rivals[at], all[at] + to_rivals[at]);
                }
            }
            let [bias, output] = [&self.layers.second_bias, &self.layers.output].map(|it| it.as_chunks().0);
            let mut outputs = Outputs::default();
            for (lane, (own, first)) in own.iter().zip(snakes).enumerate() {
                let mut strength = i32x16::splat(simd, 0);
                let mut logits = [strength; 4];
                for at in 0..OWN {
                    let units = (own[at] + all[at] + i16x32::load_array_ref(simd, &bias[at])).max(0);
                    strength += units.pairwise_dot_product(i16x32::load_array_ref(simd, &output[at]));
                    for (sum, row) in logits.iter_mut().zip(&self.layers.policy) {
                        *sum += units.pairwise_dot_product(i16x32::load_array_ref(simd, &row.as_chunks().0[at]));
                    }
                }
                for (block, units) in self.layers.blocks.iter().zip(first.0.as_chunks().0) {
                    let units = rectify(simd, units);
                    for (sum, row) in logits.iter_mut().zip(&block.policy) {
                        for (units, weights) in units.into_iter().zip(load(simd, &row.0)) {
                            *sum += units.pairwise_dot_product(weights);
                        }
                    }
                }
                outputs.strengths[lane] = real(strength.reduce_sum());
                for (logit, sum) in outputs.logits[lane].iter_mut().zip(logits) {
                    *logit = real(sum.reduce_sum());
                }
            }
            outputs
        })
    }
}

impl Tables {
    fn of(blocks: &[Block<i16>]) -> Self {
        let has_weights = |&plane: &usize| {
            blocks.iter().flat_map(|it| cells_of(it, plane)).any(|row| row.0 != [0; BLOCK])
        };
        let planes = Vec::from_iter((0..PLANES).filter(has_weights));
        Self {
            blocks: blocks.iter().map(|block| BlockTables::of(block, &planes)).collect(),
            planes,
        }
    }
}

fn cells_of(block: &Block<i16>, plane: usize) -> &[Row<i16>] {
    &block.cells[plane * WINDOW * WINDOW..][..WINDOW * WINDOW]
}

impl BlockTables {
    fn of(block: &Block<i16>, planes: &[usize]) -> Self {
        let patterns = |cells: &[Row<i16>]| {
            let mut sums = [Row([0i16; BLOCK]); 1 << WINDOW];
            for pattern in 1..sums.len() {
                let rest = sums[pattern & (pattern - 1)].0;
                let cell = cells[pattern.trailing_zeros() as usize].0;
                sums[pattern].0 = std::array::from_fn(|unit| rest[unit].wrapping_add(cell[unit]));
            }
            sums
        };
        let pair = |two: &[Row<i16>]| {
            [0, BLOCK / 2].map(|start| Row(std::array::from_fn(|at| two[at % 2].0[start + at / 2])))
        };
        let mut sums = Vec::with_capacity(planes.len() * WINDOW);
        sums.extend(planes.iter().flat_map(|&it| cells_of(block, it).chunks(WINDOW)).map(patterns));
        let [numbers, mix] =
            [&block.numbers, &block.mix].map(|rows| rows.chunks(2).map(pair).collect());
        Self { patterns: sums, numbers, mix }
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

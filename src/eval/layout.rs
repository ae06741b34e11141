//! The shape of a network, for weights of any type: integers in play, and real numbers in a fit.
//!
//! One set of weights judges every snake. The first layer reads a snake's own inputs, and the second mixes
//! those units with the sum of its rivals'. The second gives its strength in log-odds, and both give its
//! policy: how likely it is to make each move.

use super::inputs::{CATEGORIES, NUMBERS, PLANES, WINDOW};

/// The first layer is made of blocks of so many units, which fit in a processor's registers.
pub(crate) const BLOCK: usize = 128;
pub(crate) const MAX_BLOCKS: usize = 4;
/// The units of the second layer.
pub(crate) const SECOND: usize = BLOCK / 2;

/// A number for each unit of a block.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(crate) struct Row<T>(pub [T; BLOCK]);

#[derive(Clone, PartialEq)]
pub(crate) struct Layers<T> {
    pub blocks: Vec<Block<T>>,
    pub second_bias: [T; SECOND],
    /// What each unit of the second layer adds to the strength.
    pub output: [T; SECOND],
    /// What each adds to the logit of each move.
    pub policy: [[T; SECOND]; 4],
}

#[derive(Clone, PartialEq)]
pub(crate) struct Block<T> {
    /// For each cell of each plane.
    pub cells: Vec<Row<T>>,
    /// For each value of each category.
    pub categories: Vec<Row<T>>,
    pub numbers: Vec<Row<T>>,
    /// For each unit of the block, what it adds to the second layers: see [`own_and_rivals`].
    pub mix: Vec<Row<T>>,
    /// For each move.
    pub policy: [Row<T>; 4],
    pub bias: Row<T>,
}

/// The parts of a row of the mix, in elements of any size: for the snake's own second layer, and for
/// each rival's.
#[inline(always)]
pub(crate) fn own_and_rivals<T>(mix: &mut [T]) -> (&mut [T], &mut [T]) {
    mix.split_at_mut(mix.len() / 2)
}

/// How many of each there are. New inputs go after the old ones of their kind, so a smaller shape is a
/// larger one with zeros.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Shape {
    /// The units of the first layer.
    pub width: usize,
    pub planes: usize,
    pub categories: usize,
    pub numbers: usize,
}

impl Shape {
    /// With every input that there is.
    pub const fn full(width: usize) -> Self {
        Self { width, planes: PLANES, categories: CATEGORIES, numbers: NUMBERS }
    }
}

impl<T: Copy + Default> Layers<T> {
    pub fn zeros(width: usize) -> Self {
        let zero = Row([T::default(); BLOCK]);
        let [cells, categories, numbers, mix] =
            [PLANES * WINDOW * WINDOW, CATEGORIES, NUMBERS, BLOCK].map(|rows| vec![zero; rows]);
        let block = Block { cells, categories, numbers, mix, policy: [zero; 4], bias: zero };
        let [second_bias, output] = [[T::default(); SECOND]; 2];
        Self { blocks: vec![block; width / BLOCK], second_bias, output, policy: [output; 4] }
    }

    pub fn width(&self) -> usize {
        self.blocks.len() * BLOCK
    }

    /// The weights that a network of this `shape` has, a row at a time and in the order of its file.
    pub fn rows_of(&mut self, shape: Shape) -> impl Iterator<Item = &mut [T]> {
        let of_blocks = self.blocks[..shape.width / BLOCK].iter_mut().flat_map(move |block| {
            let parts = [
                &mut block.cells[..shape.planes * WINDOW * WINDOW],
                &mut block.categories[..shape.categories],
                &mut block.numbers[..shape.numbers],
                &mut block.mix,
                &mut block.policy,
            ];
            parts.into_iter().flatten().chain([&mut block.bias])
        });
        let last = [&mut self.second_bias, &mut self.output].into_iter().chain(&mut self.policy);
        of_blocks.map(|row| &mut row.0[..]).chain(last.map(|row| &mut row[..]))
    }

    pub fn rows(&mut self) -> impl Iterator<Item = &mut [T]> {
        self.rows_of(Shape::full(self.width()))
    }

    /// One of this `width` or its own if that is more, with each weight converted and zeros for the rest.
    pub fn converted<U: Copy + Default>(
        mut self,
        width: usize,
        convert: impl Fn(T) -> U,
    ) -> Layers<U> {
        let (mut other, shape) =
            (Layers::zeros(width.max(self.width())), Shape::full(self.width()));
        let pairs = other.rows_of(shape).flatten().zip(self.rows().flatten());
        pairs.for_each(|(other, own)| *other = convert(*own));
        other
    }

    /// The weights that a unit of the first layer sums, and those that read it.
    pub fn of_first_unit(&mut self, unit: usize) -> [Vec<&mut T>; 2] {
        let (Block { cells, categories, numbers, mix, policy, bias }, unit) =
            (&mut self.blocks[unit / BLOCK], unit % BLOCK);
        let inputs = [cells, categories, numbers].into_iter().flatten().chain([bias]);
        let readers = policy.iter_mut().map(|row| &mut row.0[unit]).chain(&mut mix[unit].0);
        [inputs.map(|row| &mut row.0[unit]).collect(), readers.collect()]
    }

    /// The same of a unit of the second layer. Its bias is the last that it sums.
    pub fn of_second_unit(&mut self, unit: usize) -> [Vec<&mut T>; 2] {
        let mix = self.blocks.iter_mut().flat_map(|block| &mut block.mix).flat_map(|row| {
            let (own, rivals) = own_and_rivals(&mut row.0);
            [&mut own[unit], &mut rivals[unit]]
        });
        let readers = self.policy.iter_mut().chain([&mut self.output]).map(|row| &mut row[unit]);
        [mix.chain([&mut self.second_bias[unit]]).collect(), readers.collect()]
    }
}

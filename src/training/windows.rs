//! The first layer's sums over the windows, for many snakes at once.
//!
//! Most of a fit's work is here. Cell by cell and not snake by snake, it stays in the fastest cache.

use fearless_simd::prelude::*;

use super::examples::Target;
use super::row::{Row, Sum};
use crate::eval::{PLANES, WINDOW};

/// One for each bit of a word.
pub(super) const MOST_SNAKES: usize = 64;

/// For each cell of each plane, a bit for each snake that has it.
pub(super) struct Windows([u64; PLANES * WINDOW * WINDOW]);

impl Windows {
    #[inline(always)]
    pub fn of<'a>(snakes: impl Iterator<Item = &'a Target>) -> Self {
        let mut planes = [[0; MOST_SNAKES]; PLANES];
        for (at, snake) in snakes.enumerate() {
            planes.iter_mut().zip(snake.inputs.planes).for_each(|(all, own)| all[at] = own);
        }
        let mut cells = [0; PLANES * WINDOW * WINDOW];
        for (plane, cells) in planes.iter_mut().zip(cells.chunks_mut(WINDOW * WINDOW)) {
            transpose(plane);
            for (byte, line) in plane.chunks(8).zip(cells.chunks_mut(WINDOW)) {
                line.copy_from_slice(&byte[..WINDOW]);
            }
        }
        Self(cells)
    }

    /// Gives each snake the sum of its cells' `weights`.
    #[inline(always)]
    pub fn forward<S: Simd>(&self, simd: S, weights: &[Row], sums: &mut [Row; MOST_SNAKES]) {
        sums.fill(Row::ZERO);
        for (mut snakes, row) in self.0.into_iter().zip(weights) {
            let row = Sum::of(simd, row);
            while snakes != 0 {
                sums[snakes.trailing_zeros() as usize].add(&row, 1.0);
                snakes &= snakes - 1;
            }
        }
    }

    /// Adds each snake's gradient by its sums to those of its cells.
    #[inline(always)]
    pub fn backward<S: Simd>(&self, simd: S, by_sums: &[Row; MOST_SNAKES], gradients: &mut [Row]) {
        for (mut snakes, row) in self.0.into_iter().zip(gradients).filter(|it| it.0 != 0) {
            let mut sum = Sum::zero(simd);
            while snakes != 0 {
                sum.add(&by_sums[snakes.trailing_zeros() as usize], 1.0);
                snakes &= snakes - 1;
            }
            row.add(&sum, 1.0);
        }
    }
}

/// Of a matrix of bits, by swapping ever smaller squares.
#[inline(always)]
fn transpose(words: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << side;
        for pair in words.chunks_mut(2 * side) {
            let (low, high) = pair.split_at_mut(side);
            for (low, high) in low.iter_mut().zip(high) {
                let delta = (*low >> side ^ *high) & mask;
                (*low, *high) = (*low ^ delta << side, *high ^ delta);
            }
        }
    }
}

//! A row of weights in real numbers, and sums of rows.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::eval::{self, BLOCK};

pub(super) type Row = eval::Row<f32>;

/// A row in registers.
#[derive(Clone, Copy)]
pub(super) struct Sum<S: Simd>([f32x16<S>; BLOCK / 16]);

impl Row {
    pub(super) const ZERO: Self = Self([0.0; BLOCK]);

    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, other: &Sum<S>, factor: f32) {
        for (own, &other) in self.0.as_chunks_mut::<16>().0.iter_mut().zip(&other.0) {
            *own = (other * factor + f32x16::load_array_ref(other.simd, own)).to_array();
        }
    }
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self([f32x16::splat(simd, 0.0); BLOCK / 16])
    }

    #[inline(always)]
    pub fn of(simd: S, row: &Row) -> Self {
        let mut sum = Self::zero(simd);
        for (own, part) in sum.0.iter_mut().zip(row.0.as_chunks().0) {
            *own = f32x16::load_array_ref(simd, part);
        }
        sum
    }

    #[inline(always)]
    pub fn add(&mut self, row: &Row, factor: f32) {
        for (own, part) in self.0.iter_mut().zip(row.0.as_chunks().0) {
            *own += f32x16::load_array_ref(own.simd, part) * factor;
        }
    }

    #[inline(always)]
    pub fn row(&self) -> Row {
        let mut row = Row::ZERO;
        for (part, own) in row.0.as_chunks_mut::<16>().0.iter_mut().zip(&self.0) {
            *part = own.to_array();
        }
        row
    }
}

/// Of two slices that fill whole vectors.
#[inline(always)]
pub(super) fn dot<S: Simd>(simd: S, first: &[f32], second: &[f32]) -> f32 {
    let mut sums = [f32x16::splat(simd, 0.0); 2];
    for (at, (first, second)) in first.as_chunks().0.iter().zip(second.as_chunks().0).enumerate() {
        sums[at % 2] += f32x16::load_array_ref(simd, first) * f32x16::load_array_ref(simd, second);
    }
    (sums[0] + sums[1]).reduce_sum()
}

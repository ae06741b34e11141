//! Four sets of cells side by side, one for each snake, so that one wide instruction serves all.

use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{mask64x4, u64x4};

use crate::board::CellSet;

/// Four [`CellSet`]s, with the same operators.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd, const WORDS: usize>(pub(super) [u64x4<S>; WORDS]);

/// Builds a [`Lanes`] word by word.
macro_rules! each_word {
    ($like:expr, |$word:ident| $value:expr) => {{
        let mut lanes = $like;
        inline_if_narrow::<S, WORDS, _>(
            lanes.0[0].simd,
            #[inline(always)]
            || {
                for $word in 0..WORDS {
                    lanes.0[$word] = $value;
                }
            },
        );
        lanes
    }};
}

/// Narrow sets stay in registers. Inlining the loops of wide ones too would add minutes to a build.
#[inline(always)]
pub(super) fn inline_if_narrow<S: Simd, const WORDS: usize, R>(
    simd: S,
    work: impl FnOnce() -> R,
) -> R {
    #[inline(never)]
    fn apart<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
        simd.vectorize(work)
    }
    if WORDS <= 2 { work() } else { apart(simd, work) }
}

impl<S: Simd, const WORDS: usize> Lanes<S, WORDS> {
    #[inline(always)]
    pub(super) fn empty(simd: S) -> Self {
        Self([u64x4::splat(simd, 0); WORDS])
    }

    /// `cells` in every lane.
    #[inline(always)]
    pub fn splat(simd: S, cells: &CellSet<WORDS>) -> Self {
        each_word!(Self::empty(simd), |word| u64x4::splat(simd, cells.words()[word]))
    }

    /// In each lane the cell of that index, or none where the index is past the set.
    #[inline(always)]
    pub fn singles(indices: u64x4<S>) -> Self {
        let none = Self::empty(indices.simd);
        let bits = u64x4::splat(indices.simd, 1) << (indices & 63);
        each_word!(none, |word| (indices >> 6).simd_eq(word as u64).select(bits, none.0[0]))
    }

    /// A set in each lane.
    #[inline(always)]
    pub fn of(simd: S, sets: [&CellSet<WORDS>; 4]) -> Self {
        let [a, b, c, d] = [sets[0].words(), sets[1].words(), sets[2].words(), sets[3].words()];
        each_word!(Self::empty(simd), |word| [a[word], b[word], c[word], d[word]].simd_into(simd))
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> CellSet<WORDS> {
        CellSet::from_words(|word| self.0[word][lane])
    }

    /// The number of cells in each lane.
    #[inline(always)]
    pub fn len(&self) -> u64x4<S> {
        inline_if_narrow::<S, WORDS, _>(
            self.0[0].simd,
            #[inline(always)]
            || {
                let mut count = self.0[0].count_ones();
                for word in 1..WORDS {
                    count += self.0[word].count_ones();
                }
                count
            },
        )
    }

    #[inline(always)]
    pub fn is_empty(&self) -> mask64x4<S> {
        self.misses(self)
    }

    /// The lanes that have no cell in common with those of `other`.
    #[inline(always)]
    pub fn misses(&self, other: &Self) -> mask64x4<S> {
        inline_if_narrow::<S, WORDS, _>(
            self.0[0].simd,
            #[inline(always)]
            || {
                let mut common = self.0[0] & other.0[0];
                for word in 1..WORDS {
                    common |= self.0[word] & other.0[word];
                }
                common.simd_eq(0)
            },
        )
    }

    /// Adds the cells of `other`. Unlike `|`, it copies neither set.
    #[inline(always)]
    pub fn extend(&mut self, other: &Self) {
        inline_if_narrow::<S, WORDS, _>(
            self.0[0].simd,
            #[inline(always)]
            || {
                for word in 0..WORDS {
                    self.0[word] |= other.0[word];
                }
            },
        )
    }

    /// Empties the lanes in which `keep` has no bits set, and keeps those in which it has all.
    #[inline(always)]
    pub fn masked(self, keep: u64x4<S>) -> Self {
        each_word!(self, |word| self.0[word] & keep)
    }

    /// Each lane gets the set of lane `own ^ PARTNER`. With 1, 2 and 3 that is each of the others.
    #[inline(always)]
    pub fn of_partner<const PARTNER: usize>(self) -> Self {
        each_word!(self, |word| of_partner::<S, PARTNER>(self.0[word]))
    }

    /// One `word` of the sets with every index raised by `by`, which is 1 to 63.
    #[inline(always)]
    pub(super) fn raised(&self, word: usize, by: u32) -> u64x4<S> {
        match word {
            0 => self.0[0] << by,
            _ => self.0[word] << by | self.0[word - 1] >> (64 - by),
        }
    }

    /// One `word` of the sets with every index lowered by `by`, which is 1 to 63.
    #[inline(always)]
    pub(super) fn lowered(&self, word: usize, by: u32) -> u64x4<S> {
        match self.0.get(word + 1) {
            None => self.0[word] >> by,
            Some(&next) => self.0[word] >> by | next << (64 - by),
        }
    }

    /// One `word` of the sets with every index changed by any `offset`.
    #[inline(always)]
    pub(super) fn shifted(&self, word: usize, offset: isize) -> u64x4<S> {
        let none = u64x4::splat(self.0[0].simd, 0);
        let (from, bits) = (word.wrapping_add_signed(-(offset >> 6)), offset as u32 % 64);
        let (high, low) = (self.0.get(from), self.0.get(from.wrapping_sub(1)));
        *high.unwrap_or(&none) << bits | *low.unwrap_or(&none) >> 1 >> (63 - bits)
    }
}

/// Each lane gets the number in lane `own ^ PARTNER`.
#[inline(always)]
pub(crate) fn of_partner<S: Simd, const PARTNER: usize>(numbers: u64x4<S>) -> u64x4<S> {
    match PARTNER {
        1 => numbers.slide_within_blocks::<1>(numbers),
        2 => numbers.rotate_elements_left::<2>(),
        _ => numbers.reverse(),
    }
}

/// All bits in the lanes where `mask` is true.
#[inline(always)]
pub(super) fn bits_where<S: Simd>(mask: mask64x4<S>) -> u64x4<S> {
    mask.to_vector().cast_unsigned()
}

macro_rules! lanes_operator {
    ($trait:ident $method:ident, |$ours:ident, $theirs:ident| $combined:expr) => {
        impl<S: Simd, const WORDS: usize> $trait for Lanes<S, WORDS> {
            type Output = Self;

            #[inline(always)]
            #[allow(clippy::suspicious_arithmetic_impl, reason = "`-` is the difference of sets")]
            fn $method(self, other: Self) -> Self {
                each_word!(self, |word| {
                    let ($ours, $theirs) = (self.0[word], other.0[word]);
                    $combined
                })
            }
        }
    };
}

lanes_operator!(BitOr bitor, |ours, theirs| ours | theirs);
lanes_operator!(BitAnd bitand, |ours, theirs| ours & theirs);
lanes_operator!(Sub sub, |ours, theirs| ours & !theirs);

//! The one rule for who gets to a cell first: up to four floods, a move at a time.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::lanes::{Lanes, bits_where, inline_if_narrow, of_partner};
use super::spread::Spread;
use crate::board::CellSet;

/// A cell reached on the same move goes to the longer snake, or to both of equal length.
pub(super) struct Race<'a, S: Simd, const WORDS: usize> {
    simd: S,
    spread: &'a Spread<WORDS>,
    /// The cells that nobody has reached and that no body holds, in every lane.
    free: Lanes<S, WORDS>,
    /// All bits where the lane's partner 1, 2 or 3 is longer.
    loses_to: [u64x4<S>; 3],
    runners: u64,
}

impl<'a, S: Simd, const WORDS: usize> Race<'a, S, WORDS> {
    #[inline(always)]
    pub fn new(
        simd: S,
        spread: &'a Spread<WORDS>,
        free: &CellSet<WORDS>,
        lengths: u64x4<S>,
        runners: u64,
    ) -> Self {
        let loses_to = [
            bits_where(of_partner::<S, 1>(lengths).simd_gt(lengths)),
            bits_where(of_partner::<S, 2>(lengths).simd_gt(lengths)),
            bits_where(of_partner::<S, 3>(lengths).simd_gt(lengths)),
        ];
        Self { simd, spread, free: Lanes::splat(simd, free), loses_to, runners }
    }

    /// Frees cells that a body has left.
    #[inline(always)]
    pub fn open(&mut self, cells: &CellSet<WORDS>) {
        self.free.extend(&Lanes::splat(self.simd, cells));
    }

    /// Moves each lane that is `awake` one step on `from` its cells, and returns those that it wins.
    #[inline(always)]
    pub fn advance(&mut self, from: &Lanes<S, WORDS>, awake: u64x4<S>) -> Lanes<S, WORDS> {
        inline_if_narrow::<S, WORDS, _>(
            self.simd,
            #[inline(always)]
            || {
                let mut won = Lanes::empty(self.simd);
                for word in 0..self.spread.words() {
                    let [up, down, left, right] = self.spread.word_of_steps(from, word);
                    won.0[word] = self.settle(word, ((up | down) | (left | right)) & awake);
                }
                won
            },
        )
    }

    /// Shares out the free cells of one `word` among the lanes that have come `beside` them.
    #[inline(always)]
    fn settle(&mut self, word: usize, beside: u64x4<S>) -> u64x4<S> {
        let reached = beside & self.free.0[word];
        let first = of_partner::<S, 1>(reached);
        let (mut lost, mut taken) = (first & self.loses_to[0], reached | first);
        if self.runners > 2 {
            let (second, third) = (of_partner::<S, 2>(reached), of_partner::<S, 3>(reached));
            lost |= second & self.loses_to[1] | third & self.loses_to[2];
            taken |= second | third;
        }
        self.free.0[word] &= !taken;
        reached & !lost
    }
}

//! Four sets of cells side by side, one for each snake, so that one wide instruction serves all.

use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{mask64x4, u64x4};

use crate::board::{Board, Cell, CellSet, FULL_HEALTH};
use crate::rules;

/// Four [`CellSet`]s, with the same operators.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd, const WORDS: usize>([u64x4<S>; WORDS]);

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
fn inline_if_narrow<S: Simd, const WORDS: usize, R>(simd: S, work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn apart<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
        simd.vectorize(work)
    }
    if WORDS <= 2 { work() } else { apart(simd, work) }
}

impl<S: Simd, const WORDS: usize> Lanes<S, WORDS> {
    #[inline(always)]
    fn empty(simd: S) -> Self {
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
        if WORDS == 2 { (self.0[0] | self.0[WORDS - 1]).simd_eq(0) } else { self.len().simd_eq(0) }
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

    /// Every index raised by `by`, which is 1 to 63.
    #[inline(always)]
    fn raised(self, by: u32) -> Self {
        each_word!(self, |word| match word {
            0 => self.0[0] << by,
            _ => self.0[word] << by | self.0[word - 1] >> (64 - by),
        })
    }

    /// Every index lowered by `by`, which is 1 to 63.
    #[inline(always)]
    fn lowered(self, by: u32) -> Self {
        each_word!(self, |word| match self.0.get(word + 1) {
            None => self.0[word] >> by,
            Some(&next) => self.0[word] >> by | next << (64 - by),
        })
    }

    /// Every index changed by any `offset`.
    #[inline(always)]
    fn shifted(self, offset: isize) -> Self {
        let none = Self::empty(self.0[0].simd);
        let (words, bits) = (offset.abs() / 64 * offset.signum(), (offset.abs() % 64) as u32);
        let moved = each_word!(none, |word| *self
            .0
            .get((word as isize - words) as usize)
            .unwrap_or(&none.0[0]));
        match bits {
            0 => moved,
            _ if offset > 0 => moved.raised(bits),
            _ => moved.lowered(bits),
        }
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

/// The masks that move whole sets of cells one step on a grid.
#[derive(Clone)]
pub(crate) struct Spread<const WORDS: usize> {
    /// Every cell but those whose hazards kill at any health.
    pub passable: CellSet<WORDS>,
    left_edge: CellSet<WORDS>,
    right_edge: CellSet<WORDS>,
    width: u32,
    height: i64,
    /// On a wrapped grid, the index distance from the bottom row to the top row.
    wrap: Option<isize>,
}

impl<const WORDS: usize> Spread<WORDS> {
    pub fn new(board: &Board<WORDS>) -> Self {
        let grid = &board.grid;
        let column = |x: usize| grid.cells().skip(x).step_by(grid.width()).collect();
        let survivable = |&cell: &Cell| rules::health_after(board, FULL_HEALTH, cell) > 0;
        Self {
            passable: grid.cells().filter(survivable).collect(),
            left_edge: column(0),
            right_edge: column(grid.width() - 1),
            width: grid.width() as u32,
            height: grid.height() as i64,
            wrap: grid.is_wrapped().then_some((grid.area() - grid.width()) as isize),
        }
    }

    /// `cells` moved up, down, left and right. The sets may hold indices past the grid.
    #[inline(always)]
    pub fn steps<S: Simd>(&self, cells: Lanes<S, WORDS>) -> [Lanes<S, WORDS>; 4] {
        inline_if_narrow::<S, WORDS, _>(
            cells.0[0].simd,
            #[inline(always)]
            || self.all_four_ways(cells),
        )
    }

    #[inline(always)]
    fn all_four_ways<S: Simd>(&self, cells: Lanes<S, WORDS>) -> [Lanes<S, WORDS>; 4] {
        let simd = cells.0[0].simd;
        let (left_edge, right_edge) =
            (Lanes::splat(simd, &self.left_edge), Lanes::splat(simd, &self.right_edge));
        let (up, down) = (cells.raised(self.width), cells.lowered(self.width));
        let (left, right) = (cells.lowered(1) - right_edge, cells.raised(1) - left_edge);
        let Some(rows) = self.wrap else { return [up, down, left, right] };
        let columns = self.width as isize - 1;
        [
            up | cells.shifted(-rows),
            down | cells.shifted(rows),
            left | (cells & left_edge).shifted(columns),
            right | (cells & right_edge).shifted(-columns),
        ]
    }

    /// In each lane, the seven by seven cells around `(x, y)`, with a byte for each row.
    #[inline(always)]
    pub fn windows<S: Simd>(&self, cells: &Lanes<S, WORDS>, (x, y): (i64, i64)) -> u64x4<S> {
        let (mut windows, width) = (u64x4::splat(cells.0[0].simd, 0), self.width);
        for row in 0..7 {
            let mut y = y + i64::from(row) - 3;
            if self.wrap.is_some() {
                y += self.height * (i64::from(y < 0) - i64::from(y >= self.height));
            }
            let on_board = u64::from((0..self.height).contains(&y));
            let start = y.clamp(0, self.height - 1) as u32 * width;
            let (word, bit) = ((start as usize / 64).min(WORDS - 1), start % 64);
            let next = cells.0[(word + 1).min(WORDS - 1)];
            let line =
                (cells.0[word] >> bit | next << 1 << (63 - bit)) & ((on_board << width) - on_board);
            let mut padded = line << 3;
            if self.wrap.is_some() {
                padded |= padded >> width | padded << width;
            }
            windows |= (padded >> x as u32 & 0x7F) << (8 * row);
        }
        windows
    }

    /// The cells beside any of `cells`.
    #[inline(always)]
    pub fn around<S: Simd>(&self, cells: Lanes<S, WORDS>) -> Lanes<S, WORDS> {
        let [up, down, left, right] = self.steps(cells);
        (up | down) | (left | right)
    }
}

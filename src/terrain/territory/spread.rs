//! Moving whole sets of cells one step on a grid.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::lanes::{Lanes, inline_if_narrow};
use crate::board::{Board, Cell, CellSet, FULL_HEALTH};
use crate::rules;

/// The grid's size and edges, as the shifts and masks that a step needs.
#[derive(Clone)]
pub(crate) struct Spread<const WORDS: usize> {
    /// Every cell but those whose hazards kill at any health.
    pub passable: CellSet<WORDS>,
    left_edge: CellSet<WORDS>,
    right_edge: CellSet<WORDS>,
    width: u32,
    /// Those of a set that hold any cell of the grid.
    words: usize,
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
            words: grid.area().div_ceil(64),
            height: grid.height() as i64,
            wrap: grid.is_wrapped().then_some((grid.area() - grid.width()) as isize),
        }
    }

    /// The words that are worth working on. A narrow set has too few to spare any.
    #[inline(always)]
    pub(super) fn words(&self) -> usize {
        if WORDS <= 2 { WORDS } else { self.words.min(WORDS) }
    }

    /// `cells` moved up, down, left and right. The sets may hold indices past the grid.
    #[inline(always)]
    pub fn steps<S: Simd>(&self, cells: Lanes<S, WORDS>) -> [Lanes<S, WORDS>; 4] {
        let simd = cells.0[0].simd;
        inline_if_narrow::<S, WORDS, _>(
            simd,
            #[inline(always)]
            || {
                let [mut up, mut down, mut left, mut right] = [Lanes::empty(simd); 4];
                for word in 0..self.words() {
                    [up.0[word], down.0[word], left.0[word], right.0[word]] =
                        self.word_of_steps(&cells, word);
                }
                [up, down, left, right]
            },
        )
    }

    /// One `word` of each of the [`steps`](Self::steps).
    #[inline(always)]
    pub(super) fn word_of_steps<S: Simd>(
        &self,
        cells: &Lanes<S, WORDS>,
        word: usize,
    ) -> [u64x4<S>; 4] {
        let (left_edge, right_edge) = (self.left_edge.words()[word], self.right_edge.words()[word]);
        let (up, down) = (cells.raised(word, self.width), cells.lowered(word, self.width));
        let (left, right) =
            (cells.lowered(word, 1) & !right_edge, cells.raised(word, 1) & !left_edge);
        let Some(rows) = self.wrap else { return [up, down, left, right] };
        // In a grid of one column, this repeats the steps up and down.
        let columns = (self.width - 1).max(1);
        [
            up | cells.shifted(word, -rows),
            down | cells.shifted(word, rows),
            left | cells.raised(word, columns) & right_edge,
            right | cells.lowered(word, columns) & left_edge,
        ]
    }

    /// In each lane, seven by seven cells around `(x, y)`, with a byte for each row. They are
    /// neighbours, or with a `STRIDE` of 2 every other cell.
    #[inline(always)]
    pub fn windows<S: Simd, const STRIDE: u32>(
        &self,
        cells: &Lanes<S, WORDS>,
        (x, y): (i64, i64),
    ) -> u64x4<S> {
        let (mut windows, width) = (u64x4::splat(cells.0[0].simd, 0), self.width);
        for row in 0..7 {
            let mut y = y + (i64::from(row) - 3) * i64::from(STRIDE);
            if self.wrap.is_some() {
                y += self.height * (i64::from(y < 0) - i64::from(y >= self.height));
            }
            let on_board = u64::from((0..self.height).contains(&y));
            let start = y.clamp(0, self.height - 1) as u32 * width;
            let (word, bit) = ((start as usize / 64).min(WORDS - 1), start % 64);
            let next = cells.0[(word + 1).min(WORDS - 1)];
            let line =
                (cells.0[word] >> bit | next << 1 << (63 - bit)) & ((on_board << width) - on_board);
            let mut padded = line << (3 * STRIDE);
            if self.wrap.is_some() {
                padded |= padded >> width | padded << width;
            }
            let mut seen = padded >> x as u32;
            if STRIDE == 2 {
                seen &= 0x1555;
                seen = (seen | seen >> 1) & 0x3333;
                seen = (seen | seen >> 2) & 0x0F0F;
                seen |= seen >> 4;
            }
            windows |= (seen & 0x7F) << (8 * row);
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

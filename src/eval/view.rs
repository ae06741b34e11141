//! The board as one snake sees it: turned so that it faces up, and mirrored so that its nearest
//! rival is on the right. A network then learns each shape once, and not eight times.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::board::{Board, Cell, Direction, Grid, Snake};

/// One of the eight symmetries of a square.
#[derive(Clone, Copy)]
pub(super) struct View {
    transposed: bool,
    flipped: bool,
    mirrored: bool,
}

impl View {
    #[inline(always)]
    pub fn of<const WORDS: usize>(board: &Board<WORDS>, snake: &Snake<WORDS>, rival: Cell) -> Self {
        let (grid, head) = (&board.grid, snake.head());
        let (x, y) = offset(grid, snake.segment(snake.span().min(2) - 1), head);
        let unmirrored = Self { transposed: x != 0, flipped: x + y < 0, mirrored: false };
        let sides = [offset(grid, head, rival), from_middle(grid, head)];
        let [rival, middle] = sides.map(|it| unmirrored.turned(it).0);
        let side = if rival == 0 { middle } else { rival };
        // With nothing to tell the sides apart, left stays left.
        let is_reflected = unmirrored.transposed != unmirrored.flipped;
        Self { mirrored: if side == 0 { is_reflected } else { side < 0 }, ..unmirrored }
    }

    /// An offset on the board, as one to the right and ahead.
    #[inline(always)]
    pub fn turned(self, (x, y): (i64, i64)) -> (i64, i64) {
        let (right, ahead) = if self.transposed { (y, x) } else { (x, y) };
        (if self.mirrored { -right } else { right }, if self.flipped { -ahead } else { ahead })
    }

    /// By [`Direction::index`], the index of the direction that it is in this view.
    #[inline(always)]
    pub fn moves(self) -> [u8; 4] {
        Direction::ALL.map(|direction| match self.turned(direction.offset()) {
            (0, ahead) => u8::from(ahead < 0),
            (right, _) => 2 + u8::from(right > 0),
        })
    }

    /// Turns windows of seven rows, each the low seven bits of a byte.
    #[inline(always)]
    pub fn turned_windows<S: Simd>(self, mut windows: u64x4<S>) -> u64x4<S> {
        let only_if = |wanted: bool| u64::from(wanted).wrapping_neg();
        // Three delta swaps transpose a matrix of bits.
        for (by, mask) in [(7, 0x00AA_00AA_00AA_00AA), (14, 0xCCCC_0000_CCCC), (28, 0xF0F0_F0F0)] {
            let delta = (windows ^ (windows >> by)) & (mask & only_if(self.transposed));
            windows ^= delta ^ (delta << by);
        }
        windows ^= (windows ^ (windows.reverse_bits() >> 9)) & only_if(self.mirrored);
        // Reversing all the bits has flipped the rows too.
        windows ^ ((windows ^ (windows.swap_bytes() >> 8)) & only_if(self.flipped != self.mirrored))
    }
}

/// The shortest way from one cell to another, which may cross a wrapped edge.
#[inline(always)]
pub(super) fn offset(grid: &Grid, from: Cell, to: Cell) -> (i64, i64) {
    let ((x1, y1), (x2, y2)) = (grid.xy(from), grid.xy(to));
    let short = |way: i64, side: usize| match side as i64 {
        side if grid.is_wrapped() && 2 * way.abs() > side => way - side * way.signum(),
        _ => way,
    };
    (short(x2 - x1, grid.width()), short(y2 - y1, grid.height()))
}

/// How near the walls `cell` is along each axis: 0 from five cells away, and 5 or -5 beside one.
#[inline(always)]
pub(super) fn from_middle(grid: &Grid, cell: Cell) -> (i64, i64) {
    let nearness = |low: i64, side: usize| {
        let high = side as i64 - 1 - low;
        (5 - low.min(high)).max(0) * (low - high).signum()
    };
    let (x, y) = grid.xy(cell);
    if grid.is_wrapped() { (0, 0) } else { (nearness(x, grid.width()), nearness(y, grid.height())) }
}

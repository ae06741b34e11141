//! By when we must get to each cell, so that no rival can deny it to us.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::lanes::Lanes;
use super::race::Race;
use super::spread::Spread;
use crate::board::{Board, Cell, CellSet, at_narrowest};
use crate::simd::portable;
use crate::terrain::Clearing;

/// For each cell, the last of our moves on which we get there before any rival.
pub(crate) struct Deadlines(Vec<u16>);

impl Deadlines {
    pub fn new(board: &Board, clearing: &Clearing, you: usize) -> Self {
        Self(at_narrowest!(board, race_of_rivals(board, clearing, you)))
    }

    pub fn allow(&self, cell: Cell, moves: usize) -> bool {
        moves <= self.0[cell.index()].into()
    }
}

/// Rivals as long as we are run in one lane, since they also deny a cell that we reach on the same
/// move. The shorter ones run in another.
fn race_of_rivals<const WORDS: usize>(board: &Board, clearing: &Clearing, you: usize) -> Vec<u16> {
    let heads = |deadly: bool| -> CellSet<WORDS> {
        let length = board.snakes[you].length();
        let rivals = board.rivals(you).filter(|rival| (rival.length() >= length) == deadly);
        rivals.map(|rival| rival.head()).collect()
    };
    // No race lasts for more moves than there are cells.
    let mut opening = vec![CellSet::<WORDS>::EMPTY; board.grid.area() + 2];
    for cell in board.grid.cells() {
        if let Some(cells) = opening.get_mut(clearing.opens(cell, None).max(1)) {
            cells.insert(cell);
        }
    }
    let spread = Spread::new(&board.reseated::<WORDS>(&[]));
    let mut deadlines = vec![u16::MAX; board.grid.area()];
    portable!(simd => {
        let lane = |lanes: [u64; 4]| u64x4::simd_from(simd, lanes);
        let mut race = Race::new(simd, &spread, &CellSet::EMPTY, lane([2, 1, 0, 0]), 2);
        let mut front = Lanes::splat(simd, &heads(true)).masked(lane([!0, 0, 0, 0]))
            | Lanes::splat(simd, &heads(false)).masked(lane([0, !0, 0, 0]));
        for (moves, opened) in (0..).zip(&opening).skip(1) {
            race.open(opened);
            front = race.advance(&front, lane([!0; 4]));
            front.lane(0).iter().for_each(|cell| deadlines[cell.index()] = moves - 1);
            front.lane(1).iter().for_each(|cell| deadlines[cell.index()] = moves);
            if front.is_empty().all_true() {
                break;
            }
        }
    });
    deadlines
}

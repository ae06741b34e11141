//! How the seats of one node stray from their best responses where two heads may meet.
//!
//! Left alone, the tree would settle on lines in which one of two heads knows that the other gives way.
//! Real snakes have no such pact. Most give way regardless, and some never do.

use std::cmp::Ordering;

use super::by_move::{ByMove, four};
use crate::board::Board;
use crate::search::Rival;
use crate::search::moves::{CHOOSERS, Options, meetings};

/// In a crowd a tie is next to last place, so a stranger is this wary. In a duel it is not at all.
const IN_A_CROWD: f32 = 0.5;
/// Ours below the root, for each part of a rival's daring.
const OUR_WARINESS: f32 = 0.4;
/// The wariest still dare where all else loses.
const MOST_WARINESS: f32 = 0.9;
const UNIT: f32 = 100.0;

/// By move and seat, how likely the seat thinks it that a deadly head meets it there. Below 0, it is
/// how often the seat goes there whatever comes of it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Temper([[i8; 4]; 4]);

impl Temper {
    /// For `board`, where the seats have these `open` moves.
    #[inline(always)]
    pub fn of<const WORDS: usize>(
        board: &Board<WORDS>,
        open: &[Options; CHOOSERS],
        rivals: &[Rival; CHOOSERS],
    ) -> Self {
        let (mut temper, is_crowd) = (Self::default(), f32::from(board.living().count() > 2));
        meetings(board, open, |[(seat, way), (other, _)]| {
            let length = board.snakes[seat].length().cmp(&board.snakes[other].length());
            let wariness = match (length, seat) {
                (Ordering::Greater, _) => return,
                (_, 0) => is_crowd * OUR_WARINESS * rivals[other].dares(length.reverse()),
                _ => {
                    let daring = 2.0 * rivals[seat].dares(length) - 1.0;
                    is_crowd * IN_A_CROWD * (1.0 - daring.max(0.0)) - daring
                }
            };
            temper.0[way.index()][seat] = (wariness.min(MOST_WARINESS) * UNIT) as i8;
        });
        temper
    }

    #[inline(always)]
    pub fn is_even(&self) -> bool {
        *self == Self::default()
    }

    /// What each seat makes of its `results`, where death leaves it what it has `outlasted`. At the root,
    /// ours have their own price.
    #[inline(always)]
    pub fn feared(&self, results: ByMove, outlasted: f32, is_root: bool) -> ByMove {
        let scale = four(|seat| f32::from(seat > 0 || !is_root) / UNIT);
        ByMove::each(|way, seat| {
            let (result, wariness) = (results.0[way][seat], self.0[way][seat].max(0));
            result - f32::from(wariness) * scale[seat] * (result - outlasted).max(0.0)
        })
    }

    /// What the seats play in place of their best `response`.
    #[inline(always)]
    pub fn played(&self, response: ByMove) -> ByMove {
        let daring = ByMove::each(|way, seat| {
            let least = (-f32::from(self.0[way][seat]) / UNIT).max(0.0);
            response.0[way][seat] + least / (1.01 - least)
        });
        daring.normalised()
    }
}

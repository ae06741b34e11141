//! How the seats of one node stray from their best responses.
//!
//! Left alone, the tree would settle on lines in which one of two heads knows that the other gives way.
//! Real snakes have no such pact. Most give way regardless, some never do, and many repeat themselves.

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

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Temper {
    /// By move and seat, how likely the seat thinks it that a deadly head meets it there. Below 0, it is
    /// how often the seat goes there whatever comes of it.
    wariness: [[i8; 4]; 4],
    /// By seat, the part of its strategy that is its prior, whatever the search finds.
    trust: [u8; 4],
}

impl Temper {
    /// For `board`, where the seats have these `open` moves. What a rival did there before goes into
    /// the `prior`.
    #[inline(always)]
    pub fn of<const WORDS: usize>(
        board: &Board<WORDS>,
        open: &[Options; CHOOSERS],
        rivals: &[Rival; CHOOSERS],
        prior: &mut ByMove,
    ) -> Self {
        let (mut temper, is_crowd) = (Self::default(), board.living().count() > 2);
        meetings(board, open, |[(seat, way), (other, _)]| {
            let [length, others] = [seat, other].map(|it| board.snakes[it].length());
            let dares = match (length.cmp(&others), seat) {
                (Ordering::Greater, _) => return,
                (Ordering::Equal, 0) => rivals[other].dares_equal,
                (Ordering::Equal, _) => rivals[seat].dares_equal,
                (Ordering::Less, _) => rivals[seat].dares_longer,
            };
            let wariness = match seat {
                0 => f32::from(is_crowd) * OUR_WARINESS * dares,
                _ => f32::from(is_crowd) * IN_A_CROWD + 1.0 - 2.0 * dares,
            };
            temper.wariness[way.index()][seat] = (wariness.min(MOST_WARINESS) * UNIT) as i8;
        });
        for seat in (1..CHOOSERS).filter(|&seat| open[seat].len() > 1) {
            if let Some((shares, trust)) = rivals[seat].recalled(board, seat) {
                for way in open[seat].iter().map(|way| way.index()) {
                    prior.0[way][seat] += trust * (shares[way] - prior.0[way][seat]);
                }
                temper.trust[seat] = (trust * UNIT) as u8;
            }
        }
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
            let (result, wariness) = (results.0[way][seat], self.wariness[way][seat].max(0));
            result - f32::from(wariness) * scale[seat] * (result - outlasted).max(0.0)
        })
    }

    /// What the seats play in place of their best `response`.
    #[inline(always)]
    pub fn played(&self, response: ByMove, prior: &ByMove) -> ByMove {
        let daring = ByMove::each(|way, seat| {
            let least = (-f32::from(self.wariness[way][seat]) / UNIT).max(0.0);
            response.0[way][seat] + least / (1.01 - least)
        });
        let (ByMove(daring), ByMove(prior)) = (daring.normalised(), prior.normalised());
        let trust = four(|seat| f32::from(self.trust[seat]) / UNIT);
        ByMove::each(|way, seat| {
            daring[way][seat] + trust[seat] * (prior[way][seat] - daring[way][seat])
        })
    }
}

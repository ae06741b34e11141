//! Our moves at the root, and the choice among them: **the best expected result, and of equals the
//! quickest win or the slowest loss.**

use std::cmp::Reverse;

use super::Root;
use crate::board::Direction;
use crate::eval::{self, Payoff, Score};
use crate::search::bounds::{Bounds, Exact, Lower};
use crate::search::tree::ByMove;

/// How often a rival errs or is late. So much of its strategy is spread evenly over its moves, and a
/// certain death, which no error of theirs can undo, is worth so much less. Any other move keeps at
/// least the chance of two errors.
const ERROR_RATE: f32 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub direction: Direction,
    pub bias: Score,
    /// The expected result, from 0 to 1.
    pub result: f32,
    /// The upper one is for a rival that guesses this move.
    pub bounds: Bounds,
    /// The turn by which we die, whatever the rivals do.
    pub dead_by: Option<usize>,
    /// The turns within which a rival that guesses this move can leave us in last place.
    pub lost_in: Option<usize>,
}

impl Row {
    pub fn won_in(&self) -> Option<usize> {
        let Lower(result, Reverse(turns)) = self.bounds.lower;
        (result == Exact::FIRST).then_some(turns.into())
    }

    /// Its result in the units of a value, with the other priorities' points.
    pub fn total(&self) -> Score {
        eval::score_of(self.result) + self.bias
    }

    /// The bits of a positive float have its order.
    fn rank(&self) -> impl Ord {
        let lasts = (self.dead_by.is_none(), self.dead_by.or(self.lost_in).unwrap_or(usize::MAX));
        (self.result.to_bits(), self.won_in().map(Reverse), lasts)
    }
}

impl<const WORDS: usize> Root<'_, '_, WORDS> {
    pub fn is_won(&self) -> bool {
        self.tree.lock().node().bounds([true; 4]).lower.0 == Exact::FIRST
    }

    /// The choice comes first. The other priorities' points choose among the moves that are not lost,
    /// and the best one, unless that is a proven win.
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = self.unranked_rows();
        rows.sort_by(|a, b| b.rank().cmp(&a.rank()));
        let is_open = |&at: &usize| at == 0 || rows[at].dead_by.or(rows[at].lost_in).is_none();
        let open = (0..rows.len()).filter(is_open).filter(|_| rows[0].won_in().is_none());
        let choice = open.rev().max_by_key(|&at| rows[at].total()).unwrap_or(0);
        rows[..=choice].rotate_right(1);
        rows
    }

    fn unranked_rows(&self) -> Vec<Row> {
        let (tree, board) = (self.tree.lock(), &self.walker.board);
        let node = tree.node();
        let even =
            ByMove::each(|way, seat| f32::from(node.strategy.0[way][seat] > 0.0)).normalised();
        let strategy = ByMove::each(|way, seat| {
            node.strategy.0[way][seat] * (1.0 - ERROR_RATE) + even.0[way][seat] * ERROR_RATE
        });
        let results = node.results(&strategy, tree.root.value, 0.0);
        let row = |direction: Direction| {
            let (way, bias) = (direction.index(), self.bias[direction.index()]?);
            let bounds = node.bounds(std::array::from_fn(|other| other == way));
            let result = self.steering.priced(way, results.0[way][0], &strategy).clamp(0.0, 1.0);
            let death = self.proving.deaths[way].as_ref();
            let result = match death.map(|death| death.fewest_rivals) {
                Some(left) => result.min(Payoff::of(board).alive(left + 1, 0.0)) - ERROR_RATE,
                None => result.max(ERROR_RATE * ERROR_RATE),
            };
            let result = result.max(bounds.lower.0.result());
            let dead_by = death.map(|death| death.line.len());
            let lost_in = match bounds.upper.0 {
                Exact::LAST => Some(bounds.upper.1.into()),
                _ => dead_by.filter(|_| result == 0.0 && death.is_some_and(|it| it.is_proven)),
            };
            Some(Row { direction, bias, result, bounds, dead_by, lost_in })
        };
        Direction::ALL.into_iter().filter_map(row).collect()
    }
}

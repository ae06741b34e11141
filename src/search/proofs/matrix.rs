//! The bounds of a position, from those of the joint moves that are known.

use super::bounds::{Bounds, Exact, Lower, Upper};
use crate::search::moves::Joint;

pub(in crate::search) struct Matrix<Cells> {
    /// Each with its bounds as seen from this position. One that is missing could hold anything.
    pub cells: Cells,
    /// The number of moves of each seat.
    pub widths: [u8; 4],
    /// The cells that each of our moves has.
    pub replies: usize,
    /// Our result if we were the next to die.
    pub outlasted: Exact,
}

impl<Cells: Iterator<Item = (Joint, Bounds)> + Clone> Matrix<Cells> {
    pub fn bounds(&self) -> Bounds {
        let floor = Bounds::at_least(self.outlasted);
        floor.and(Bounds {
            lower: self.safest_move().map_or(floor.lower, |(lower, _)| lower),
            upper: self.refutation().map_or(floor.upper, |(upper, ..)| upper),
        })
    }

    /// The one that a proof of a win, or else of a loss, goes by against the longest defence.
    pub fn proving_move(&self, is_won: bool) -> Option<Joint> {
        let with = |seat, way| self.cells.clone().filter(move |it| it.0.way(seat) == way);
        let cell = if is_won {
            let (_, way) = self.safest_move().filter(|it| it.0.0 == Exact::FIRST)?;
            with(0, way).min_by_key(|(_, bounds)| bounds.lower)
        } else {
            let (_, seat, way) = self.refutation().filter(|it| it.0.0 < Exact::FIRST)?;
            with(seat, way).max_by_key(|(_, bounds)| bounds.upper)
        };
        cell.map(|(joint, _)| joint)
    }

    /// Our best move against the worst reply.
    fn safest_move(&self) -> Option<(Lower, usize)> {
        let mut worst = [(0, Bounds::exactly(Exact::FIRST, 0).lower); 4];
        for (joint, bounds) in self.cells.clone() {
            let (known, least) = &mut worst[joint.way(0)];
            (*known, *least) = (*known + 1, bounds.lower.min(*least));
        }
        let whole = worst.into_iter().zip(0..).filter(|&((known, _), _)| known == self.replies);
        whole.map(|((_, lower), way)| (lower, way)).max()
    }

    /// The seat and the move that leave us least against our best. Rivals do not gang up, so the
    /// others are taken to make the open move that is best for us.
    fn refutation(&self) -> Option<(Upper, usize, usize)> {
        let mut best = [[(0, Upper(Exact::LAST, 0)); 4]; 4];
        for (joint, bounds) in self.cells.clone() {
            for (seat, by_move) in best.iter_mut().enumerate().skip(1) {
                let (known, most) = &mut by_move[joint.way(seat)];
                (*known, *most) = (*known + 1, bounds.upper.max(*most));
            }
        }
        let width = |seat: usize| usize::from(self.widths[seat]);
        let columns = (1..4).flat_map(|seat| (0..4).map(move |way| (seat, way)));
        let whole = columns
            .filter(|&(seat, way)| best[seat][way].0 * width(seat) == width(0) * self.replies);
        whole.map(|(seat, way)| (best[seat][way].1, seat, way)).min()
    }
}

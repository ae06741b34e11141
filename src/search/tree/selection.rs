//! Which joint move the next simulation takes.

use super::by_move::{ByMove, BySeat};

use super::node::{Edge, Node};

use crate::search::moves::Joint;

/// The visits that a joint move counts as having before it has any.
const HEAD_START: f32 = 0.4;

impl Node {
    /// The index of the edge that has had fewest visits for how likely it is, which may be a new
    /// one. The strategies are flattened for this, so that a move that looked poor gets another look.
    /// `None` if all are closed or lent.
    #[inline(always)]
    pub(super) fn select(&mut self, value: BySeat, exploration: f32) -> Option<usize> {
        let odds = ByMove::each(|way, seat| {
            let odds = self.strategy.0[way][seat];
            odds + exploration * (odds.sqrt() - odds)
        });
        let (mut best, mut most) = (None, 0.0);
        for (index, edge) in self.edges.iter().enumerate() {
            let need = odds.product(edge.joint) / (edge.visits as f32 + HEAD_START);
            if need > most && !edge.is_closed && !edge.is_lent {
                (best, most) = (Some(index), need);
            }
        }
        if self.edges.len() < self.cells()
            && let Some(joint) = self.likeliest_untried(&odds, most * HEAD_START, 4)
        {
            self.edges.push(Edge::new(joint, value));
            return Some(self.edges.len() - 1);
        }
        best
    }

    /// Of those whose odds are above `least`.
    #[inline(always)]
    fn likeliest_untried(&self, odds: &ByMove, mut least: f32, sides: usize) -> Option<Joint> {
        let mut tried = [0u64; Joint::COUNT / 64];
        for &Edge { joint: Joint(bits), .. } in &self.edges {
            tried[usize::from(bits) / 64 % tried.len()] |= 1 << (bits % 64);
        }
        let (largest, mut best) = (odds.largest(), None);
        let crowd = if self.is_of_two() { 0..1 } else { 0..16 };
        for (c, d) in crowd.map(|both| (both & 3, both >> 2)) {
            let of_crowd = odds.0[c][2] * odds.0[d][3];
            if of_crowd * largest[1] * largest[0] <= least {
                continue;
            }
            for side in self.sides().take(sides) {
                let first = usize::from(Joint::new([0, 0, c, d], side).0);
                let tried = tried[first / 64 % tried.len()] >> (first % 64);
                for both in 0..16 {
                    let (a, b) = (both & 3, both >> 2);
                    let odds = of_crowd * odds.0[b][1] * odds.0[a][0];
                    if odds * f32::from(tried >> both & 1 == 0) > least {
                        (best, least) = (Some(Joint::new([a, b, c, d], side)), odds);
                    }
                }
            }
        }
        best
    }

    /// Each node starts from a side of its own, so that none is favoured.
    fn sides(&self) -> impl Iterator<Item = usize> + use<> {
        let (sides, first) = (usize::from(self.sides), self.key.snakes as usize & 3);
        (first..first + sides).map(move |side| side & (sides - 1))
    }

    /// The index of a new edge for the likeliest joint move that has none, if there is one with any of
    /// the first so many `sides` that a royale may lose.
    pub(super) fn add_untried(&mut self, value: BySeat, sides: usize) -> Option<usize> {
        let joint = self.likeliest_untried(&self.prior, 0.0, sides)?;
        self.edges.push(Edge::new(joint, value));
        Some(self.edges.len() - 1)
    }
}

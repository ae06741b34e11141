//! Taking a node's news up to its edge: its value, and its bounds from those of its children.

use super::node::{Edge, Node};
use super::steering::Steering;
use crate::search::bounds::{Bounds, Exact, Lower, Upper};
use crate::search::parameters::Parameters;

impl Edge {
    /// Takes in so many `visits` to the edge of its child at `index`.
    #[inline(always)]
    pub(super) fn back_up(
        &mut self,
        index: usize,
        visits: u32,
        parameters: &Parameters,
        steering: Option<&Steering>,
    ) {
        let Some(node) = &mut self.child else { return };
        let mean = node.estimate_again(self.value, visits, parameters, steering);
        self.value = self.income.added_to(mean, node.outlasted.result());
        self.bytes = node.bytes();
        let visited = &node.edges[index];
        let Bounds { lower, upper } = visited.bounds;
        if visited.is_closed || lower.0 > node.outlasted || upper.0 < Exact::FIRST {
            self.conclude(steering);
        }
    }

    /// Takes in the proofs of its child's edges.
    #[inline(never)]
    pub(super) fn conclude(&mut self, steering: Option<&Steering>) {
        let Some(node) = &mut self.child else { return };
        let bounds = self.bounds.and(node.bounds([true; 4]));
        // The root has a move to choose even if it is solved.
        if (bounds.solved().is_none() || steering.is_some()) && node.is_exhausted() {
            (self.value, self.is_closed) = (node.settle(self.value, steering), true);
        }
        let is_dead = node.is_dead;
        self.prove(bounds, is_dead);
    }

    /// Adds to its bounds. If that solves it, the rivals that are not dead share what we gain or lose.
    pub fn prove(&mut self, bounds: Bounds, is_dead: [bool; 4]) {
        self.bounds = self.bounds.and(bounds);
        if let Some(exact) = self.bounds.solved() {
            let rivals = is_dead[1..].iter().filter(|&&is_dead| !is_dead).count() as f32;
            let share = (self.value[0] - exact.result()) / rivals.max(1.0);
            for seat in (1..4).filter(|&seat| !is_dead[seat]) {
                self.value[seat] = (self.value[seat] + share).clamp(0.0, 1.0);
            }
            (self.value[0], self.is_closed) = (exact.result(), true);
        }
    }
}

impl Node {
    /// If we keep to the moves that are `allowed`.
    pub fn bounds(&self, allowed: [bool; 4]) -> Bounds {
        let floor = Bounds::at_least(self.outlasted);
        floor.and(Bounds {
            lower: self.safest_move(allowed).map_or(floor.lower, |(lower, _)| lower),
            upper: self.refutation(allowed).map_or(floor.upper, |(upper, ..)| upper),
        })
    }

    /// The edge that a proof of a win, or else of a loss, goes by against the longest defence.
    pub fn proving_edge(&self, allowed: [bool; 4], is_won: bool) -> Option<&Edge> {
        if is_won {
            let (_, way) = self.safest_move(allowed).filter(|it| it.0.0 == Exact::FIRST)?;
            self.among(allowed)
                .filter(|edge| edge.joint.way(0) == way)
                .min_by_key(|it| it.bounds.lower)
        } else {
            let (_, seat, way) = self.refutation(allowed).filter(|it| it.0.0 < Exact::FIRST)?;
            self.among(allowed)
                .filter(|edge| edge.joint.way(seat) == way)
                .max_by_key(|it| it.bounds.upper)
        }
    }

    /// Our best move against the worst reply. A cell that is not yet known could hold anything.
    fn safest_move(&self, allowed: [bool; 4]) -> Option<(Lower, usize)> {
        let mut worst = [(0, Bounds::exactly(Exact::FIRST, 0).lower); 4];
        for edge in self.among(allowed) {
            let (known, least) = &mut worst[edge.joint.way(0)];
            (*known, *least) = (*known + 1, edge.bounds.a_turn_before(edge.sure).lower.min(*least));
        }
        let whole = worst.into_iter().zip(0..).filter(|&((known, _), _)| known == self.replies());
        whole.map(|((_, lower), way)| (lower, way)).max()
    }

    /// The seat and the move that leave us least against our best. Rivals do not gang up, so the
    /// others are taken to do what is best for us.
    fn refutation(&self, allowed: [bool; 4]) -> Option<(Upper, usize, usize)> {
        let mut best = [[(0, Upper(Exact::LAST, 0)); 4]; 4];
        for edge in self.among(allowed) {
            let upper = edge.bounds.a_turn_before(edge.sure).upper;
            for (seat, by_move) in best.iter_mut().enumerate().skip(1) {
                let (known, most) = &mut by_move[edge.joint.way(seat)];
                (*known, *most) = (*known + 1, upper.max(*most));
            }
        }
        let rows = (0..4).filter(|&way| allowed[way] && self.prior.0[way][0] > 0.0).count();
        let columns = (1..4).flat_map(|seat| (0..4).map(move |way| (seat, way)));
        let whole = columns.filter(|&(seat, way)| {
            best[seat][way].0 * usize::from(self.widths[seat]) == rows * self.replies()
        });
        whole.map(|(seat, way)| (best[seat][way].1, seat, way)).min()
    }

    fn among(&self, allowed: [bool; 4]) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| allowed[edge.joint.way(0)])
    }
}

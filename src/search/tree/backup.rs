//! Taking a node's news up to its edge: its value, and its bounds from those of its children.

use super::node::Edge;
use super::root_bias::RootBias;
use crate::search::parameters::Parameters;
use crate::search::proofs::{Bounds, Exact};

impl Edge {
    /// Takes in so many `visits` to the edge of its child at `index`.
    #[inline(always)]
    pub(super) fn back_up(
        &mut self,
        index: usize,
        visits: u32,
        parameters: &Parameters,
        bias: Option<&RootBias>,
    ) {
        let Some(node) = &mut self.child else { return };
        let mean = node.estimate_again(self.value, visits, parameters, bias);
        self.value = self.bonus.added_to(mean, node.outlasted.result());
        self.bytes = node.bytes();
        let visited = &node.edges[index];
        let Bounds { lower, upper } = visited.bounds;
        if visited.is_closed || lower.0 > node.outlasted || upper.0 < Exact::FIRST {
            self.conclude(bias);
        }
    }

    /// Takes in the proofs of its child's edges.
    #[inline(never)]
    pub(super) fn conclude(&mut self, bias: Option<&RootBias>) {
        let Some(node) = &mut self.child else { return };
        let bounds = self.bounds.and(node.matrix(None).bounds());
        // The root has a move to choose even if it is solved.
        if (bounds.solved().is_none() || bias.is_some()) && node.is_exhausted() {
            (self.value, self.is_closed) = (node.settle(self.value, bias), true);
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

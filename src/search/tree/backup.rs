//! Taking a node's news up to its edge: its value, and its bounds from those of its children.

use super::by_move::four;
use super::context::Context;
use super::node::Edge;
use crate::eval::Payoff;
use crate::search::proofs::{Bounds, Exact};

impl Edge {
    /// Takes in so many `visits` to the edge of its child at `index`.
    #[inline(always)]
    pub(super) fn back_up(&mut self, index: usize, visits: u32, context: Context) {
        let Some(node) = &mut self.child else { return };
        let mean = node.estimate_again(self.value, visits, context);
        if self.bounds.solved().is_none() {
            self.value = self.bonus.added_to(mean, node.outlasted.result());
        }
        self.bytes = node.bytes();
        let visited = &node.edges[index];
        let Bounds { lower, upper } = visited.bounds;
        if visited.is_closed || lower.0 > node.outlasted || upper.0 < Exact::FIRST {
            self.conclude(context);
        }
    }

    /// Takes in the proofs of its child's edges.
    #[inline(never)]
    pub(super) fn conclude(&mut self, context: Context) {
        let Some(node) = &self.child else { return };
        let bounds = node.matrix(None).bounds();
        self.prove(bounds, node.is_dead, context.payoff);
        let is_open = self.bounds.solved().is_none();
        // The root has a move to choose even if it is solved.
        if let Some(node) = self.child.as_mut().filter(|_| is_open || context.bias.is_some())
            && node.is_exhausted()
        {
            let value = node.settle(self.value, context);
            (self.value, self.is_closed) = (if is_open { value } else { self.value }, true);
        }
    }

    /// Adds to the bounds of a game that goes on. If that solves it, each rival gets its own result.
    pub(super) fn prove(&mut self, bounds: Bounds, is_dead: [bool; 4], payoff: Payoff) {
        let was_open = self.bounds.solved().is_none();
        self.bounds = self.bounds.and(bounds);
        let Some(ours) = self.bounds.solved().filter(|_| was_open) else { return };
        let rivals = (1..4).filter(|&seat| !is_dead[seat]);
        let count = rivals.clone().count();
        let mean = match ours {
            Exact::FIRST => payoff.dead(2, 1, 0.5),
            _ if ours == Exact::of(payoff.alive(count + 1, 0.0)) => payoff.level(count),
            _ => payoff.dead(2, 0, 0.5),
        };
        // Those that play on keep their order, and gain in proportion to what they still lack.
        let lack = |seat: usize| (1.0 - self.value[seat]).max(f32::EPSILON);
        let scale = (1.0 - mean) * count as f32 / rivals.map(lack).sum::<f32>();
        self.value =
            four(|seat| if is_dead[seat] { self.value[seat] } else { 1.0 - lack(seat) * scale });
        (self.value[0], self.is_closed) = (ours.result(), true);
    }
}

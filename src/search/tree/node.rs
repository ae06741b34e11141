//! One position of the tree: a matrix game of which only some cells are known.

use smallvec::SmallVec;

use super::by_move::{ByMove, BySeat};
use super::food_bonus::FoodBonus;
use super::temper::Temper;
use crate::board::Direction;
use crate::search::moves::Joint;
use crate::search::proofs::{Bounds, Exact, Matrix, Validity};

/// A joint move, and what is known of the position that it leads to.
pub(in crate::search) struct Edge {
    /// Each seat's expected result.
    pub value: BySeat,
    /// The network's policy there, by seat and move, for when it gets a node.
    pub(super) logits: [[i8; 4]; 4],
    /// What the next turn earns, on top of its children's values.
    pub(super) bonus: FoodBonus,
    pub child: Option<Box<Node>>,
    /// The simulations that ended on it or went through it. With none, it is not yet evaluated.
    pub visits: u32,
    /// Those of all the nodes below it.
    pub(super) bytes: u32,
    pub joint: Joint,
    pub bounds: Bounds,
    pub(super) validity: Validity,
    /// It is solved, or nothing below it is left to search. It gets no more visits.
    pub is_closed: bool,
    /// A thread has taken its child away to grow it.
    pub(super) is_lent: bool,
}

impl Edge {
    #[inline(always)]
    pub(super) fn new(joint: Joint, value: BySeat) -> Self {
        Self {
            value,
            logits: [[0; 4]; 4],
            bonus: FoodBonus::NONE,
            child: None,
            visits: 0,
            bytes: 0,
            joint,
            bounds: Bounds::NONE,
            validity: Validity::BOTH,
            is_closed: false,
            is_lent: false,
        }
    }

    /// The simulations to send down it at a time. One more visit changes little where there are many,
    /// so a batch spares most of the walks from the root.
    #[inline(always)]
    pub(super) fn batch(&self) -> u32 {
        1 + self.visits / 4
    }

    /// A copy that takes the child with it.
    pub(super) fn take(&mut self) -> Self {
        Self { child: self.child.take(), ..*self }
    }
}

pub(in crate::search) struct Node {
    pub(super) key: Key,
    /// What the evaluation alone made of it.
    pub estimate: BySeat,
    /// 0 for a move that is not open. A dead seat has one move.
    pub(super) prior: ByMove,
    /// How likely each seat is to make each move.
    pub strategy: ByMove,
    pub(super) temper: Temper,
    /// Most nodes never get more than two.
    pub edges: SmallVec<[Edge; 2]>,
    pub(super) visits: u32,
    /// Our result if we were the next to die.
    pub outlasted: Exact,
    /// The number of moves of each seat.
    pub(super) widths: [u8; 4],
    /// 4 on the turn before a royale shrinks, else 1.
    pub sides: u8,
    pub is_dead: [bool; 4],
    /// The last pruning that has been all through it.
    pub(super) pruning: u8,
}

/// Hashes of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key {
    pub snakes: u64,
    pub food: u64,
}

impl Node {
    /// Those of a new node, with the allocator's header.
    pub(super) const LEAST_BYTES: usize = size_of::<Self>() + 2 * size_of::<usize>();

    /// The joint moves that there are.
    #[inline(always)]
    pub(super) fn cells(&self) -> usize {
        usize::from(self.widths[0]) * self.replies()
    }

    /// The cells that each of our moves has.
    #[inline(always)]
    pub(super) fn replies(&self) -> usize {
        self.widths[1..].iter().map(|&width| usize::from(width)).product::<usize>()
            * usize::from(self.sides)
    }

    /// Whether nothing below it is left to search.
    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        self.edges.len() == self.cells() && self.edges.iter().all(|edge| edge.is_closed)
    }

    /// Its own, and those of all the nodes below it.
    #[inline(always)]
    pub(super) fn bytes(&self) -> u32 {
        let spilled = if self.edges.spilled() { self.edges.capacity() } else { 0 };
        let own = (Self::LEAST_BYTES + spilled * size_of::<Edge>()) as u32;
        self.edges.iter().fold(own, |bytes, edge| bytes.saturating_add(edge.bytes))
    }

    /// What is proven of it, if we keep to the `only` move or else have them all.
    pub fn matrix(
        &self,
        only: Option<Direction>,
    ) -> Matrix<impl Iterator<Item = (Joint, Bounds)> + Clone> {
        let is_allowed = move |edge: &&Edge| only.is_none_or(|way| edge.joint.direction(0) == way);
        let cell = |edge: &Edge| (edge.joint, edge.bounds.a_turn_before(edge.validity));
        let mut widths = self.widths;
        widths[0] = only.map_or(widths[0], |_| 1);
        let cells = self.edges.iter().filter(is_allowed).map(cell);
        Matrix { cells, widths, replies: self.replies(), outlasted: self.outlasted }
    }

    pub fn edge(&self, joint: Joint) -> Option<&Edge> {
        self.edges.iter().find(|edge| edge.joint == joint)
    }

    /// Whether no seat after the first two has a choice, which halves the work of a duel.
    #[inline(always)]
    pub(super) fn is_of_two(&self) -> bool {
        self.is_dead[2] && self.is_dead[3]
    }
}

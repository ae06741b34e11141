//! One position of the tree: a matrix game of which only some cells are known.

use smallvec::SmallVec;

use super::income::Income;
use crate::board::Direction;
use crate::search::bounds::{Bounds, Exact, Sure};

pub(super) type BySeat = [f32; 4];

/// As `array::from_fn`, which is not always inlined, and then not vectorised.
#[inline(always)]
pub(super) fn four<T>(each: impl Fn(usize) -> T) -> [T; 4] {
    [each(0), each(1), each(2), each(3)]
}

/// A number for each move of each seat. It is by [`Direction::index`] first, so that one instruction
/// serves the four seats.
#[derive(Clone, Copy)]
pub(in crate::search) struct ByMove(pub [BySeat; 4]);

impl ByMove {
    #[inline(always)]
    pub fn each(number: impl Fn(usize, usize) -> f32) -> Self {
        Self(four(
            #[inline(always)]
            |way| four(|seat| number(way, seat)),
        ))
    }

    #[inline(always)]
    pub fn largest(&self) -> BySeat {
        let ([a, b, c, d], larger) = (&self.0, |a: f32, b: f32| if a > b { a } else { b });
        four(|seat| larger(larger(a[seat], b[seat]), larger(c[seat], d[seat])))
    }

    #[inline(always)]
    fn sums(&self) -> BySeat {
        let [a, b, c, d] = &self.0;
        four(|seat| (a[seat] + b[seat]) + (c[seat] + d[seat]))
    }

    /// Each seat's numbers as shares of their sum.
    #[inline(always)]
    pub fn normalised(self) -> Self {
        let sums = self.sums();
        let shares = four(|seat| 1.0 / sums[seat]);
        Self::each(|way, seat| self.0[way][seat] * shares[seat])
    }

    /// The product of the four seats' numbers for their moves in `joint`.
    #[inline(always)]
    pub fn product(&self, joint: Joint) -> f32 {
        let of = |seat: usize| self.0[joint.way(seat)][seat];
        (of(0) * of(1)) * (of(2) * of(3))
    }
}

/// Two bits for each seat's move, and two for the side that a royale loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::search) struct Joint(pub(super) u16);

impl Joint {
    pub(super) const COUNT: usize = 1 << 10;

    #[inline(always)]
    pub(super) fn new([a, b, c, d]: [usize; 4], side: usize) -> Self {
        Self((a | b << 2 | c << 4 | d << 6 | side << 8) as u16)
    }

    #[inline(always)]
    pub fn way(self, seat: usize) -> usize {
        usize::from(self.0 >> (2 * seat)) & 3
    }

    #[inline(always)]
    pub fn direction(self, seat: usize) -> Direction {
        Direction::ALL[self.way(seat)]
    }

    pub(super) fn side(self) -> usize {
        self.way(4)
    }
}

/// A joint move, and what is known of the position that it leads to.
pub(in crate::search) struct Edge {
    /// Each seat's expected result.
    pub value: BySeat,
    /// The network's policy there, by seat and move, for when it gets a node.
    pub(super) logits: [[i8; 4]; 4],
    /// What the next turn earns, on top of its children's values.
    pub(super) income: Income,
    pub child: Option<Box<Node>>,
    /// The simulations that ended on it or went through it. With none, it is not yet evaluated.
    pub visits: u32,
    /// Those of all the nodes below it.
    pub(super) bytes: u32,
    pub joint: Joint,
    pub bounds: Bounds,
    pub(super) sure: Sure,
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
            income: Income::NONE,
            child: None,
            visits: 0,
            bytes: 0,
            joint,
            bounds: Bounds::NONE,
            sure: Sure::BOTH,
            is_closed: false,
            is_lent: false,
        }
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
    /// Most nodes never get more than two.
    pub edges: SmallVec<[Edge; 2]>,
    pub(super) visits: u32,
    /// Our result if we were the next to die.
    pub(super) outlasted: Exact,
    /// The number of moves of each seat.
    pub(super) widths: [u8; 4],
    /// 4 on the turn before a royale shrinks, else 1.
    pub(super) sides: u8,
    pub(super) is_dead: [bool; 4],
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

    pub(super) fn edge(&mut self, joint: Joint) -> Option<&mut Edge> {
        self.edges.iter_mut().find(|edge| edge.joint == joint)
    }

    /// Whether no seat after the first two has a choice, which halves the work of a duel.
    #[inline(always)]
    pub(super) fn is_of_two(&self) -> bool {
        self.is_dead[2] && self.is_dead[3]
    }
}

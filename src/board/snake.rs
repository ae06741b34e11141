//! One snake: its body, its health and how it died.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ANY_SIZE, Cell, CellSet, FULL_HEALTH, Grid, MAX_LENGTH, MAX_UNDO};

/// Why a snake died.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// A hazard took its last health.
    Hazard,
    /// It starved.
    OutOfHealth,
    /// It left the board.
    WallCollision,
    /// It ran into itself.
    SnakeSelfCollision,
    /// It ran into another snake's body.
    SnakeCollision,
    /// It met the head of a snake at least as long.
    HeadCollision,
}

impl Cause {
    /// The official engine's name for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hazard => "hazard",
            Self::OutOfHealth => "out-of-health",
            Self::WallCollision => "wall-collision",
            Self::SnakeSelfCollision => "snake-self-collision",
            Self::SnakeCollision => "snake-collision",
            Self::HeadCollision => "head-collision",
        }
    }
}

/// How a snake died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Death {
    /// What killed it.
    pub cause: Cause,
    /// The seat of the snake that it ran into.
    pub by: Option<u8>,
}

/// A snake, living or dead.
///
/// The body is a ring of the cells that the head has visited. A move writes one entry and erases
/// none, so restoring the small state beside the ring takes the move back.
#[derive(Clone)]
pub struct Snake<const WORDS: usize = ANY_SIZE> {
    state: SnakeState<WORDS>,
    ring: Box<[Cell]>,
    name: Option<Arc<str>>,
}

#[derive(Clone, Copy)]
pub(super) struct SnakeState<const WORDS: usize> {
    /// The cells behind the head.
    trunk: CellSet<WORDS>,
    /// A hash of the links between segments, which tells apart two bodies on the same cells.
    shape: u64,
    head: Cell,
    /// Where the head is in the ring.
    head_slot: u16,
    /// Segments on cells of their own. The rest of the length is stacked on the tail.
    span: u16,
    length: u16,
    health: i32,
    death: Option<Death>,
}

impl<const WORDS: usize> Snake<WORDS> {
    /// A snake on `body`, head first, which may not be empty. Repeated segments, and any by which
    /// `length` exceeds the body, are stacked on the tail.
    pub(crate) fn new(grid: &Grid, body: &[Cell], length: usize, health: i32) -> Self {
        let mut cells = body.to_vec();
        cells.dedup();
        cells.truncate(grid.area());
        let mut ring = vec![cells[0]; (grid.area() + MAX_UNDO).next_power_of_two()];
        ring.iter_mut().zip(cells.iter().rev()).for_each(|(slot, &cell)| *slot = cell);
        let state = SnakeState {
            trunk: cells[1..].iter().copied().collect(),
            shape: cells.windows(2).fold(0, |shape, pair| shape ^ link(pair[1], pair[0])),
            head: cells[0],
            head_slot: cells.len() as u16 - 1,
            span: cells.len() as u16,
            length: length.max(body.len()).min(MAX_LENGTH) as u16,
            health: health.clamp(1, FULL_HEALTH),
            death: None,
        };
        Self { state, ring: ring.into(), name: None }
    }

    /// What the engine calls it. A snake of a text board or a [`Simulation`](crate::rules::Simulation)
    /// has no name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub(crate) fn set_name(&mut self, name: &str) {
        self.name = (!name.is_empty()).then(|| name.into());
    }

    /// The cell of the head.
    #[inline(always)]
    pub fn head(&self) -> Cell {
        self.state.head
    }

    /// The cell of the last segment.
    #[inline(always)]
    pub fn tail(&self) -> Cell {
        self.segment(self.span() - 1)
    }

    /// The number of segments, stacked ones included.
    #[inline(always)]
    pub fn length(&self) -> usize {
        self.state.length.into()
    }

    /// 1 to 100 while it lives.
    #[inline(always)]
    pub fn health(&self) -> i32 {
        self.state.health
    }

    /// Whether it is still in the game.
    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        self.state.death.is_none()
    }

    /// How it died, if it has.
    #[inline(always)]
    pub fn death(&self) -> Option<Death> {
        self.state.death
    }

    /// The segments from head to tail, as the API lists them: a stacked tail repeats.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator {
        (0..self.length()).map(|index| self.segment(index.min(self.span() - 1)))
    }

    /// The cells that it covers.
    #[inline(always)]
    pub fn cells(&self) -> CellSet<WORDS> {
        let mut cells = self.state.trunk;
        cells.insert(self.head());
        cells
    }

    /// For how many more moves the tail stays where it is.
    #[inline(always)]
    pub fn stacked(&self) -> usize {
        self.length() - self.span()
    }

    /// The number of segments on cells of their own.
    #[inline(always)]
    pub(crate) fn span(&self) -> usize {
        self.state.span.into()
    }

    /// The cell `index` behind the head, for an `index` below the span.
    #[inline(always)]
    pub(crate) fn segment(&self, index: usize) -> Cell {
        self.ring[usize::from(self.state.head_slot).wrapping_sub(index) & (self.ring.len() - 1)]
    }

    /// The cells behind the head.
    #[inline(always)]
    pub(crate) fn trunk(&self) -> &CellSet<WORDS> {
        &self.state.trunk
    }

    /// A hash of the body, length and health.
    #[inline(always)]
    pub(crate) fn fingerprint(&self) -> u64 {
        let SnakeState { shape, head, length, health, .. } = self.state;
        shape ^ ((head.index() as u64) << 32 | u64::from(length) << 8 | health as u64)
    }

    /// Puts the head on `to` and drops the last segment.
    #[inline(always)]
    pub(crate) fn advance(&mut self, to: Cell) {
        let SnakeState { mut trunk, mut shape, head, head_slot, span, length, .. } = self.state;
        trunk.insert(head);
        shape ^= link(head, to);
        let (mask, head_slot) = (self.ring.len() - 1, head_slot.wrapping_add(1));
        self.ring[usize::from(head_slot) & mask] = to;
        if span < length {
            self.state.span += 1;
        } else {
            let behind = |index: u16| self.ring[usize::from(head_slot.wrapping_sub(index)) & mask];
            trunk.remove(behind(span));
            shape ^= link(behind(span), behind(span - 1));
        }
        let state = &mut self.state;
        (state.trunk, state.shape, state.head, state.head_slot) = (trunk, shape, to, head_slot);
    }

    /// Stacks one more segment on the tail.
    #[inline(always)]
    pub(crate) fn grow(&mut self) {
        self.state.length = self.state.length.saturating_add(1);
    }

    #[inline(always)]
    pub(crate) fn set_health(&mut self, health: i32) {
        self.state.health = health;
    }

    #[inline(always)]
    pub(crate) fn kill(&mut self, cause: Cause, by: Option<usize>) {
        self.state.death = Some(Death { cause, by: by.map(|seat| seat as u8) });
    }

    #[inline(always)]
    pub(super) fn state(&self) -> SnakeState<WORDS> {
        self.state
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, state: &SnakeState<WORDS>) {
        self.state = *state;
    }

    pub(super) fn resized<const OTHER: usize>(&self) -> Snake<OTHER> {
        let SnakeState { trunk, shape, head, head_slot, span, length, health, death } = self.state;
        let trunk = trunk.resized();
        let state = SnakeState { trunk, shape, head, head_slot, span, length, health, death };
        Snake { state, ring: self.ring.clone(), name: self.name.clone() }
    }
}

#[inline(always)]
fn link(from: Cell, to: Cell) -> u64 {
    let pair = (from.index() as u64) << 16 | (to.index() as u64 + 1);
    let mixed = pair.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

impl<const WORDS: usize> PartialEq for Snake<WORDS> {
    fn eq(&self, other: &Self) -> bool {
        (self.health(), self.death()) == (other.health(), other.death())
            && self.body().eq(other.body())
    }
}

impl<const WORDS: usize> fmt::Debug for Snake<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snake")
            .field("body", &self.body().map(Cell::index).collect::<Vec<_>>())
            .field("health", &self.health())
            .field("death", &self.death())
            .finish()
    }
}

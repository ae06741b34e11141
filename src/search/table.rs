//! What the search knows of positions that it has seen: the transposition table of its proofs, and
//! the trees of its simulations.

use super::mcts::KeptTrees;
use super::score::{PROVEN, Score};
use crate::board::Direction;

/// A table of fixed size. It may be kept from turn to turn and shared by games, since a key covers
/// everything that a value depends on.
#[derive(Clone)]
pub(crate) struct Table {
    /// The first slot of a pair keeps this search's deepest entry, and the second the latest.
    pairs: Vec<[Slot; 2]>,
    search: u8,
    trees: KeptTrees,
    /// Games are waiting for threads. Their connections need memory, and their searches are short.
    pub is_crowded: bool,
}

/// An entry, packed.
#[derive(Clone, Copy, Default)]
struct Slot {
    check: u32,
    score: i16,
    depth: i16,
    bound: Bound,
    search: u8,
    hints: Hints,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Unused,
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub score: Score,
    pub depth: i32,
    pub bound: Bound,
    pub hints: Hints,
}

/// What to try first.
#[derive(Clone, Copy, Default)]
pub(super) struct Hints {
    pub best: Option<Direction>,
    /// For each of our moves, the strongest reply.
    pub replies: [Reply; 4],
}

/// The moves of the three nearest rivals, two bits each, or nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reply(u8);

impl Reply {
    #[inline(always)]
    pub fn of(moves: &[Direction]) -> Self {
        let bits = |seat: usize| (moves[seat].index() as u8) << (2 * seat);
        Self(1 | bits(1) | bits(2) | bits(3))
    }

    #[inline(always)]
    pub fn is_known(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub fn direction(self, seat: usize) -> Option<Direction> {
        self.is_known().then(|| Direction::ALL[usize::from(self.0 >> (2 * seat)) & 3])
    }
}

impl Table {
    /// Enough for a search of half a second.
    pub const DEFAULT_BYTES: usize = 12 << 20;
    /// A tree takes this many times as much as the transposition table.
    const TREE_SHARE: usize = 11;
    const CROWDED_DIVISOR: usize = 4;
    /// A tree has the memory of up to this many threads, since other games may come and need theirs.
    const MOST_THREADS_ADDED: usize = 4;

    pub fn new(bytes: usize) -> Self {
        let pairs = (bytes / (Self::TREE_SHARE + 1) / size_of::<[Slot; 2]>()).max(1);
        let pairs = vec![Default::default(); 1 << pairs.ilog2()];
        Self { pairs, search: 0, trees: KeptTrees::new(bytes), is_crowded: false }
    }

    /// A table no larger than a search of `nodes` can fill.
    pub fn for_nodes(nodes: u64) -> Self {
        Self::new(nodes.max(256).saturating_mul(256).min(Self::DEFAULT_BYTES as u64) as usize)
    }

    /// A table of `bytes` for each of so many `threads`. They share their trees.
    pub fn for_threads(bytes: usize, threads: usize) -> Self {
        Self { trees: KeptTrees::new(bytes * threads), ..Self::new(bytes) }
    }

    /// An empty one of the same size.
    pub(super) fn blank(&self) -> Self {
        Self::new(size_of_val(&self.pairs[..]) * (Self::TREE_SHARE + 1))
    }

    /// The trees that are kept, and the most bytes that one may grow to on so many `threads`.
    pub(super) fn trees(&self, threads: usize) -> (KeptTrees, usize) {
        let divisor = if self.is_crowded { Self::CROWDED_DIVISOR } else { 1 };
        let shares = Self::TREE_SHARE * threads.min(Self::MOST_THREADS_ADDED);
        (self.trees.divided(divisor), size_of_val(&self.pairs[..]) * shares / divisor)
    }

    pub(super) fn begin_search(&mut self) {
        self.search = self.search.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let pair = &self.pairs[key as usize & (self.pairs.len() - 1)];
        let holds = |slot: &&Slot| slot.check == (key >> 32) as u32 && slot.bound != Bound::Unused;
        let &Slot { score, depth, bound, hints, .. } = pair.iter().find(holds)?;
        Some(Entry {
            score: moved(score.into(), -(ply as Score)),
            depth: depth.into(),
            bound,
            hints,
        })
    }

    #[inline(always)]
    pub(super) fn store(&mut self, key: u64, ply: usize, entry: Entry) {
        let (index, check) = (key as usize & (self.pairs.len() - 1), (key >> 32) as u32);
        let Entry { score, depth, bound, hints } = entry;
        let (score, depth) = (moved(score, ply as Score) as i16, depth as i16);
        let first = &self.pairs[index][0];
        let keep_first = first.check != check && first.search == self.search && first.depth > depth;
        self.pairs[index][usize::from(keep_first)] =
            Slot { check, score, depth, bound, search: self.search, hints };
    }
}

/// A proof counts its turns from the root in the tree, but from its own position in the table.
#[inline(always)]
fn moved(score: Score, plies: Score) -> Score {
    if score.abs() >= PROVEN { score + plies * score.signum() } else { score }
}

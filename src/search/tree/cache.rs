//! The memory of the searches: the trees that are growing, and those that are kept for the next turn.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::free_list::FreeList;
use super::node::{Edge, Key};

/// A tree is of use for this many turns, since a forced move is played with no search.
const MOST_TURNS_LATER: u32 = 12;
/// Enough for the seats of a few games. With more at once, a tree is too small to be worth the search for it.
const MOST_TREES: usize = 32;
/// The trees leave one part in so many of their memory to the free list and the allocator's holes. A
/// duel's tree is mostly nodes and a crowd's mostly edges, and neither takes over all that the other left.
const SLACK_DIVISOR: usize = 4;

/// Clones share the memory and the trees, so a game finds its tree on any thread.
#[derive(Clone)]
pub(crate) struct TreeCache(Arc<Shared>);

struct Shared {
    /// For all the trees together.
    most_bytes: usize,
    /// The oldest first.
    kept: Mutex<VecDeque<Kept>>,
    /// Their sum, which a search reads without the lock.
    kept_bytes: AtomicUsize,
    searches: AtomicUsize,
    free: FreeList,
}

/// A search that has ended.
struct Kept {
    root: Edge,
    turn: u32,
    /// A hash of all that the values depend on.
    salt: u64,
}

/// One search's claim on a cache.
pub(super) struct Growing<'a> {
    shared: &'a Shared,
    salt: u64,
    turn: u32,
}

impl TreeCache {
    /// It holds a search of the arena's whole clock, and fits a host with 256 MB.
    pub const DEFAULT_BYTES: usize = 64 << 20;

    /// One that takes about `hash_bytes` of the process's memory when it is full.
    pub fn within(hash_bytes: usize) -> Self {
        Self::for_nodes_within(u64::MAX, hash_bytes)
    }

    /// Its trees hold up to `most_bytes`.
    pub(in crate::search) fn new(most_bytes: usize) -> Self {
        let (kept, kept_bytes, searches, free) = Default::default();
        Self(Arc::new(Shared { most_bytes, kept, kept_bytes, searches, free }))
    }

    /// A cache no larger than searches of `nodes` have use for.
    pub fn for_nodes(nodes: u64) -> Self {
        Self::for_nodes_within(nodes, Self::DEFAULT_BYTES)
    }

    pub fn for_nodes_within(nodes: u64, hash_bytes: usize) -> Self {
        let most_bytes = hash_bytes - hash_bytes / SLACK_DIVISOR;
        Self::new(nodes.max(256).saturating_mul(512).min(most_bytes as u64) as usize)
    }

    /// An empty one of the same size.
    pub fn blank(&self) -> Self {
        Self::new(self.0.most_bytes)
    }

    pub(super) fn free_list(&self) -> FreeList {
        self.0.free.clone()
    }

    pub(super) fn begin(&self, salt: u64, turn: u32) -> Growing<'_> {
        self.0.searches.fetch_add(1, Relaxed);
        Growing { shared: &self.0, salt, turn }
    }

    #[cfg(test)]
    pub(in crate::search) fn kept_bytes(&self) -> usize {
        self.0.kept_bytes.load(Relaxed)
    }
}

impl Growing<'_> {
    /// Takes out what an earlier turn's search knows of the position with `key`. The rest of that tree
    /// is of no more use, and neither is one that new food has outdated.
    pub fn resume(&self, key: Key, is_same_turn: bool) -> Option<Edge> {
        let ages = if is_same_turn { 0..=0 } else { 1..=MOST_TURNS_LATER };
        let mut kept = self.shared.kept();
        let mut alike = kept.iter_mut().enumerate().rev().filter(|(_, it)| it.salt == self.salt);
        let (index, mut part) = alike.find_map(|(index, it)| {
            let turns = self.turn.checked_sub(it.turn).filter(|it| ages.contains(it))?;
            Some((index, it.root.take_below(turns, key.snakes)?))
        })?;
        self.shared.discard(kept.remove(index)?);
        if part.child.as_ref()?.key == key {
            return Some(part);
        }
        self.shared.free.give(part.child.take());
        None
    }

    /// The most that this search's tree may take. Kept trees make way for the `bytes` that it has.
    #[inline(always)]
    pub fn room(&self, bytes: u32) -> usize {
        let (shared, searches) = (self.shared, self.shared.searches.load(Relaxed));
        let left = shared.most_bytes.saturating_sub(searches * bytes as usize);
        if shared.kept_bytes.load(Relaxed) > left {
            shared.trim(&mut shared.kept(), left);
        }
        (shared.most_bytes / searches).min(u32::MAX as usize / 2)
    }

    pub fn keep(&self, root: Edge) {
        let mut kept = self.shared.kept();
        self.shared.kept_bytes.fetch_add(root.bytes as usize, Relaxed);
        kept.push_back(Kept { root, turn: self.turn, salt: self.salt });
        self.shared.trim(&mut kept, usize::MAX);
    }
}

impl Drop for Growing<'_> {
    fn drop(&mut self) {
        self.shared.searches.fetch_sub(1, Relaxed);
    }
}

impl Shared {
    fn kept(&self) -> MutexGuard<'_, VecDeque<Kept>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives up the oldest trees until the rest fit in `most_bytes`.
    fn trim(&self, kept: &mut VecDeque<Kept>, most_bytes: usize) {
        while (self.kept_bytes.load(Relaxed) > most_bytes || kept.len() > MOST_TREES)
            && let Some(oldest) = kept.pop_front()
        {
            self.discard(oldest);
        }
    }

    fn discard(&self, Kept { root, .. }: Kept) {
        self.kept_bytes.fetch_sub(root.bytes as usize, Relaxed);
        self.free.give(root.child);
    }
}

impl Edge {
    /// Takes the branch that starts so many `turns` down, where the hash of the snakes is `snakes`.
    fn take_below(&mut self, turns: u32, snakes: u64) -> Option<Self> {
        let node = self.child.as_mut()?;
        match turns {
            0 => (node.key.snakes == snakes).then(|| self.take()),
            _ => node.edges.iter_mut().find_map(|edge| edge.take_below(turns - 1, snakes)),
        }
    }
}

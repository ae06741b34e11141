//! The trees that are kept for the next turn.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::free_list::FreeList;
use super::tree::Tree;

/// A tree is of use for this many turns, since a forced move is played with no search.
const MOST_TURNS_LATER: u32 = 12;
/// Enough for the seats of a few games. With more at once, a tree is too small to be worth the search for it.
const MOST_TREES: usize = 32;

/// A search that has ended.
pub(super) struct Kept {
    pub tree: Tree,
    /// That of the root.
    pub turn: u32,
    /// A hash of all that the values depend on.
    pub salt: u64,
}

impl Kept {
    /// The part of its tree that starts at the position with `key`, on a later `turn`.
    pub fn later(&self, turn: u32, key: u64) -> Option<Tree> {
        let turns = turn.checked_sub(self.turn).filter(|it| (1..=MOST_TURNS_LATER).contains(it))?;
        self.tree.find(turns, key)
    }

    fn bytes(&self) -> usize {
        self.tree.root().bytes
    }
}

/// The latest searches' trees. Clones share them, so a game finds its tree on any thread.
#[derive(Clone)]
pub(in crate::search) struct KeptTrees {
    /// The oldest first.
    trees: Arc<Mutex<VecDeque<Kept>>>,
    /// For all of them together.
    most_bytes: usize,
    pub(super) free: FreeList,
}

impl KeptTrees {
    pub fn new(most_bytes: usize) -> Self {
        Self { trees: Arc::default(), most_bytes, free: FreeList::default() }
    }

    /// The same trees, for a search that leaves them only a part of their room.
    pub fn divided(&self, divisor: usize) -> Self {
        Self { most_bytes: self.most_bytes / divisor, ..self.clone() }
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Kept>> {
        self.trees.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes out what an earlier turn's search knows of the position with `key`.
    pub(super) fn take(&self, salt: u64, turn: u32, key: u64) -> Option<Tree> {
        let mut trees = self.lock();
        let mut alike = trees.iter().enumerate().rev().filter(|(_, kept)| kept.salt == salt);
        let (index, part) =
            alike.find_map(|(index, kept)| Some((index, kept.later(turn, key)?)))?;
        self.free.give(trees.remove(index).map(|rest| rest.tree));
        Some(part)
    }

    /// Gives up the oldest trees until there is room for so many `bytes` more.
    pub(super) fn make_room(&self, bytes: usize) {
        let mut trees = self.lock();
        let mut total = bytes + trees.iter().map(Kept::bytes).sum::<usize>();
        while (total > self.most_bytes || trees.len() >= MOST_TREES)
            && let Some(oldest) = trees.pop_front()
        {
            total -= oldest.bytes();
            self.free.give([oldest.tree]);
        }
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.lock().iter().map(Kept::bytes).sum()
    }

    pub(super) fn keep(&self, kept: Kept) {
        self.make_room(kept.bytes());
        self.lock().push_back(kept);
    }
}

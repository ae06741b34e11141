//! The nodes that no search needs any more, whose memory new ones take over.
//!
//! To free a large tree takes milliseconds, and threads that free each other's nodes queue for the
//! allocator's locks. This way a tree is given up at once, and taken apart as its nodes are needed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::node::Node;
use super::tree::Tree;

/// A thread takes so many at a time, so that it seldom needs the lock.
const NODES_PER_REFILL: usize = 32;

/// Clones share their nodes.
#[derive(Default)]
pub(super) struct FreeList {
    shared: Arc<Mutex<Vec<Tree>>>,
    /// Single nodes, for this thread alone.
    own: Vec<Tree>,
}

impl Clone for FreeList {
    fn clone(&self) -> Self {
        Self { shared: self.shared.clone(), own: Vec::new() }
    }
}

impl FreeList {
    pub fn lock(&self) -> MutexGuard<'_, Vec<Tree>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Any part of them that is still held elsewhere is left alone.
    pub fn give(&self, trees: impl IntoIterator<Item = Tree>) {
        self.lock().extend(trees);
    }

    #[inline(always)]
    pub fn tree_of(&mut self, root: Node) -> Tree {
        if self.own.is_empty() {
            self.refill();
        }
        let Some(tree) = self.own.pop() else { return Tree::new(root) };
        *tree.root() = root;
        tree
    }

    fn refill(&mut self) {
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let left = shared.len().saturating_sub(NODES_PER_REFILL);
        self.own.extend(shared.drain(left..));
        drop(shared);
        let mut children = Vec::new();
        self.own.retain_mut(|tree| {
            let Some(root) = tree.unshared_root() else { return false };
            children.extend(root.edges.iter_mut().filter_map(|edge| edge.child.take()));
            true
        });
        if !children.is_empty() {
            self.give(children);
        }
    }
}

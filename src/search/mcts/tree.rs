//! The nodes of a search, which any number of threads may grow at once.
//!
//! Each node has a lock. A thread that holds one takes only those of nodes below it, so none can
//! deadlock.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::node::Node;

/// A node with all that is below it. A clone is the same tree.
#[derive(Clone)]
pub(super) struct Tree(Arc<Mutex<Node>>);

impl Tree {
    /// Those of a new node, with its counts of references and the allocator's header.
    pub const LEAST_BYTES: usize = size_of::<Mutex<Node>>() + 4 * size_of::<usize>();

    #[inline(always)]
    pub fn new(root: Node) -> Self {
        Self(Arc::new(Mutex::new(root)))
    }

    #[inline(always)]
    pub fn root(&self) -> MutexGuard<'_, Node> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The root, unless another holder or thread can reach it.
    pub fn unshared_root(&mut self) -> Option<&mut Node> {
        Arc::get_mut(&mut self.0)?.get_mut().ok()
    }

    /// The part that starts at the position with `key`, so many `turns` down.
    pub fn find(&self, turns: u32, key: u64) -> Option<Self> {
        let root = self.root();
        if turns == 0 {
            return (root.key == key).then(|| self.clone());
        }
        root.edges.iter().find_map(|edge| edge.child.as_ref()?.find(turns - 1, key))
    }
}

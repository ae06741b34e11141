//! The nodes of a search, which any number of threads may grow at once.
//!
//! Each node has a lock. A thread that holds one takes only those of nodes below it, so none can
//! deadlock.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::node::Node;

/// A tree that has grown too large loses the nodes with fewer visits than this, or more if need be.
const LEAST_KEPT_VISITS: u32 = 4;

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

    /// The part that starts at the position with `key`, so many `turns` down.
    pub fn find(&self, turns: u32, key: u64) -> Option<Self> {
        let root = self.root();
        if turns == 0 {
            return (root.key == key).then(|| self.clone());
        }
        root.edges.iter().find_map(|edge| edge.child.as_ref()?.find(turns - 1, key))
    }

    /// If it has outgrown `most_bytes`, halves it by its least visited nodes. Their edges keep
    /// their values.
    pub fn keep_within(&self, most_bytes: usize) {
        let (mut root, mut least_visits) = (self.root(), LEAST_KEPT_VISITS);
        if root.bytes > most_bytes {
            loop {
                prune(&mut root, least_visits);
                if root.bytes <= root.own_bytes().max(most_bytes / 2) || least_visits == u32::MAX {
                    break;
                }
                least_visits = least_visits.saturating_mul(2);
            }
        }
    }
}

fn prune(node: &mut Node, least_visits: u32) {
    let mut bytes = node.own_bytes();
    for edge in &mut node.edges {
        edge.child.take_if(|child| child.root().visits < least_visits);
        if let Some(mut child) = edge.child.as_ref().map(Tree::root) {
            prune(&mut child, least_visits);
            bytes += child.bytes;
        }
    }
    node.bytes = bytes;
}

//! The nodes that no search needs any more, whose memory new ones take over.
//!
//! To free a large tree takes milliseconds, and threads that free each other's nodes queue for the
//! allocator's locks. This way a tree is given up at once, and taken apart as its nodes are needed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::node::Node;

/// A thread takes so many at a time, so that it seldom needs the lock.
const NODES_PER_REFILL: usize = 32;

type Nodes = Vec<Box<Node>>;

/// Clones share their nodes.
#[derive(Default)]
pub(super) struct FreeList {
    shared: Arc<Mutex<Nodes>>,
    /// Single nodes, for this thread alone.
    own: Nodes,
    /// The nodes to allocate before the shared list is asked again, since it was empty.
    to_allocate: usize,
}

impl Clone for FreeList {
    fn clone(&self) -> Self {
        Self { shared: self.shared.clone(), own: Vec::new(), to_allocate: 0 }
    }
}

impl FreeList {
    pub fn lock(&self) -> MutexGuard<'_, Nodes> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn give(&self, trees: impl IntoIterator<Item = Box<Node>>) {
        self.lock().extend(trees);
    }

    #[inline(always)]
    pub fn boxed(&mut self, node: Node) -> Box<Node> {
        if self.own.is_empty() && self.to_allocate == 0 {
            self.refill();
        }
        let Some(mut old) = self.own.pop() else {
            self.to_allocate -= 1;
            return Box::new(node);
        };
        *old = node;
        old
    }

    fn refill(&mut self) {
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        while self.own.len() < NODES_PER_REFILL
            && let Some(mut node) = shared.pop()
        {
            shared.extend(node.edges.iter_mut().filter_map(|edge| edge.child.take()));
            self.own.push(node);
        }
        self.to_allocate = NODES_PER_REFILL - self.own.len();
    }
}

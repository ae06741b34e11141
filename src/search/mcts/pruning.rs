//! Halving a tree that has outgrown its memory, by its least visited nodes. Their edges keep their
//! values.
//!
//! To walk a full tree takes longer than a reply can wait. So it is done in short steps between the
//! simulations, and locks one node at a time.

use super::free_list::FreeList;
use super::tree::Tree;

/// An edge with fewer visits than this loses its node, or with more if need be.
const LEAST_KEPT_VISITS: u32 = 5;
pub(super) const NODES_PER_STEP: usize = 512;

/// One thread's walk, depth first.
#[derive(Default)]
pub(super) struct Pruning {
    least_visits: u32,
    /// From the root down. It is empty between walks.
    path: Vec<Open>,
    /// The children of those that are still to be walked, the deepest last.
    waiting: Vec<Tree>,
}

/// A node whose children are being walked.
struct Open {
    tree: Tree,
    children_waiting: usize,
    bytes_before: usize,
    bytes_kept: usize,
}

impl Pruning {
    /// Takes a step, if `tree` has more than `most_bytes` or a walk is under way.
    #[inline(always)]
    pub fn step(&mut self, tree: &Tree, most_bytes: usize, free: &FreeList) {
        if !self.path.is_empty() || tree.root().bytes > most_bytes {
            let mut cut = Vec::new();
            self.walk(tree, most_bytes / 2, &mut cut);
            free.give(cut);
        }
    }

    fn walk(&mut self, tree: &Tree, wanted_bytes: usize, cut: &mut Vec<Tree>) {
        if self.path.is_empty() {
            // About one node in so many visits has that many of its own.
            let wanted_nodes = (wanted_bytes / Tree::LEAST_BYTES).max(1) as u32;
            self.least_visits = LEAST_KEPT_VISITS.max(tree.root().visits / wanted_nodes);
            self.open(tree.clone(), cut);
        }
        for _ in 0..NODES_PER_STEP {
            while let Some(done) = self.path.pop_if(|open| open.children_waiting == 0) {
                let bytes = done.close();
                if let Some(parent) = self.path.last_mut() {
                    parent.bytes_kept += bytes;
                } else if bytes > wanted_bytes && self.least_visits <= u16::MAX.into() {
                    self.least_visits *= 2;
                    self.open(tree.clone(), cut);
                }
            }
            let (Some(parent), Some(child)) = (self.path.last_mut(), self.waiting.pop()) else {
                return;
            };
            parent.children_waiting -= 1;
            self.open(child, cut);
        }
    }

    fn open(&mut self, tree: Tree, cut: &mut Vec<Tree>) {
        let (mut node, waiting_before) = (tree.root(), self.waiting.len());
        for edge in &mut node.edges {
            cut.extend(edge.child.take_if(|_| u32::from(edge.visits) < self.least_visits));
            self.waiting.extend(edge.child.clone());
        }
        let (bytes_before, bytes_kept) = (node.bytes, node.own_bytes());
        drop(node);
        let children_waiting = self.waiting.len() - waiting_before;
        self.path.push(Open { tree, children_waiting, bytes_before, bytes_kept });
    }
}

impl Open {
    /// Returns the bytes that the walk has left of it. Simulations may have added more since it
    /// was opened, which its parent has counted too.
    fn close(self) -> usize {
        let mut node = self.tree.root();
        node.bytes = self.bytes_kept + node.bytes.saturating_sub(self.bytes_before);
        self.bytes_kept
    }
}

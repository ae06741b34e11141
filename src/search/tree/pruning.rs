//! Halving a tree that has outgrown its memory, by its least visited nodes. Their edges keep their
//! values and bounds.
//!
//! To walk a full tree takes longer than a reply can wait, so it is done in short steps between the
//! simulations.

use super::free_list::FreeList;
use super::node::{Edge, Node};

/// An edge with fewer visits than this loses its node, or with more if need be.
const LEAST_KEPT_VISITS: u32 = 4;
pub(super) const NODES_PER_STEP: usize = 512;

#[derive(Default)]
pub(super) struct Pruning {
    /// The pass that is under way.
    pass: Option<Pass>,
}

struct Pass {
    /// What it marks the nodes with that it has been all through.
    mark: u8,
    least_visits: u32,
}

impl Pruning {
    /// Takes a step, if `root` has more than `most_bytes` or a pass is under way.
    #[inline(always)]
    pub fn step(&mut self, root: &mut Edge, most_bytes: usize, free: &FreeList) {
        if self.pass.is_some() || root.bytes as usize > most_bytes {
            self.go_on(root, most_bytes / 2, free);
        }
    }

    #[cold]
    fn go_on(&mut self, root: &mut Edge, wanted_bytes: usize, free: &FreeList) {
        let Some(node) = &root.child else { return };
        let pass = self.pass.get_or_insert_with(|| {
            // About one node in so many visits has that many of its own.
            let wanted_nodes = (wanted_bytes / Node::LEAST_BYTES).max(1) as u32;
            let least_visits = LEAST_KEPT_VISITS.max(node.visits / wanted_nodes);
            Pass { mark: node.pruning % u8::MAX + 1, least_visits }
        });
        let mut cut = Vec::new();
        if pass.prune(root, &mut { NODES_PER_STEP }, &mut cut) {
            pass.mark = pass.mark % u8::MAX + 1;
            let more =
                pass.least_visits.checked_mul(2).filter(|_| root.bytes as usize > wanted_bytes);
            self.pass = more.map(|least_visits| Pass { least_visits, mark: pass.mark });
        }
        free.give(cut);
    }
}

impl Pass {
    /// Whether it got through all that is below `edge`, with so many nodes `left` to look at.
    #[expect(clippy::vec_box, reason = "new nodes take over the boxes")]
    fn prune(&self, edge: &mut Edge, left: &mut usize, cut: &mut Vec<Box<Node>>) -> bool {
        let Some(node) = edge.child.as_mut().filter(|node| node.pruning != self.mark) else {
            return true;
        };
        let is_through = *left > 0
            && node.edges.iter_mut().all(|edge| {
                if edge.visits < self.least_visits && edge.child.is_some() {
                    cut.extend(edge.child.take());
                    edge.bytes = 0;
                }
                self.prune(edge, left, cut)
            });
        if is_through {
            (node.pruning, *left) = (self.mark, left.saturating_sub(1));
        }
        edge.bytes = node.bytes();
        is_through
    }
}

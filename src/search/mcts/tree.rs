//! The nodes of a search, and the trees that are kept for the next turn.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::node::{Edge, Node};

/// A tree is of use for this many turns, since a forced move is played with no search.
const MOST_TURNS_LATER: u32 = 12;

#[derive(Default)]
pub(in crate::search) struct Tree {
    /// The root is the first.
    pub(super) nodes: Vec<Node>,
    /// Each node's are side by side.
    pub(super) edges: Vec<Edge>,
    /// That of the root.
    pub(super) turn: u32,
}

impl Tree {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])
    }

    /// A copy of the part from `root` down. A node with fewer than `least_visits` is left out, and
    /// its edge keeps its value.
    pub(super) fn part(&self, root: usize, least_visits: u32) -> Self {
        let mut part = Self { nodes: vec![self.nodes[root]], edges: Vec::new(), turn: self.turn };
        let mut next = 0;
        while let Some(node) = part.nodes.get_mut(next) {
            node.copy_edges(&self.edges, &mut part.edges);
            for edge in node.edges() {
                let child = std::mem::take(&mut part.edges[edge].child) as usize;
                if child > 0 && self.nodes[child].visits >= least_visits {
                    part.edges[edge].child = part.nodes.len() as u32;
                    part.nodes.push(self.nodes[child]);
                }
            }
            next += 1;
        }
        part
    }

    /// A copy of the part that starts at the position with `key`, on a later `turn`.
    pub(super) fn later(&self, turn: u32, key: u64) -> Option<Self> {
        Some(Self { turn, ..self.part(self.node_of(turn, key)?, 0) })
    }

    fn node_of(&self, turn: u32, key: u64) -> Option<usize> {
        let turns = turn.checked_sub(self.turn).filter(|it| (1..=MOST_TURNS_LATER).contains(it))?;
        self.find(0, turns, key)
    }

    /// The node with `key` that lies so many `turns` below `from`.
    fn find(&self, from: usize, turns: u32, key: u64) -> Option<usize> {
        if turns == 0 {
            return (self.nodes[from].key == key).then_some(from);
        }
        let children = self.edges[self.nodes[from].edges()].iter().map(|edge| edge.child as usize);
        children.filter(|&child| child > 0).find_map(|child| self.find(child, turns - 1, key))
    }
}

/// The latest searches' trees. Clones share them, so a game finds its tree on any thread.
#[derive(Clone)]
pub(in crate::search) struct KeptTrees {
    /// The oldest first, each with a hash of all that its values depend on.
    trees: Arc<Mutex<VecDeque<(u64, Tree)>>>,
    /// For all of them together.
    most_bytes: usize,
}

/// Enough for the seats of a few games. With more at once, a tree is too small to be worth the search for it.
const MOST_TREES: usize = 32;

impl KeptTrees {
    pub fn new(most_bytes: usize) -> Self {
        Self { trees: Arc::default(), most_bytes }
    }

    /// The same trees, for a search that leaves them only a part of their room.
    pub fn divided(&self, divisor: usize) -> Self {
        Self { trees: self.trees.clone(), most_bytes: self.most_bytes / divisor }
    }

    /// Takes out what an earlier turn's search knows of the position with `key`.
    pub(super) fn take(&self, salt: u64, turn: u32, key: u64) -> Option<Tree> {
        let mut trees = self.trees.lock().unwrap_or_else(PoisonError::into_inner);
        let knows = |(of, tree): &(u64, Tree)| *of == salt && tree.node_of(turn, key).is_some();
        let index = trees.iter().rposition(knows)?;
        let (_, tree) = trees.remove(index)?;
        drop(trees);
        tree.later(turn, key)
    }

    /// Drops the oldest trees until there is room for so many `bytes` more.
    pub(super) fn make_room(&self, bytes: usize) {
        let mut trees = self.trees.lock().unwrap_or_else(PoisonError::into_inner);
        let mut total = bytes + trees.iter().map(|(_, tree)| tree.bytes()).sum::<usize>();
        while (total > self.most_bytes || trees.len() >= MOST_TREES)
            && let Some((_, oldest)) = trees.pop_front()
        {
            total -= oldest.bytes();
        }
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.trees.lock().unwrap().iter().map(|(_, tree)| tree.bytes()).sum()
    }

    pub(super) fn keep(&self, salt: u64, tree: Tree) {
        self.make_room(tree.bytes());
        self.trees.lock().unwrap_or_else(PoisonError::into_inner).push_back((salt, tree));
    }
}

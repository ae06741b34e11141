//! Down the tree to a new position, and back up with its value.
//!
//! One more visit changes little where there are many. So a well-visited node sends a batch of
//! simulations down each joint move that it draws, which spares most of the walks from the root.
//!
//! A node is locked only to draw from it and to back it up, so several threads can be below it.

use super::Mcts;
use super::node::{BySeat, Edge, Joint};
use super::tree::Tree;
use crate::board::Checkpoint;
use crate::eval::Evaluator;
use crate::rules::Spawner;
use crate::search::prover::MAX_PLY;

/// The most simulations in a batch.
const MOST_IN_BATCH: u32 = 32;

/// What one batch from the root came to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Batch {
    pub simulations: u32,
    /// The turns that were played.
    pub nodes: u64,
    /// The sum of the turns that each simulation looked ahead.
    pub depths: u64,
    /// Whether any led to a position that is new to the tree.
    pub has_grown: bool,
    /// Those that it added to the tree.
    bytes: usize,
}

impl Batch {
    #[inline(always)]
    fn end_on(&mut self, edge: &mut Edge, simulations: u32, ply: usize) {
        edge.visits = edge.visits.saturating_add(simulations as u16);
        self.simulations += simulations;
        self.depths += u64::from(simulations) * ply as u64;
    }
}

/// Where a simulation is.
#[derive(Clone, Copy, Default)]
struct Place {
    ply: usize,
    /// The side that a royale has lost on the way.
    side: Option<usize>,
}

impl<const WORDS: usize> Mcts<'_, WORDS> {
    pub fn simulate(&mut self) -> Batch {
        let (tree, mut batch) = (self.tree.clone(), Batch::default());
        self.pruning.step(&tree, self.most_bytes, &self.free);
        self.descend(&tree, Place::default(), MOST_IN_BATCH, &mut batch);
        self.board.restore(&self.checkpoints[0]);
        batch
    }

    /// Sends up to `most` simulations down one joint move, and returns the new value of `tree`. The
    /// caller takes the turns back.
    fn descend(&mut self, tree: &Tree, at: Place, most: u32, batch: &mut Batch) -> BySeat {
        // A snail's trails are no board to shrink from.
        let shrinks =
            self.board.turn.saturating_add(1) == self.next_shrink && !self.board.mode.snail;
        let (before, was_ours) = (self.board.living().count(), self.board.snakes[0].is_alive());
        let (start, mut node) = (*batch, tree.root());
        let wanted = ((node.visits as f32 * self.parameters.batch) as u32).clamp(1, most);
        let joint = node.draw(shrinks, self.parameters);
        self.play(joint);
        batch.nodes += 1;
        if shrinks {
            self.trade_hazards(joint);
        }
        let (ply, side) = (at.ply + 1, if shrinks { Some(joint.side()) } else { at.side });
        match node.find(joint) {
            None => {
                drop(node);
                let leaf = self.leaf(joint, side, before);
                node = tree.root();
                let (bytes, edge) = (node.own_bytes(), node.add(leaf));
                batch.bytes += node.own_bytes() - bytes;
                batch.has_grown = true;
                batch.end_on(&mut node.edges[edge], 1, ply);
            }
            Some(edge) if ply >= MAX_PLY || self.is_over(was_ours) => {
                batch.end_on(&mut node.edges[edge], wanted, ply);
            }
            Some(edge) => {
                let child = self.child(&mut node.edges[edge], batch);
                drop(node);
                let value = self.descend_all(&child, Place { ply, side }, wanted, batch);
                node = tree.root();
                let edge = &mut node.edges[edge];
                (edge.value, edge.visits) = (value, edge.visits.saturating_add(wanted as u16));
            }
        }
        if shrinks {
            self.trade_hazards(joint);
        }
        let steering = self.steering.as_ref().filter(|_| at.ply == 0);
        node.back_up(batch.simulations - start.simulations, self.parameters, steering);
        node.bytes += batch.bytes - start.bytes;
        node.value
    }

    #[inline(always)]
    fn descend_all(&mut self, tree: &Tree, at: Place, wanted: u32, batch: &mut Batch) -> BySeat {
        if wanted > 1 {
            if self.checkpoints.len() <= at.ply {
                self.checkpoints.resize_with(at.ply + 1, Checkpoint::default);
            }
            self.board.save(&mut self.checkpoints[at.ply]);
        }
        let end = batch.simulations + wanted;
        loop {
            let value = self.descend(tree, at, end - batch.simulations, batch);
            if batch.simulations == end {
                return value;
            }
            self.board.restore(&self.checkpoints[at.ply]);
        }
    }

    /// Whether the game has ended, or has just ended for us.
    #[inline(always)]
    fn is_over(&self, was_ours: bool) -> bool {
        self.board.living().count() <= 1 || (was_ours && !self.board.snakes[0].is_alive())
    }

    /// The node of the present board, which `edge` leads to.
    #[inline(always)]
    fn child(&mut self, edge: &mut Edge, batch: &mut Batch) -> Tree {
        edge.child.clone().unwrap_or_else(|| {
            batch.bytes += Tree::LEAST_BYTES;
            let child = self.expand(edge);
            edge.child.insert(child).clone()
        })
    }

    /// Trades hazards with the board on which the side of `joint` has shrunk. Twice takes it back.
    #[cold]
    fn trade_hazards(&mut self, joint: Joint) {
        let shrunk = self.shrunk[joint.side()].get_or_insert_with(|| {
            let mut board = self.board.clone();
            Spawner::new(&board, true).shrink(&mut board, joint.side());
            let evaluator = Evaluator::new(&board, self.model);
            Box::new((board, evaluator))
        });
        std::mem::swap(&mut self.board.hazards, &mut shrunk.0.hazards);
    }
}

//! Down the tree to a new position, and back up with its value.
//!
//! One more visit changes little where there are many. So a well-visited node sends a batch of
//! simulations down each joint move that it draws, which spares most of the walks from the root.

use super::Mcts;
use super::node::Joint;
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
}

/// Where a simulation is.
#[derive(Clone, Copy, Default)]
struct Place {
    node: usize,
    ply: usize,
    /// The side that a royale has lost on the way.
    side: Option<usize>,
}

impl<const WORDS: usize> Mcts<'_, WORDS> {
    pub fn simulate(&mut self) -> Batch {
        if self.tree.bytes() > self.most_bytes {
            self.prune();
        }
        let mut batch = Batch::default();
        self.descend(Place::default(), MOST_IN_BATCH, &mut batch);
        self.board.restore(&self.checkpoints[0]);
        batch
    }

    /// Sends up to `most` simulations down one joint move, and returns how many. The caller takes
    /// the turns back.
    fn descend(&mut self, at: Place, most: u32, batch: &mut Batch) -> u32 {
        let node = &mut self.tree.nodes[at.node];
        let wanted = ((node.visits as f32 * self.parameters.batch) as u32).clamp(1, most);
        let seed = self.seed.wrapping_add((at.node as u32).wrapping_mul(0x9E37_79B9));
        // A snail's trails are no board to shrink from.
        let shrinks =
            self.board.turn.saturating_add(1) == self.next_shrink && !self.board.mode.snail;
        let (joint, edges) = (node.draw(seed, shrinks, self.parameters), node.edges());
        let (before, was_ours) = (self.board.living().count(), self.board.snakes[0].is_alive());
        self.play(joint);
        batch.nodes += 1;
        if shrinks {
            self.trade_hazards(joint);
        }
        let (ply, side) = (at.ply + 1, if shrinks { Some(joint.side()) } else { at.side });
        let done = match edges.into_iter().find(|&edge| self.tree.edges[edge].joint == joint) {
            None => {
                let leaf = self.leaf(joint, side, before);
                let edge = self.tree.nodes[at.node].add(leaf, &mut self.tree.edges);
                batch.has_grown = true;
                self.end_on(edge, 1, ply, batch)
            }
            Some(edge) if ply >= MAX_PLY || self.is_over(was_ours) => {
                self.end_on(edge, wanted, ply, batch)
            }
            Some(edge) => {
                let node = self.child(edge);
                self.descend_all(Place { node, ply, side }, wanted, batch);
                self.tree.edges[edge].value = self.tree.nodes[node].value;
                wanted
            }
        };
        if shrinks {
            self.trade_hazards(joint);
        }
        let steering = self.steering.as_ref().filter(|_| at.ply == 0);
        self.tree.nodes[at.node].back_up(done, &self.tree.edges, self.parameters, steering);
        done
    }

    #[inline(always)]
    fn descend_all(&mut self, at: Place, mut left: u32, batch: &mut Batch) {
        if left > 1 {
            if self.checkpoints.len() <= at.ply {
                self.checkpoints.resize_with(at.ply + 1, Checkpoint::default);
            }
            self.board.save(&mut self.checkpoints[at.ply]);
        }
        loop {
            left -= self.descend(at, left, batch);
            if left == 0 {
                break;
            }
            self.board.restore(&self.checkpoints[at.ply]);
        }
    }

    /// Whether the game has ended, or has just ended for us.
    #[inline(always)]
    fn is_over(&self, was_ours: bool) -> bool {
        self.board.living().count() <= 1 || (was_ours && !self.board.snakes[0].is_alive())
    }

    #[inline(always)]
    fn end_on(&mut self, edge: usize, simulations: u32, ply: usize, batch: &mut Batch) -> u32 {
        let edge = &mut self.tree.edges[edge];
        edge.visits = edge.visits.saturating_add(simulations as u16);
        batch.simulations += simulations;
        batch.depths += u64::from(simulations) * ply as u64;
        simulations
    }

    /// The node of the present board, which `edge` leads to.
    #[inline(always)]
    fn child(&mut self, edge: usize) -> usize {
        if self.tree.edges[edge].child == 0 {
            self.tree.nodes.push(self.expand(&self.tree.edges[edge]));
            self.tree.edges[edge].child = self.tree.nodes.len() as u32 - 1;
        }
        self.tree.edges[edge].child as usize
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

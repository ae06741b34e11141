//! The tree of one search, which any number of threads may grow at once.
//!
//! It has one lock. Under that a thread goes down the well-visited nodes and borrows a small branch.
//! It grows that branch with no lock at all, and then hands it back and backs up the nodes above it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use smallvec::SmallVec;

use super::cache::{Growing, TreeCache};
use super::context::Context;
use super::node::{Edge, Node};
use super::pruning::Pruning;
use super::root_bias::RootBias;
use super::worker::{Batch, Worker};
use crate::search::counter::{NodeCounter, Stopped};
use crate::search::moves::Joint;
use crate::search::proofs::{Bounds, Validity};

/// The most simulations in one loan.
const MOST_IN_BATCH: u32 = 32;
/// A node with this many visits is not lent whole.
const WELL_VISITED: u32 = 256;

pub(in crate::search) struct SharedTree<'a> {
    tree: Mutex<Tree>,
    /// That of the root.
    context: Context<'a>,
    growing: Growing<'a>,
}

pub(in crate::search) struct Tree {
    /// It leads to the root, and always has its child.
    pub root: Edge,
    pruning: Pruning,
}

impl<'a> SharedTree<'a> {
    /// For the board of `worker`. It goes on from an earlier turn's tree, if `cache` has one.
    pub fn new<const WORDS: usize>(
        worker: &mut Worker<'a, WORDS>,
        cache: &'a TreeCache,
        bias: &'a RootBias,
        is_continued: bool,
    ) -> Self {
        let growing = cache.begin(worker.salt(), worker.board.turn);
        let mut root = growing.resume(worker.key(), is_continued).unwrap_or_else(|| worker.plant());
        // What was proven of it may have needed a move that is now left out.
        (root.bounds, root.is_closed) = (Bounds::NONE, false);
        if let Some(node) = &mut root.child {
            // Chance was a risk to these turns while they lay further ahead.
            let validity = Validity { lower: worker.board.snakes.len() == 2, upper: true };
            node.edges.iter_mut().for_each(|edge| edge.validity = validity);
            bias.restrict(node);
        }
        let tree = Mutex::new(Tree { root, pruning: Pruning::default() });
        Self { tree, context: Context { bias: Some(bias), ..worker.context }, growing }
    }

    pub fn lock(&self) -> MutexGuard<'_, Tree> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds `bounds` to those of the root's edges with the moves of `joint`, and says whether they are solved.
    pub fn prove(&self, joint: Joint, bounds: Bounds) -> bool {
        let (root, mut are_solved) = (&mut self.lock().root, true);
        let Some(node) = &mut root.child else { return true };
        for edge in node.edges.iter_mut().filter(|edge| edge.joint.has_moves_of(joint)) {
            edge.prove(bounds, node.is_dead, self.context.payoff);
            are_solved &= edge.bounds.solved().is_some();
        }
        if bounds != Bounds::NONE {
            root.conclude(self.context);
        }
        are_solved
    }

    /// Leaves the tree in the cache, for the next turn.
    pub fn keep(self) {
        self.growing.keep(self.tree.into_inner().unwrap_or_else(PoisonError::into_inner).root);
    }

    /// Evaluates every joint move of the root, with so many of the `sides` that a royale may lose. No
    /// other thread may be at work yet.
    pub fn widen<const WORDS: usize>(
        &self,
        worker: &mut Worker<WORDS>,
        sides: usize,
        counter: &mut NodeCounter,
    ) -> Result<(), Stopped> {
        let root = &mut self.lock().root;
        while let Some(node) = &mut root.child
            && let Some(index) = node.add_untried(root.value, sides)
        {
            let batch = worker.walk(&[], &mut node.edges[index], 1);
            root.back_up(index, 1, self.context);
            counter.spend(batch.nodes)?;
        }
        Ok(())
    }

    /// One batch. `None` once nothing is left to search, and an empty one while other threads have
    /// all that is.
    pub fn simulate<const WORDS: usize>(&self, worker: &mut Worker<WORDS>) -> Option<Batch> {
        let mut path = SmallVec::new();
        let (mut edge, simulations) = {
            let Tree { root, pruning } = &mut *self.lock();
            pruning.step(root, self.growing.room(root.bytes), &worker.free);
            match root.lend(&mut path, self.context) {
                Some(loan) => loan,
                None => {
                    let is_busy = root.child.as_ref()?.edges.iter().any(|edge| !edge.is_closed);
                    return is_busy.then(Batch::default);
                }
            }
        };
        let batch = worker.walk(&path, &mut edge, simulations);
        let counts = Counts { promised: simulations, done: batch.simulations.max(1) };
        self.lock().root.take_back(&path, edge, counts, self.context);
        Some(batch)
    }
}

impl Tree {
    pub fn node(&self) -> &Node {
        self.root.child.as_ref().expect("the root is never lent or pruned")
    }
}

/// The simulations of a loan.
#[derive(Clone, Copy)]
struct Counts {
    /// They count on the way down already, so that the next thread goes elsewhere (virtual visits).
    promised: u32,
    done: u32,
}

impl Edge {
    /// Takes an edge from below this one, with the simulations that it is to get. `path` gets the moves
    /// to the node that it is from.
    fn lend(&mut self, path: &mut SmallVec<[Joint; 32]>, context: Context) -> Option<(Self, u32)> {
        let node = self.child.as_mut()?;
        let index = node.select(self.value, context.parameters.exploration)?;
        let next = &mut node.edges[index];
        if next.child.as_ref().is_none_or(|child| child.visits < WELL_VISITED) {
            let loan = (next.take(), next.batch().min(MOST_IN_BATCH));
            next.is_lent = true;
            return Some(loan);
        }
        path.push(next.joint);
        let loan = next.lend(path, Context { bias: None, ..context });
        next.visits = next.visits.saturating_add(loan.as_ref().map_or(1, |loan| loan.1));
        loan
    }

    /// Puts `lent` back at the end of `path`, unless a pruning has cut that since.
    fn take_back(&mut self, path: &[Joint], lent: Self, counts: Counts, context: Context) {
        let joint = path.first().copied().unwrap_or(lent.joint);
        let Some(node) = &mut self.child else { return };
        let Some(index) = node.edges.iter().position(|edge| edge.joint == joint) else { return };
        let (edge, is_dead) = (&mut node.edges[index], node.is_dead);
        match path {
            [_, rest @ ..] => {
                edge.visits =
                    edge.visits.saturating_sub(counts.promised).saturating_add(counts.done);
                edge.take_back(rest, lent, counts, Context { bias: None, ..context });
            }
            [] if edge.is_lent => {
                // The solver may have added to the bounds in the meantime.
                let bounds = std::mem::replace(edge, lent).bounds;
                edge.prove(bounds, is_dead, context.payoff);
            }
            [] => return,
        }
        self.back_up(index, counts.done, context);
    }
}

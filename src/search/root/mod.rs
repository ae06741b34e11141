//! The search of one decision. Simulations grow the tree in slices, and between them a share of the
//! nodes goes to `proving`. Then the `rows` give the choice, and the `report` tells of it.

mod helpers;
mod lines;
mod proving;
mod report;
mod rows;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::budget::{Budget, Stopped};
use super::options::CHOOSERS;
use super::tree::{SharedTree, Steering, TreeCache, Walker};
use super::{Interim, Query, Report};
use crate::eval::{SATURATED, Score};
use crate::terrain;
pub(crate) use helpers::SpareThreads;
use helpers::with_helpers;
use proving::Proving;

/// The fewest nodes in one slice.
const LEAST_SLICE: u64 = 96;

struct Root<'a, 'b, const WORDS: usize> {
    tree: &'b SharedTree<'a>,
    steering: &'b Steering,
    walker: Walker<'a, WORDS>,
    budget: Budget<'b>,
    proving: Proving<WORDS>,
    /// By our move, what the other priorities give it below their favourite.
    bias: [Option<Score>; 4],
    simulations: u64,
    /// The sum of the turns that each of those looked ahead.
    depths: u64,
}

pub(super) fn search_root<const WORDS: usize>(
    query: &Query,
    cache: &TreeCache,
    stop: &mut dyn FnMut(u64) -> bool,
    spare: Option<SpareThreads>,
    interim: Option<Interim>,
) -> Option<Report> {
    let mut seats = terrain::nearest_first(query.board, query.you);
    // In the board's order, the seats are the same as in the last turn's tree.
    let choosers = seats.len().min(CHOOSERS);
    seats.get_mut(1..choosers)?.sort_unstable();
    let most = query.bias.iter().flatten().copied().max()?;
    let bias = query.bias.map(|it| it.map(|bias| bias.saturating_sub(most).max(-2 * SATURATED)));
    // A forced move is searched only to be explained, which must leave the cache as it was.
    let is_forced = bias.iter().flatten().count() == 1;
    let cache = &if query.explained && is_forced { cache.blank() } else { cache.clone() };
    let mut board = query.board.reseated::<WORDS>(&seats);
    // Plies are counted by the turn.
    board.turn = board.turn.min(u32::MAX / 2);
    let new_walker = || Walker::new(board.clone(), query.model, query.parameters, cache);
    let mut walker = new_walker();
    let steering = Steering::new(&board, bias, query.parameters);
    let tree = SharedTree::new(&mut walker, cache, Some(&steering));
    let mut root = Root {
        tree: &tree,
        steering: &steering,
        proving: Proving::new(&board, walker.luck),
        walker,
        // Wide boards have slow nodes, so they look at the budget more often.
        budget: Budget::new(stop, if WORDS <= 2 { 128 } else { 8 }),
        bias,
        simulations: 0,
        depths: 0,
    };
    root.widen(1).ok()?;
    let helped = &AtomicU64::new(0);
    let after_slice = &|root: &mut Root<WORDS>| {
        if let Some(interim) = interim.filter(|it| (it.is_due)()) {
            (interim.send)(root.report(query.board, &seats, helped.load(Relaxed), false));
        }
    };
    // However the search ends, the tree holds the best that is known.
    if root.widen(4).is_ok() {
        with_helpers(spare, &tree, &new_walker, helped, &mut || _ = root.deepen(after_slice));
    }
    let report = root.report(query.board, &seats, helped.load(Relaxed), query.explained);
    tree.keep();
    Some(report)
}

impl<const WORDS: usize> Root<'_, '_, WORDS> {
    /// Evaluates every joint move, with so many of the `sides` that a royale may lose.
    fn widen(&mut self, sides: usize) -> Result<(), Stopped> {
        while let Some(batch) = self.tree.widen(&mut self.walker, sides) {
            self.budget.spend(batch.nodes)?;
        }
        Ok(())
    }

    /// Stops only for the budget, a proven win, or a tree with nothing left to search.
    fn deepen(&mut self, after_slice: &dyn Fn(&mut Self)) -> Result<(), Stopped> {
        let mut is_exhausted = false;
        while !is_exhausted && !self.is_won() {
            self.budget.allow(LEAST_SLICE.max(self.budget.nodes / 8));
            is_exhausted = self.simulate().is_ok();
            if self.budget.is_spent {
                return Err(Stopped);
            }
            self.proving.go_on(
                self.tree,
                &self.walker.board,
                self.bias,
                is_exhausted,
                &mut self.budget,
            )?;
            after_slice(self);
        }
        Ok(())
    }

    /// `Ok` once nothing is left to search.
    fn simulate(&mut self) -> Result<(), Stopped> {
        while let Some(batch) = self.tree.simulate(&mut self.walker) {
            self.simulations += u64::from(batch.simulations);
            self.depths += batch.depths;
            self.budget.spend(batch.nodes.max(1))?;
        }
        Ok(())
    }
}

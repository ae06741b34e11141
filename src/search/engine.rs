//! One search. Simulations grow the tree in slices, and between them the prover has its share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::choice::ranked_moves;
use super::counter::{NodeCounter, Stopped};
use super::helpers::with_helpers;
use super::lines::{expected_line, listed, outcome, seat_analyses, side_lines};
use super::moves::CHOOSERS;
use super::proofs::Prover;
use super::tree::{RootBias, SharedTree, Worker};
use super::{Analysis, Limits, Query, Rival};
use crate::board::at_narrowest;
use crate::eval::Model;
use crate::terrain;

/// The fewest nodes in one slice.
const LEAST_SLICE: u64 = 96;
/// An analysis can take long to explain, so the next one waits for at least this many more nodes.
const NODES_BETWEEN_REPORTS: u64 = 2000;

/// Searches until the limits stop it, a win is proven or nothing is left to search.
///
/// `None` if it was stopped before it had looked one turn ahead, or no move was left in.
pub(crate) fn analyse(query: &Query, limits: Limits) -> Option<Analysis> {
    at_narrowest!(query.board, search(query, limits))
}

struct Search<'a, 'b, const WORDS: usize> {
    query: &'a Query<'a>,
    /// For each seat of the search, that of the query's board.
    seats: &'b [usize],
    tree: &'b SharedTree<'a>,
    bias: &'b RootBias,
    worker: Worker<'a, WORDS>,
    counter: NodeCounter<'b>,
    prover: Prover<WORDS>,
    helpers_nodes: &'b AtomicU64,
    simulations: u64,
    /// The sum of the turns that each of those looked ahead.
    depths: u64,
}

fn search<const WORDS: usize>(query: &Query, limits: Limits) -> Option<Analysis> {
    let mut seats = terrain::nearest_first(query.board, query.you);
    // In the board's order, the seats are the same as in the last turn's tree.
    let choosers = seats.len().min(CHOOSERS);
    seats.get_mut(1..choosers)?.sort_unstable();
    let mut board = query.board.reseated::<WORDS>(&seats);
    // Plies are counted by the turn.
    board.turn = board.turn.min(u32::MAX / 2);
    let known = |seat: usize| query.rivals.get(*seats.get(seat).filter(|_| seat > 0)?).copied();
    let rivals = &std::array::from_fn(|seat| known(seat).unwrap_or(Rival::STRANGER));
    let bias = &RootBias::new(&board, query.bias, query.parameters, rivals)?;
    let cache = limits.cache;
    // Elsewhere snakes are seldom equal for long.
    let gives_way = rivals.map(|rival| board.mode.constrictor && rival.gives_way());
    let model = Model { gives_way, ..query.model };
    let new_worker = || Worker::new(board.clone(), model, query.parameters, rivals, cache);
    let mut worker = new_worker();
    let tree = SharedTree::new(&mut worker, cache, bias, limits.is_continued);
    // Wide boards have slow nodes, so they look at the limits more often.
    let mut counter = NodeCounter::new(limits.stop, if WORDS <= 2 { 128 } else { 8 });
    tree.widen(&mut worker, 1, &mut counter).ok()?;
    let goes_on = tree.widen(&mut worker, 4, &mut counter).is_ok();
    let joints = Vec::from_iter(tree.lock().node().edges.iter().map(|edge| edge.joint));
    let helpers_nodes = &AtomicU64::new(0);
    let mut search = Search {
        query,
        seats: &seats,
        tree: &tree,
        bias,
        worker,
        counter,
        prover: Prover::new(&board, &joints),
        helpers_nodes,
        simulations: 0,
        depths: 0,
    };
    if goes_on {
        // However that ends, the tree holds the best that is known.
        let deepen = &mut || _ = search.deepen(limits.on_progress);
        with_helpers(limits.spare, &tree, &new_worker, helpers_nodes, deepen);
    }
    let analysis = search.analysis();
    tree.keep();
    Some(analysis)
}

impl<const WORDS: usize> Search<'_, '_, WORDS> {
    fn deepen(&mut self, on_progress: Option<&dyn Fn(Analysis)>) -> Result<(), Stopped> {
        let (tree, mut is_exhausted, mut reported_at) = (self.tree, false, 0);
        while !is_exhausted && tree.lock().node().matrix(None).bounds().won_in().is_none() {
            self.counter.allow(LEAST_SLICE.max(self.counter.nodes / 8));
            is_exhausted = self.simulate().is_ok();
            if self.counter.is_spent {
                return Err(Stopped);
            }
            let prove = &|joint, bounds| tree.prove(joint, bounds);
            self.prover.run(&mut self.counter, is_exhausted, prove)?;
            let is_due = self.counter.nodes >= reported_at + NODES_BETWEEN_REPORTS;
            if let Some(report) = on_progress.filter(|_| is_due) {
                reported_at = self.counter.nodes;
                report(self.analysis());
            }
        }
        Ok(())
    }

    /// `Ok` once nothing is left to search.
    fn simulate(&mut self) -> Result<(), Stopped> {
        while let Some(batch) = self.tree.simulate(&mut self.worker) {
            self.simulations += u64::from(batch.simulations);
            self.depths += batch.depths;
            self.counter.spend(batch.nodes.max(1))?;
        }
        Ok(())
    }

    /// What is known so far. It changes nothing in the tree.
    fn analysis(&self) -> Analysis {
        let Self { query, seats, worker, counter, prover, .. } = self;
        let nodes = counter.nodes + self.helpers_nodes.load(Relaxed);
        let (tree, board, snakes) = (self.tree.lock(), &worker.board, query.board.snakes.len());
        let mut moves = ranked_moves(&tree.root, board, self.bias, &prover.deaths, query.seed);

        for analysis in &mut moves {
            let line = expected_line(tree.node(), analysis, worker, prover);
            analysis.line = listed(board, &line, seats, snakes);
        }
        let analyses = |edge| seat_analyses(edge, seats, snakes);
        let aside = query.side_line_visits.into_iter().flat_map(|it| side_lines(tree.node(), it));
        let edges = query.side_line_visits.iter().flat_map(|_| &tree.node().edges);
        Analysis {
            outcomes: edges.map(|edge| outcome(edge, seats)).collect(),
            depth: (self.depths / self.simulations.max(1)).max(1) as u32,
            nodes,
            moves,
            seats: analyses(&tree.root),
            side_lines: Vec::from_iter(
                aside.map(|(line, end)| (listed(board, &line, seats, snakes), analyses(end))),
            ),
        }
    }
}

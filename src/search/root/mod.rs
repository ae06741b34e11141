//! The root, for two snakes or many: the turn as a matrix of our moves against the rivals' replies.
//!
//! Each of our moves is a row. Simulations give its expected result, the mean of its cells by how
//! likely each reply is. In between, `proofs` looks for wins and losses that are forced, and
//! `survival` for the deaths that need no guess of the rivals.

mod explain;
mod helpers;
mod proofs;
mod row;
mod survival;

use std::cmp::Reverse;

use super::mcts::{Favour, Mcts};
use super::options::CHOOSERS;
use super::prover::Prover;
use super::score::{LIKELY_WIN, Score};
use super::table::Table;
use super::window::Stopped;
use super::{Interim, Query, Report};
use crate::board::Direction;
use crate::eval::{self, ODDS_SCALE};
use crate::terrain;
use helpers::Helpers;
pub(crate) use helpers::SpareThreads;
use row::Row;

/// The fewest nodes in one spell of simulations or of proving.
const LEAST_SPELL: u64 = 96;
/// Proving gets this many nodes more, times the square root of all, so that a short search has proofs.
const EARLY_PROVING: f32 = 6.0;
/// After so many simulations in a row that end the game, the tree is taken to be whole.
const FRUITLESS: u32 = 2000;
/// What is left of the odds of a move that the tree need not look at much.
const OUT_OF_FAVOUR: f32 = 0.05;

struct Root<'a, const WORDS: usize> {
    prover: Prover<'a, WORDS>,
    mcts: Mcts<'a, WORDS>,
    rows: Vec<Row>,
    /// The turns to which every row has been searched for proofs.
    round: u32,
    /// No deeper round would prove more.
    is_proven_out: bool,
    /// The nodes that proving has taken.
    proving: u64,
    simulations: u64,
    /// The sum of the turns that each of those looked ahead.
    depths: u64,
    /// The simulations since the tree last grew.
    fruitless: u32,
    /// Those of the spells that were finished.
    settled_nodes: u64,
}

pub(super) fn search_root<const WORDS: usize>(
    query: &Query,
    table: &mut Table,
    stop: &mut dyn FnMut(u64) -> bool,
    spare: Option<SpareThreads>,
    interim: Option<Interim>,
) -> Option<Report> {
    let mut seats = terrain::nearest_first(query.board, query.you);
    // In the board's order, the seats are the same as in the last turn's tree.
    let choosers = seats.len().min(CHOOSERS);
    seats.get_mut(1..choosers)?.sort_unstable();
    let most = query.bias.iter().flatten().copied().max()?;
    let row = |direction: Direction| {
        let bias = query.bias[direction.index()]?.saturating_sub(most);
        Some(Row::new(direction, bias.max(-2 * LIKELY_WIN)))
    };
    let rows: Vec<Row> = Direction::ALL.into_iter().filter_map(row).collect();
    // A forced move is searched only to be explained, which must leave the table as it was.
    let mut blank = (query.explained && rows.len() == 1).then(|| table.blank());
    let table = blank.as_mut().unwrap_or(table);
    let spare_threads = spare.map_or(0, |spare| (spare.count)());
    let (kept, tree_bytes) = table.trees(1 + spare_threads);
    let mcts = Mcts::new(query.board.reseated(&seats), query.model, query.parameters, 0);
    let mut root = Root {
        prover: Prover::<WORDS>::new(query, &seats, table, stop),
        mcts: mcts.resumed(&kept, tree_bytes),
        rows,
        round: 0,
        is_proven_out: false,
        proving: 0,
        simulations: 0,
        depths: 0,
        fruitless: 0,
        settled_nodes: 0,
    };
    let favour = root.favour();
    let helpers = Helpers::new(favour, spare);
    // Before the forks, or each would restrict the shared root again.
    root.mcts.steer(favour);
    let forks = (1..=spare_threads as u32).map(|seed| root.mcts.fork(seed)).collect();
    let mut after_spell = |root: &mut Root<WORDS>| {
        if let Some(interim) = interim.filter(|it| (it.is_due)()) {
            (interim.send)(root.report_so_far(query, &seats));
        }
    };
    // However the search ends, the rows and the tree hold the best that is known.
    let helped = helpers.beside(forks, &mut || _ = root.deepen(&helpers, &mut after_spell));
    root.choose();
    let report = (root.round > 0).then(|| root.report(query, &seats, helped));
    root.mcts.keep(&kept);
    report
}

impl<const WORDS: usize> Root<'_, WORDS> {
    /// Simulates and proves in turn. It stops only for the budget, a proven win, or searches with
    /// no more in them.
    fn deepen(
        &mut self,
        helpers: &Helpers,
        after_spell: &mut dyn FnMut(&mut Self),
    ) -> Result<(), Stopped> {
        self.prover.save(0);
        self.prove_round()?;
        let share = self.prover.parameters.proof_share.clamp(0.0, 0.9);
        while !self.rows.iter().any(Row::is_won) {
            let (nodes, is_whole) = (self.prover.budget.nodes, self.fruitless >= FRUITLESS);
            let spell = LEAST_SPELL.max(nodes / 8);
            let due = share * nodes as f32 + EARLY_PROVING * (nodes as f32).sqrt();
            let may_prove = is_whole || (self.proving as f32) < due;
            if may_prove && !self.is_proven_out {
                self.prove(spell)?;
                self.proving += self.prover.budget.nodes - nodes;
            } else if is_whole {
                break;
            } else {
                let favour = self.favour();
                helpers.steer(favour);
                self.mcts.steer(favour);
                self.simulate(spell)?;
            }
            self.settled_nodes = self.prover.budget.nodes;
            after_spell(self);
        }
        Ok(())
    }

    fn simulate(&mut self, nodes: u64) -> Result<(), Stopped> {
        let budget = &mut self.prover.budget;
        budget.allow(nodes);
        while self.fruitless < FRUITLESS {
            let batch = self.mcts.simulate();
            self.simulations += u64::from(batch.simulations);
            self.depths += batch.depths;
            self.fruitless = if batch.has_grown { 0 } else { self.fruitless + batch.simulations };
            if budget.spend(batch.nodes).is_err() {
                break;
            }
        }
        if budget.is_spent { Err(Stopped) } else { Ok(()) }
    }

    fn favour(&self) -> Favour {
        let (mut favour, any_safe) = ([0.0; 4], self.rows.iter().any(Row::is_safe));
        for row in &self.rows {
            let factor = if any_safe && !row.is_safe() { OUT_OF_FAVOUR } else { 1.0 };
            favour[row.direction.index()] = factor * libm::expf(row.bias as f32 / ODDS_SCALE);
        }
        favour
    }

    /// Puts the choice first. A proven loss is played only where every safe move is desperate, and
    /// is better than them with and without the bias.
    fn choose(&mut self) {
        let (parameters, results) = (self.prover.parameters, self.mcts.results());
        for row in &mut self.rows {
            // A likely win may be every move's, so it counts once the others have had a round more.
            let is_new = row.forced_since >= self.round && !self.is_proven_out;
            if row.forced > 0 && !row.is_won() && is_new {
                row.forced = 0;
            }
            row.take_result(results[row.direction.index()], parameters);
        }
        let safest = self.rows.iter().filter(|row| row.is_safe()).map(Row::score).max();
        // Each of several rivals takes its share of the chances.
        let rivals = self.prover.board.snakes.len().min(CHOOSERS).saturating_sub(1).max(1);
        let desperate = eval::score_of(eval::chance(parameters.desperate as Score) / rivals as f32);
        let is_barred = |row: &Row| {
            row.is_proven_loss() && safest.is_some_and(|safe| safe >= desperate.min(row.score()))
        };
        self.rows.sort_by_key(|row| Reverse(row.rank(is_barred(row))));
    }
}

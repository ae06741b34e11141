//! Look-ahead over simultaneous moves: two searches under one root.
//!
//! `mcts` finds what each move is likely to bring, with every snake playing for itself. `prover`
//! finds what is certain. It is paranoid: we choose first and the rivals reply together, knowing
//! our move, so a win there is one that we can force and a loss one that they can.

mod branching;
mod budget;
mod mcts;
mod meeting;
mod options;
mod outcome;
mod parameters;
mod prover;
mod report;
mod root;
mod score;
mod table;
mod window;

pub(crate) use mcts::{Finding, Mcts};
pub(crate) use parameters::Parameters;
pub(crate) use report::{Line, Outlook, Report, Value};
pub(crate) use root::SpareThreads;
pub(crate) use table::Table;

use crate::board::{Board, at_narrowest};
use crate::eval::Model;
use root::search_root;

/// Once the time is up, explaining the choice may take as long as making it did, divided by this.
pub(crate) const OVERTIME_DIVISOR: u32 = 8;

/// What to search.
pub(crate) struct Query<'a> {
    pub board: &'a Board,
    pub you: usize,
    pub parameters: &'a Parameters,
    pub model: Model<'a>,
    /// What others already make of each move, in the units of a value. The search looks for the
    /// best sum. It leaves out a move with `None`.
    pub bias: [Option<i32>; 4],
    /// After the choice, find out how each loss comes about. That changes neither the choice nor
    /// the table.
    pub explained: bool,
}

/// Takes one report from the middle of a search, which goes on as if it had made none.
#[derive(Clone, Copy)]
pub(crate) struct Interim<'a> {
    pub is_due: &'a (dyn Fn() -> bool + Sync),
    pub send: &'a (dyn Fn(Report) + Sync),
}

/// Searches until `stop`, which is told the nodes so far, says so or nothing more can be learned.
///
/// `None` if it was stopped before it had looked one turn ahead, or no move was left in.
pub(crate) fn search(
    query: &Query,
    table: &mut Table,
    stop: &mut dyn FnMut(u64) -> bool,
    spare: Option<SpareThreads>,
    interim: Option<Interim>,
) -> Option<Report> {
    at_narrowest!(query.board, search_root(query, table, stop, spare, interim))
}

#[cfg(test)]
mod tests;

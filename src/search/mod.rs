//! Look-ahead over simultaneous moves, in which each snake plays for its own finishing place.
//!
//! There is one `tree`. Simulations grow it and estimate each position, and beside the estimate it
//! holds the `bounds` that are proven. The `solver` and the constrictor's `walks` write into those.
//! The `root` chooses the move. Our snake is in seat 0 throughout.

mod bounds;
mod budget;
mod luck;
mod options;
mod parameters;
mod report;
mod root;
mod solver;
mod survival;
mod tree;
mod walks;

pub(crate) use parameters::Parameters;
pub(crate) use report::{Line, Outlook, Report, Value};
pub(crate) use root::SpareThreads;
pub(crate) use tree::{Finding, Findings, TreeCache};

use crate::board::{Board, Direction, MAX_SNAKES, at_narrowest};
use crate::eval::Model;
use root::search_root;

/// Once the time is up, explaining the choice may take as long as making it did, divided by this.
pub(crate) const OVERTIME_DIVISOR: u32 = 8;

/// One turn, by seat.
type Moves = [Direction; MAX_SNAKES];

/// What to search.
pub(crate) struct Query<'a> {
    pub board: &'a Board,
    pub you: usize,
    pub parameters: &'a Parameters,
    pub model: Model<'a>,
    /// What others already make of each move, in the units of a value. The search looks for the
    /// best sum. It leaves out a move with `None`.
    pub bias: [Option<i32>; 4],
    /// After the choice, follow each proof to its end. That changes neither the choice nor the cache.
    pub explained: bool,
}

/// Takes reports from the middle of a search, which goes on as if it had made none.
#[derive(Clone, Copy)]
pub(crate) struct Interim<'a> {
    /// Is asked each time that the search has grown by about an eighth.
    pub is_due: &'a (dyn Fn() -> bool + Sync),
    pub send: &'a (dyn Fn(Report) + Sync),
}

/// Searches until `stop`, which is told the nodes so far, says so or nothing more can be learned.
///
/// `None` if it was stopped before it had looked one turn ahead, or no move was left in.
pub(crate) fn search(
    query: &Query,
    cache: &TreeCache,
    stop: &mut dyn FnMut(u64) -> bool,
    spare: Option<SpareThreads>,
    interim: Option<Interim>,
) -> Option<Report> {
    at_narrowest!(query.board, search_root(query, cache, stop, spare, interim))
}

#[cfg(test)]
mod tests;

//! Look-ahead: iterative deepening over simultaneous moves.
//!
//! In each turn of the tree we choose first and the rivals reply together, knowing our move. A
//! value is therefore what we can guarantee, which is what makes a proof of it possible. Only at
//! the root of a crowded game do replies count by how likely they are.

mod crowd;
mod eval;
mod matrix;
mod measure;
mod network;
mod options;
mod outcome;
mod root;
mod score;
mod table;
mod terms;
mod tree;
mod weights;
mod window;

pub(crate) use eval::{Sample, Territory};
pub(crate) use network::{HIDDEN, Network, Networks, SHIPPED_TEXT};
pub(crate) use score::Value;
pub(crate) use table::Table;
pub(crate) use terms::TERMS;
pub(crate) use weights::SearchWeights;

use crate::board::{ANY_SIZE, Board, Direction};

/// Calls a function with the narrowest set of cells that fits: up to 11x11, up to 25x25, or any.
macro_rules! at_narrowest {
    ($board:expr, $module:ident::$function:ident $arguments:tt) => {
        match $board.grid.area().div_ceil(64) {
            ..=2 => $module::$function::<2> $arguments,
            3..=10 => $module::$function::<10> $arguments,
            _ => $module::$function::<ANY_SIZE> $arguments,
        }
    };
}

/// What to search.
pub(crate) struct Query<'a> {
    pub board: &'a Board,
    pub you: usize,
    pub weights: &'a SearchWeights,
    pub networks: &'a Networks,
    /// What others already make of each move, in the units of a value. The search looks for the
    /// best sum. It leaves out a move with `None`.
    pub bias: [Option<i32>; 4],
    /// Find the value of every move, where it is quicker to show that one is not the best.
    pub exact: bool,
    /// Keep going when there is only one move left to choose.
    pub thorough: bool,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Report {
    /// The last round that was finished. A round is about one turn; forced lines go further.
    pub depth: u32,
    pub nodes: u64,
    /// The nodes that the finished rounds took.
    pub settled_nodes: u64,
    /// By [`Direction::index`]; `None` for a move that was left out.
    pub values: [Option<Value>; 4],
    /// The expected turns, each with a move for each seat of the board that lives to make one.
    pub line: Vec<Vec<Option<Direction>>>,
}

/// Searches until `stop`, which is told the nodes so far, says so or the answer is known.
///
/// `None` if it was stopped before it had looked one turn ahead.
pub(crate) fn search(
    query: &Query,
    table: &mut Table,
    stop: &mut dyn FnMut(u64) -> bool,
) -> Option<Report> {
    at_narrowest!(query.board, crowd::search(query, table, stop))
}

/// What the evaluation measures of `board` from the seat `you`.
pub(crate) fn inspect(board: &Board, you: usize, weights: &SearchWeights) -> (Sample, Territory) {
    at_narrowest!(board, eval::inspect(board, you, weights))
}

#[cfg(test)]
mod tests;

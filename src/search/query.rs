//! What a search is asked, and what it may spend.

use super::moves::{options, solid};
use super::{Analysis, Parameters, Rival, SpareThreads, TreeCache, Verdict};
use crate::board::{Board, Direction};
use crate::eval::Model;

pub(crate) struct Query<'a> {
    pub board: &'a Board,
    pub you: usize,
    pub parameters: &'a Parameters,
    pub model: Model<'a>,
    /// By seat. Any that are left out are strangers.
    pub rivals: &'a [Rival],
    /// With one, the move is drawn from those that are as good.
    pub seed: Option<u32>,
    /// By [`Direction::index`], what the priorities make of each move. The search adds their points
    /// to its own, and leaves out a move that has none.
    pub bias: [Verdict; 4],
    /// Also list the next turn's outcomes, and the positions of the tree that have so many visits.
    pub side_line_visits: Option<u32>,
}

impl<'a> Query<'a> {
    /// For the best of the open moves, with no bias among them.
    pub fn new(board: &'a Board, you: usize, parameters: &'a Parameters, model: Model<'a>) -> Self {
        let open = options(board, &board.snakes[you], &solid(board));
        let bias = Direction::ALL
            .map(|way| if open.contains(&way) { Verdict::Points(0.0) } else { Verdict::RuledOut });
        Self {
            board,
            you,
            parameters,
            model,
            rivals: &[],
            seed: None,
            bias,
            side_line_visits: None,
        }
    }
}

pub(crate) struct Limits<'a> {
    pub cache: &'a TreeCache,
    /// Is told the nodes so far, and says when to stop.
    pub stop: &'a mut dyn FnMut(u64) -> bool,
    pub spare: Option<SpareThreads<'a>>,
    /// Takes analyses from the middle of the search, which goes on as if it had made none.
    pub on_progress: Option<&'a dyn Fn(Analysis)>,
    /// It goes on in the tree of this same turn, and not in that of an earlier one.
    pub is_continued: bool,
}

impl<'a> Limits<'a> {
    /// On this thread alone.
    pub fn new(cache: &'a TreeCache, stop: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { cache, stop, spare: None, on_progress: None, is_continued: false }
    }
}

//! What a search found.

use crate::board::Direction;

/// The expected turns, each with a move for each seat of the board that lives to make one.
pub(crate) type Line = Vec<Vec<Option<Direction>>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Report {
    /// The turns that it looked ahead: those of the mean simulation.
    pub depth: u32,
    /// Those that the choice took.
    pub nodes: u64,
    pub best: Direction,
    /// By [`Direction::index`]; `None` for a move that was left out.
    pub outlooks: [Option<Outlook>; 4],
}

impl Report {
    /// The line of the best move.
    pub fn line(&self) -> &[Vec<Option<Direction>>] {
        self.outlooks[self.best.index()].as_ref().map_or(&[], |outlook| &outlook.line)
    }
}

/// What the search expects of one move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outlook {
    pub value: Value,
    /// The expected result, 0 to 1: the share of the rivals that we outlast, or in a tournament the
    /// chance of first place.
    pub chance: f32,
    pub line: Line,
    /// The turns within which we die whatever the rivals do, unless food appears.
    pub dead_by: Option<u32>,
    /// The turns within which a rival that guesses this move can leave us in last place.
    pub lost_in: Option<usize>,
    /// The value holds the price of heads that may meet, where the line has them miss.
    pub risks_heads: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    /// It wins within `turns`, whatever the rivals do.
    Win {
        turns: u32,
    },
    /// A rival that guesses this move leaves us in last place within `turns`. `punished` is 1 less
    /// the expected result.
    Loss {
        turns: u32,
        punished: f32,
    },
    Estimate(i32),
}

//! What a search found.

use crate::board::Direction;

/// The expected turns, each with a move for each seat of the board that lives to make one.
pub(crate) type Line = Vec<Vec<Option<Direction>>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Report {
    /// The last round that was finished. A round is about one turn; forced lines go further.
    pub depth: u32,
    /// Those that the choice took.
    pub nodes: u64,
    /// The nodes that the finished rounds took.
    pub settled_nodes: u64,
    pub best: Direction,
    /// The line of the best move.
    pub line: Line,
    /// By [`Direction::index`]; `None` for a move that was left out.
    pub outlooks: [Option<Outlook>; 4],
}

/// What the search expects of one move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outlook {
    pub value: Value,
    /// The expected result, 0 to 1: the chance of winning a duel, and in a crowd the share of the
    /// rivals that we outlast. It is an upper bound where the value is.
    pub chance: f32,
    pub line: Line,
    /// We die within the line whatever the rivals do, unless food appears.
    pub certain_death: bool,
    /// The value holds the price of heads that may meet, where the line has them miss.
    pub risks_heads: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    /// It wins within `turns`, whatever the rivals do.
    Win {
        turns: u32,
    },
    /// Rivals that guess our moves kill us within `turns`. `punished` is how likely the game is
    /// then to be lost, and is 1 only where no guess is needed.
    Loss {
        turns: u32,
        punished: f32,
    },
    Estimate(i32),
    /// The search went no further once it knew that the move is not the best.
    AtMost(i32),
}

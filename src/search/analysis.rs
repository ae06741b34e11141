//! What a search found. Seats are those of the board that it was asked about.

use super::Verdict;
use super::proofs::Bounds;
use crate::board::Direction;
use crate::eval::{Score, score_of};

/// Some turns, each with a move for each seat that lives to make one.
pub(crate) type Line = Vec<Vec<Option<Direction>>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Analysis {
    /// The turns that it looked ahead: those of the mean simulation.
    pub depth: u32,
    /// Those that the choice took.
    pub nodes: u64,
    /// Our moves that were not left out. The choice is first.
    pub moves: Vec<MoveAnalysis>,
    /// `None` for a seat that is dead, or too far off to choose its moves.
    pub seats: Vec<Option<SeatAnalysis>>,
    /// The same of the well-visited positions below, each with the turns that lead there. None lies
    /// past a royale's shrink, which a line cannot tell of.
    pub side_lines: Vec<(Line, Vec<Option<SeatAnalysis>>)>,
    /// Of each joint move, and each side that a royale may lose with it.
    pub outcomes: Vec<Outcome>,
}

/// By seat, of up to four: a move, and the result that is expected after all of them.
pub(crate) type Outcome = [Option<(Direction, f32)>; 4];

impl Analysis {
    pub fn best(&self) -> &MoveAnalysis {
        &self.moves[0]
    }

    pub fn of(&self, direction: Direction) -> Option<&MoveAnalysis> {
        self.moves.iter().find(|it| it.direction == direction)
    }

    /// The line of the best move.
    pub fn line(&self) -> &[Vec<Option<Direction>>] {
        &self.best().line
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MoveAnalysis {
    pub direction: Direction,
    pub verdict: Verdict,
    /// The expected result, 0 to 1: the share of the rivals that we outlast, or in a tournament the
    /// chance of first place.
    pub chance: f32,
    /// What is proven of that result. The upper bound is for a rival that guesses this move.
    pub(super) bounds: Bounds,
    /// The turns that are expected.
    pub line: Line,
    /// The turns within which we die whatever the rivals do, unless food appears.
    pub dead_by: Option<u32>,
    /// The turns within which a rival that guesses this move can leave us in last place.
    pub lost_in: Option<u32>,
    /// The chance holds the price of heads that may meet, where the line has them miss.
    pub risks_heads: bool,
}

impl MoveAnalysis {
    /// What the choice goes by: the score of its chance, and the priorities' `bias`.
    pub(super) fn total(&self, bias: impl Fn(Direction) -> Score) -> Score {
        score_of(self.chance) + bias(self.direction)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SeatAnalysis {
    /// Its expected result among the snakes that live in that position.
    pub chance: f32,
    /// By [`Direction::index`], how likely it is to make each move.
    pub strategy: [f32; 4],
}

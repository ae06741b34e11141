//! One of our moves at the root, and the latest that is known of it.

use crate::board::Direction;
use crate::search::score::{PROVEN, Score, WIN, turns_to_end};
use crate::search::table::Reply;

/// What any position is worth while we live in it: rivals blunder, and their replies come late.
pub(super) const ALIVE: f32 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub direction: Direction,
    pub bias: Score,
    pub score: Score,
    /// The score is no mere upper bound.
    pub exact: bool,
    /// The round that the score is from.
    pub round: u32,
    /// Rivals that guess our moves can bring about our death. That ends its paranoid search.
    pub lost: bool,
    /// The expected reply.
    pub reply: Reply,
    /// The score after that reply, which is the row's own unless it is a mean.
    pub line_score: Score,
    /// One of the replies in the mean kills us at once.
    pub risks_heads: bool,
    /// The expected result against rivals that must guess, where some move is lost.
    pub gamble: Option<f32>,
    pub survival: Survival,
}

/// How long we can live after a move, if the rivals' moves are the best for us.
#[derive(Clone, Copy)]
pub(super) enum Survival {
    /// We die on this turn at the latest, at best together with the last rival if it `may_draw`.
    DeadBy { turn: u32, may_draw: bool },
    /// We may still be alive after this many turns.
    AtLeast(u32),
}

impl Row {
    pub fn new(direction: Direction, bias: Score) -> Self {
        Self {
            direction,
            bias,
            score: 0,
            exact: false,
            round: 0,
            lost: false,
            reply: Reply::default(),
            line_score: 0,
            risks_heads: false,
            gamble: None,
            survival: Survival::AtLeast(0),
        }
    }

    pub fn is_won(&self) -> bool {
        self.exact && self.score >= PROVEN
    }

    pub fn is_doomed(&self) -> bool {
        matches!(self.survival, Survival::DeadBy { .. })
    }

    pub fn is_safe(&self) -> bool {
        !self.lost && !self.is_doomed()
    }

    pub fn total(&self) -> Score {
        if self.score.abs() >= PROVEN { self.score } else { self.score + self.bias }
    }

    /// The expected result of a move that is not safe.
    pub fn expected_result(&self) -> f32 {
        match self.survival {
            Survival::DeadBy { may_draw, .. } => f32::from(may_draw) * late_loss(-WIN) / 2.0,
            Survival::AtLeast(_) => self.gamble.unwrap_or(0.0) + late_loss(self.score),
        }
    }

    /// Orders the rows: certain deaths (a draw first, then by how late), then gambles by their expected result, then safe moves.
    /// Among those a deeper round counts first, since its rows were weighed against each other.
    pub fn rank(&self) -> (u8, u32, bool, Score) {
        match self.survival {
            Survival::DeadBy { turn, may_draw } => (u8::from(may_draw), turn, false, self.score),
            // The bits of a positive float have its order.
            _ if self.lost => (2, self.expected_result().to_bits(), false, self.bias),
            _ => (3, self.round, self.exact, self.total()),
        }
    }
}

/// A late loss is worth a little, and less than living: it places higher, and rivals may miss it.
pub(super) fn late_loss(score: Score) -> f32 {
    let turns = turns_to_end(score) as f32 + 1.0;
    ALIVE * turns / (turns + 20.0)
}

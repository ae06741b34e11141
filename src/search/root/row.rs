//! One of our moves at the root, and the latest that is known of it.

use crate::board::Direction;
use crate::eval;
use crate::search::parameters::Parameters;
use crate::search::score::{
    DRAWN, LIKELY_PER_TURN, LIKELY_WIN, LOST, PROVEN, Score, WIN, turns_to_end,
};
use crate::search::table::Reply;

/// What any position is worth while we live in it: rivals blunder, and their replies come late.
const ALIVE: f32 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub direction: Direction,
    pub bias: Score,
    /// A win or a loss that is forced, or else 0.
    pub forced: Score,
    /// The strongest reply, by which it is.
    pub reply: Reply,
    /// The turns to which it has been searched for that.
    pub round: u32,
    /// The round that first found it.
    pub forced_since: u32,
    pub survival: Survival,
    /// The expected result by the simulations.
    pub simulated: f32,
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
        let (reply, survival) = (Reply::default(), Survival::AtLeast(0));
        Self {
            direction,
            bias,
            forced: 0,
            reply,
            round: 0,
            forced_since: 0,
            survival,
            simulated: 0.0,
        }
    }

    /// The simulations see a quick loss, and weigh it by how likely the rivals are to guess right.
    /// They may have missed a slow one.
    pub fn take_result(&mut self, result: f32, parameters: &Parameters) {
        let is_slow = self.is_lost() && turns_to_end(self.forced) as f32 > parameters.kill_turns;
        self.simulated = if is_slow { result * parameters.slip.clamp(0.0, 1.0) } else { result };
    }

    pub fn is_won(&self) -> bool {
        self.forced >= PROVEN
    }

    /// Rivals that guess our moves can bring about our death.
    pub fn is_lost(&self) -> bool {
        self.forced <= LOST
    }

    pub fn is_proven_loss(&self) -> bool {
        self.forced <= -PROVEN
    }

    pub fn is_doomed(&self) -> bool {
        matches!(self.survival, Survival::DeadBy { .. })
    }

    pub fn is_safe(&self) -> bool {
        !self.is_lost() && !self.is_doomed()
    }

    /// From 0 to 1.
    pub fn result(&self) -> f32 {
        let alive = if self.is_lost() { late_loss(self.forced) } else { ALIVE };
        match self.survival {
            _ if self.is_won() => 1.0,
            Survival::DeadBy { may_draw, .. } => f32::from(may_draw) * late_loss(-WIN) / 2.0,
            Survival::AtLeast(_) if self.forced > 0 => 1.0 - ALIVE / 2.0,
            Survival::AtLeast(_) => alive + (1.0 - 2.0 * ALIVE) * self.simulated,
        }
    }

    /// What it is worth, without the bias.
    pub fn score(&self) -> Score {
        match self.survival {
            _ if self.forced > 0 => self.forced,
            Survival::DeadBy { may_draw: true, .. } => DRAWN,
            Survival::DeadBy { turn, .. } => LIKELY_PER_TURN * turn as Score - LIKELY_WIN,
            Survival::AtLeast(_) => eval::score_of(self.result()),
        }
    }

    /// From the worst: certain deaths (a draw first, then by how late), proven losses that are
    /// `barred`, the rest by their totals, and proven wins. The result breaks a tie.
    pub fn rank(&self, barred: bool) -> (u8, Score, u32) {
        let (class, score) = match self.survival {
            _ if self.is_won() => (3, self.forced),
            Survival::DeadBy { .. } => (0, self.score()),
            _ => (if barred { 1 } else { 2 }, self.score() + self.bias),
        };
        // The bits of a positive float have its order.
        (class, score, self.result().to_bits())
    }
}

/// A late loss is worth a little, and less than living: it places higher, and rivals may miss it.
fn late_loss(score: Score) -> f32 {
    let turns = turns_to_end(score) as f32 + 1.0;
    ALIVE * turns / (turns + 20.0)
}

//! How a snake died, and whether its replies were getting through.

use std::collections::BTreeSet;

use serde::Serialize;

use super::rescue::Rescue;
use super::study::Study;
use crate::board::{Cause, FULL_HEALTH};
use crate::record::synopsis::Who;

/// A reply that went missing this many turns before a death may well have caused it.
pub(crate) const LAST_TURNS: u32 = 10;

#[derive(Debug, Serialize)]
pub(crate) struct Loss {
    /// The first turn that the snake did not see.
    pub turn: u32,
    pub cause: Option<Cause>,
    pub by: Option<Who>,
    /// The file does not hold the fatal move, so the cause is the likeliest that fits.
    pub inferred: bool,
    /// The number of late replies in the last turns.
    pub late: usize,
    /// The same for replies that were errors.
    pub failed: usize,
    pub rescue: Option<Rescue>,
    /// All of the above in words.
    pub summary: String,
}

impl Loss {
    pub(super) fn of(study: &Study) -> Option<Self> {
        let death = study.synopsis.elimination?;
        // A file that skips the death ends the count at the snake's last known turn.
        let last_seen = study.game.turns[study.game.life(study.player).next_back()?].number;
        let recent = |turns: &BTreeSet<u32>| {
            Vec::from_iter(turns.range(last_seen.saturating_sub(LAST_TURNS - 1)..).copied())
        };
        let late = recent(&study.synopsis.late_turns);
        let failed = recent(&study.synopsis.failed_turns);
        let mut loss = Self {
            turn: death.turn,
            cause: death.cause,
            by: death.by.map(|killer| study.game.who(killer)),
            inferred: death.inferred,
            late: late.len(),
            failed: failed.len(),
            rescue: Rescue::find(study, death),
            summary: String::new(),
        };
        loss.summary = loss.in_words(&late, &failed);
        Some(loss)
    }

    /// For a snake that starved, the first turn from which no move led to food.
    pub(super) fn starving_from(&self) -> Option<u32> {
        let last_meal = self.turn.saturating_sub(FULL_HEALTH.unsigned_abs());
        let from = self.rescue.as_ref().map_or(last_meal, |rescue| rescue.turn + 1);
        (self.cause == Some(Cause::OutOfHealth)).then_some(from)
    }

    /// Whether the network or the host is to blame before the brain is.
    pub(super) fn missed_replies(&self) -> bool {
        self.late + self.failed > 0
    }
}

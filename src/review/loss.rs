//! How a snake lost: its death, why, and where it could have done better.

use std::collections::BTreeSet;

use serde::Serialize;

use super::kind::Kind;
use super::mistakes::{Mistake, decline, mistakes};
use super::rescue::Rescue;
use super::slip::Slip;
use super::study::Study;
use super::{Watcher, hunger};
use crate::board::{Cause, Direction, FULL_HEALTH};
use crate::record::Game;
use crate::record::synopsis::Who;

/// The replies that went missing this many turns before a death are counted with it.
pub(super) const LAST_TURNS: u32 = 10;
/// For a list of hundreds of games.
const GLANCE_NODES: u64 = 3000;

#[derive(Debug, Serialize)]
pub(crate) struct Loss {
    /// The first turn that the snake did not see.
    pub turn: u32,
    pub why: Option<Kind>,
    pub cause: Option<Cause>,
    pub by: Option<Who>,
    /// The file does not hold the fatal move, so the cause is the likeliest that fits.
    pub inferred: bool,
    /// The number of late replies in the last turns.
    pub late: usize,
    /// The same for replies that were errors.
    pub failed: usize,
    pub rescue: Option<Rescue>,
    /// The move that threw most away.
    pub costliest: Option<Mistake>,
    /// Where there is no last chance.
    pub slip: Option<Slip>,
    /// All of the above in words.
    pub summary: String,
    #[serde(skip)]
    pub(super) details: Details,
}

/// What only the summary tells.
#[derive(Debug, Default)]
pub(super) struct Details {
    pub late_turns: Vec<u32>,
    pub failed_turns: Vec<u32>,
    /// A move that would have lived through the last turn.
    pub way_out: Option<Direction>,
    /// The first of the turns that were each judged, where there are any.
    pub judged_from: Option<u32>,
    /// For a snake that starved.
    pub food_until: Option<u32>,
}

/// A loss as a list of games has it.
#[derive(Clone, Serialize)]
pub(crate) struct Glance {
    pub(super) why: Option<Kind>,
    late: usize,
    failed: usize,
}

impl Glance {
    pub fn of(game: &Game, player: usize, watcher: &dyn Watcher) -> Self {
        let study = Study::new(game, player, GLANCE_NODES, watcher);
        let [late, failed] = missed_turns(&study).map(|turns| turns.len());
        Self { why: Kind::of(&study).map(|(kind, _)| kind), late, failed }
    }
}

/// The late and the failed ones before its death. A file that skips the death ends the count at the
/// snake's last known turn.
fn missed_turns(study: &Study) -> [Vec<u32>; 2] {
    let last =
        study.game.life(study.player).next_back().filter(|_| study.synopsis.elimination.is_some());
    let first = last.map(|last| study.turn(last).saturating_sub(LAST_TURNS - 1));
    let recent = |turns: &BTreeSet<u32>| {
        first.iter().flat_map(|&first| turns.range(first..).copied()).collect()
    };
    [&study.synopsis.late_turns, &study.synopsis.failed_turns].map(recent)
}

impl Loss {
    pub(super) fn of(study: &Study) -> Option<Self> {
        let death = study.synopsis.elimination?;
        let ((why, way_out), [late_turns, failed_turns]) =
            (Kind::of(study).unzip(), missed_turns(study));
        let (mistakes, has_starved) = (mistakes(study), death.cause == Some(Cause::OutOfHealth));
        let rescue = match mistakes.first() {
            _ if has_starved => Rescue::by_food(study),
            Some(last) => Some(Rescue::of_mistake(study, last)),
            None if study.synopsis.rivals.is_empty() => Rescue::alone(study),
            None => None,
        };
        let mut loss = Self {
            turn: death.turn,
            why,
            cause: death.cause,
            by: death.by.map(|killer| study.game.who(killer)),
            inferred: death.inferred,
            late: late_turns.len(),
            failed: failed_turns.len(),
            slip: (rescue.is_none() && mistakes.is_empty()).then(|| Slip::of(study)).flatten(),
            rescue,
            costliest: mistakes.into_iter().max_by(|a, b| a.cost().total_cmp(&b.cost())),
            summary: String::new(),
            details: Details {
                late_turns,
                failed_turns,
                way_out: way_out.flatten(),
                judged_from: decline(study).last().map(|&index| study.turn(index)),
                food_until: has_starved.then(|| hunger::last_in_reach(study)).flatten(),
            },
        };
        loss.summary = loss.in_words();
        Some(loss)
    }

    /// Fills in what the snake under review plays on the turns that it names.
    pub(super) fn ask(&mut self, mut now: impl FnMut(u32) -> Option<Direction>) {
        self.rescue.iter_mut().for_each(|rescue| rescue.now = now(rescue.turn));
        if let Some(mistake) = &mut self.costliest {
            let same_turn = self.rescue.as_ref().filter(|rescue| rescue.turn == mistake.turn);
            mistake.now = same_turn.map_or_else(|| now(mistake.turn), |rescue| rescue.now);
        }
    }

    /// For a snake that starved, the first turn from which no move led to food.
    pub(super) fn starving_from(&self) -> Option<u32> {
        let last_meal = self.turn.saturating_sub(FULL_HEALTH.unsigned_abs());
        let from = self.details.food_until.map_or(last_meal, |turn| turn + 1);
        (self.cause == Some(Cause::OutOfHealth)).then_some(from)
    }

    /// Its costliest move, if that was the snake's own.
    pub fn lesson(&self) -> Option<&Mistake> {
        self.costliest.as_ref().filter(|mistake| !mistake.missed)
    }
}

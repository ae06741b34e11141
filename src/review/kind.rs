//! Why a snake lost, in a player's words.

use serde::Serialize;

use super::mistakes::{CLEARLY_BETTER, MAX_TURNS_BACK, Mistake, mistakes};
use super::study::Study;
use crate::board::{Cause, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// Replies that were late or failed cost it the game.
    Late,
    /// It died at once, with a safe move open.
    Blunder,
    Trapped,
    /// A longer head beat it, and no guess would have helped for long.
    Outgrown,
    /// It had to guess a rival's move, and another would have played on.
    Guess,
    Starved,
    Hazard,
}

/// A guess that leaves less than this only puts the loss off.
const PLAYS_ON: f32 = 0.1;

impl Kind {
    /// With the move that would have lived through the last turn, where that is the point. `None` where
    /// the file does not show the death. Most losses need one search, or none.
    pub(super) fn of(study: &Study) -> Option<(Self, Option<Direction>)> {
        let (death, last) = (study.synopsis.elimination?, study.last_turns().next()?);
        let (cause, open) = (death.cause?, study.other_moves(last));
        let safe = safe_move(study, last, cause, &open);
        if (safe.is_some() && study.is_missed(last)) || is_lost_to_lateness(study) {
            return Some((Self::Late, None));
        }
        Some(match cause {
            Cause::OutOfHealth => (Self::Starved, None),
            _ if safe.is_some() => (Self::Blunder, safe),
            Cause::Hazard => (Self::Hazard, None),
            Cause::HeadCollision => Self::of_heads(study, last, death.by, &open),
            _ => (Self::Trapped, None),
        })
    }

    fn of_heads(
        study: &Study,
        last: usize,
        killer: Option<usize>,
        open: &[Direction],
    ) -> (Self, Option<Direction>) {
        let board = study.board(last);
        let worth = |&way: &Direction| {
            let after = study.replayed(last, &[(study.player, way)]);
            let living = board.living().count();
            let worth = study.worth(&study.judge, &after, living)? - study.overall(0.0, living);
            after.snakes[study.player].is_alive().then_some((way, worth))
        };
        let best = open.iter().filter_map(worth).max_by(|a, b| a.1.total_cmp(&b.1));
        let length = |seat: usize| board.snakes.get(seat).map(|snake| snake.length());
        let is_longer = killer.is_none_or(|killer| length(killer) > length(study.player));
        match best {
            Some((way, worth)) if worth >= PLAYS_ON || !is_longer => (Self::Guess, Some(way)),
            _ if is_longer => (Self::Outgrown, None),
            _ => (Self::Trapped, None),
        }
    }

    pub fn name(self) -> &'static str {
        ["late", "blunder", "trapped", "outgrown", "guess", "starved", "hazard"][self as usize]
    }
}

/// The best of the `open` moves that makes the fatal one a blunder. A meeting of heads is a gamble,
/// unless a move that risks none was clearly better.
fn safe_move(study: &Study, last: usize, cause: Cause, open: &[Direction]) -> Option<Direction> {
    let played = study.played(last).filter(|_| !open.is_empty())?;
    let (board, rating) = (study.board(last), study.judged(last));
    let is_safe = |&way: &Direction| {
        let is_sure = !rating.is_doomed(way) && study.is_uncontested(&board, way);
        let is_better = rating.lead(way, played) >= Some(CLEARLY_BETTER);
        match cause {
            Cause::HeadCollision | Cause::Hazard => is_sure && is_better,
            _ => is_sure || is_better,
        }
    };
    let chance = |way: &Direction| rating.after(*way).unwrap_or(0.0);
    open.iter().copied().filter(is_safe).max_by(|a, b| chance(a).total_cmp(&chance(b)))
}

/// Whether missed replies threw away the last chance, or more than any move of its own did.
fn is_lost_to_lateness(study: &Study) -> bool {
    if !study.last_turns().take(MAX_TURNS_BACK).any(|index| study.is_missed(index)) {
        return false;
    }
    let all = mistakes(study);
    let costs = |missed: bool| all.iter().filter(move |it| it.missed == missed).map(Mistake::cost);
    all.first().is_some_and(|last| last.missed)
        || costs(true).sum::<f64>() > costs(false).fold(0.0, f64::max)
}

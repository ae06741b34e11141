//! Why a snake lost, in a player's words.

use serde::{Deserialize, Serialize};

use super::judgement::{Fate, Judgement, Rating};
use super::seat::Seat;
use crate::board::{Cause, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Late,
    Blunder,
    Trapped,
    Outgrown,
    Guess,
    Starved,
    Hazard,
    Forfeit,
}

impl Kind {
    /// With the move that would have done better on the last turn, where that is the point. `None`
    /// where the file does not show the death.
    pub(super) fn of(seat: &Seat, judgement: &Judgement) -> Option<(Self, Option<Direction>)> {
        if seat.synopsis.forfeited {
            return Some((Self::Forfeit, None));
        }
        let (death, last) =
            (seat.synopsis.elimination?, judgement.ratings.get(&seat.last_turns().next()?)?);
        let (cause, safe) = (death.cause?, safe_move(seat, last, death.cause?));
        if (safe.is_some() && seat.is_missed(last.index)) || is_lost_to_lateness(seat, judgement) {
            return Some((Self::Late, None));
        }
        let (board, you) = (seat.board(last.index), seat.player);
        let is_near = |rival: usize| {
            board.grid.distance(board.snakes[rival].head(), board.snakes[you].head()) <= 2
        };
        let mut killers =
            board.living().filter(|&(rival, _)| death.by.map_or(is_near(rival), |it| it == rival));
        let is_longer = killers.any(|(_, rival)| rival.length() > board.snakes[you].length());
        Some(match (cause, last.hindsight.and_then(|it| it.better)) {
            (Cause::OutOfHealth, _) => (Self::Starved, None),
            _ if safe.is_some() => (Self::Blunder, safe),
            (Cause::Hazard, _) => (Self::Hazard, None),
            (Cause::HeadCollision, Some(better)) => (Self::Guess, Some(better)),
            (Cause::HeadCollision, None) if is_longer => (Self::Outgrown, None),
            _ => (Self::Trapped, None),
        })
    }

    /// Its name in the JSON, and what it means.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Late => ("late", "its replies did not come in time"),
            Self::Blunder => ("blunder", "it dies at once, with a safe move open"),
            Self::Trapped => ("trapped", "it runs out of room"),
            Self::Outgrown => ("outgrown", "a longer head beats it"),
            Self::Guess => ("guess", "it has to guess a rival's move, and is wrong"),
            Self::Starved => ("starved", "it runs out of health"),
            Self::Hazard => ("hazard", "the hazards take its health"),
            Self::Forfeit => ("forfeit", "its server goes away"),
        }
    }
}

/// The best move that makes the fatal one a blunder. A meeting of heads is a gamble, unless a move
/// that risks none was clearly better than every move that it may have made.
fn safe_move(seat: &Seat, last: &Rating, cause: Cause) -> Option<Direction> {
    let (board, fits) = (seat.board(last.index), seat.synopsis.elimination?.fits);
    let is_safe = |&way: &Direction| {
        let is_sure = last.fate(way) >= Fate::Open && seat.is_uncontested(&board, way);
        let mut fatal = Direction::ALL.into_iter().filter(|it| fits[it.index()]);
        let is_better = fatal.all(|fatal| last.is_clear(last.lead(way, fatal)));
        match cause {
            Cause::HeadCollision | Cause::Hazard => is_sure && is_better,
            _ => is_sure || is_better,
        }
    };
    let safe =
        seat.other_moves(last.index).into_iter().filter(|_| fits.contains(&true)).filter(is_safe);
    safe.max_by(|&a, &b| last.lead(a, b).total_cmp(&0.0))
}

/// Whether missed replies threw away the last chance, or more than any move of its own did.
fn is_lost_to_lateness(seat: &Seat, judgement: &Judgement) -> bool {
    let costs = |missed: bool| {
        let mistakes = judgement.decline().filter(|it| it.is_mistake());
        mistakes.filter(move |it| seat.is_missed(it.index) == missed).map(Rating::regret)
    };
    judgement.last_chance().is_some_and(|last| seat.is_missed(last.index))
        || costs(true).sum::<f64>() > costs(false).fold(0.0, f64::max)
}

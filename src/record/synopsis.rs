//! What a file says of one snake's game, with no search.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Game;
use super::elimination::Elimination;
use super::fate::Outcome;
use crate::board::letter;
use crate::rules::Ladder;
use crate::wire::Miss;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Synopsis {
    pub you: Who,
    pub rivals: Vec<Rival>,
    pub ladder: Option<Ladder>,
    pub outcome: Outcome,
    /// Deaths on one turn share a place: 1, 2, 2, 4. `None` where the file does not show it.
    pub place: Option<usize>,
    /// The turns whose requests it answered too late.
    pub late_turns: BTreeSet<u32>,
    /// Those that it answered with an error, or with no move.
    pub failed_turns: BTreeSet<u32>,
    #[serde(skip)]
    pub elimination: Option<Elimination>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Who {
    pub id: String,
    pub name: String,
    pub letter: char,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Rival {
    #[serde(flatten)]
    pub who: Who,
    /// It outlived the snake in question.
    pub ahead: bool,
}

impl Game {
    pub(crate) fn synopsis(&self, player: usize) -> Synopsis {
        let (eliminations, outcome) = (self.eliminations(), self.outcome(player));
        let elimination = eliminations[player];
        let rival = |other: usize| {
            let outlived =
                |ours: Elimination| eliminations[other].is_none_or(|it| it.turn > ours.turn);
            let ahead = outcome == Outcome::Lost && elimination.is_some_and(outlived);
            Rival { who: self.who(other), ahead }
        };
        let rivals = Vec::from_iter((0..self.roster.len()).filter(|&it| it != player).map(rival));
        let place = match outcome {
            Outcome::Won | Outcome::Drawn => Some(1),
            Outcome::Lost => elimination.map(|_| 1 + rivals.iter().filter(|it| it.ahead).count()),
            Outcome::Unfinished | Outcome::Ended => None,
        };
        let missed = |miss: Miss| {
            let noted = self
                .turns
                .iter()
                .filter(move |turn| turn.pose(player).is_some_and(|pose| pose.miss == Some(miss)));
            noted.map(|turn| turn.number)
        };
        Synopsis {
            you: self.who(player),
            rivals,
            ladder: Ladder::of(&self.board(0), self.roster.len()),
            outcome,
            place,
            late_turns: missed(Miss::Late).chain(self.seen_late(player, elimination)).collect(),
            failed_turns: missed(Miss::Failed).collect(),
            elimination,
        }
    }

    pub(crate) fn who(&self, player: usize) -> Who {
        let snake = &self.roster[player];
        Who { id: snake.id.clone(), name: snake.name.clone(), letter: letter(player) }
    }

    /// The turns on which a latency, or a recorded answer, shows a late reply.
    fn seen_late(&self, player: usize, elimination: Option<Elimination>) -> Vec<u32> {
        let (mut late, timeout) = (Vec::new(), self.info.timeout_ms);
        for (index, turn) in self.turns.iter().enumerate() {
            let Some(pose) = turn.pose(player) else { continue };
            // A turn brings the latency of the reply to the one before.
            late.extend(turn.number.checked_sub(1).filter(|_| pose.latency_ms >= Some(timeout)));
            if let Some(answer) = turn.answer.as_ref().filter(|_| self.owner == Some(player)) {
                let played = self.move_played(index, player, elimination);
                let overruled = played.is_some_and(|played| played != answer.direction);
                late.extend((overruled || answer.ms >= timeout).then_some(turn.number));
            }
        }
        late
    }
}

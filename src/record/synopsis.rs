//! What a file says of one snake's game, with no search.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::elimination::Elimination;
use super::fate::Outcome;
use super::turn::Turn;
use super::{ChoiceError, Game, Origin, printable};
use crate::board::letter;
use crate::rules::{Ladder, share_outlasted};
use crate::stats::mean;
use crate::wire::Miss;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Synopsis {
    pub you: Who,
    pub rivals: Vec<Rival>,
    pub ladder: Option<Ladder>,
    #[serde(flatten, serialize_with = "date_and_version")]
    pub origin: Origin,
    pub outcome: Outcome,
    /// Its server went away, so it placed last, and its last moves were not its own.
    pub forfeited: bool,
    /// Deaths on one turn share a place: 1, 2, 2, 4. `None` where the file does not show it.
    pub place: Option<usize>,
    /// The share of its rivals that it outlasted, where it has a place.
    pub outlasted: Option<f64>,
    /// The turns whose requests it answered too late.
    pub late_turns: BTreeSet<u32>,
    /// Those that it answered with an error, or with no move.
    pub failed_turns: BTreeSet<u32>,
    #[serde(skip)]
    pub elimination: Option<Elimination>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Who {
    pub id: String,
    pub name: String,
    pub letter: char,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rival {
    #[serde(flatten)]
    pub who: Who,
    /// It outlived the snake in question.
    pub ahead: bool,
    /// 1 if that snake outlived it, a half if neither did, else 0.
    pub score: f64,
}

/// With its letter, since two snakes may share a name.
impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.letter)
    }
}

fn date_and_version<S: Serializer>(origin: &Origin, serializer: S) -> Result<S::Ok, S::Error> {
    json!({"date": origin.date, "version": origin.version}).serialize(serializer)
}

impl Game {
    pub(crate) fn synopsis(&self, player: usize) -> Synopsis {
        let eliminations = self.eliminations();
        let (result, elimination) = (self.result_given(&eliminations), eliminations[player]);
        let (outcome, forfeited) =
            (self.outcome_given(&result, player), result.fates[player].forfeited);
        let is_placed = match outcome {
            Outcome::Won | Outcome::Drawn => true,
            Outcome::Lost => forfeited || elimination.is_some(),
            Outcome::Unfinished | Outcome::Ended => false,
        };
        let place = is_placed.then(|| result.place(player));
        let rival = |other: usize| {
            let score = share_outlasted(place.as_slice(), &[result.place(other)]);
            Rival { who: self.who(other), ahead: score == Some(0.0), score: score.unwrap_or(0.5) }
        };
        let rivals = Vec::from_iter((0..self.roster.len()).filter(|&it| it != player).map(rival));
        Synopsis {
            you: self.who(player),
            outlasted: place.and(result.outlasted(player)),
            forfeited,
            rivals,
            ladder: self.ladder(),
            origin: Origin {
                version: self.origin.version.clone().filter(|_| self.owner == Some(player)),
                ..self.origin.clone()
            },
            outcome,
            place,
            late_turns: self.late_turns(player, elimination),
            failed_turns: self.noted(player, Miss::Failed).collect(),
            elimination,
        }
    }

    /// The player called `you`, with its synopsis and place. Where several have that name they are one
    /// side, as in a match's standings: the player is the best placed, and the place is their mean.
    pub(crate) fn side(
        &self,
        you: Option<&str>,
    ) -> Result<(usize, Synopsis, Option<f64>), ChoiceError> {
        let name = you.map(printable);
        let own = match self.player(you) {
            Ok(player) => vec![player],
            Err(error) => {
                let named = (0..self.roster.len())
                    .filter(|&at| Some(&self.roster[at].name) == name.as_ref());
                Some(Vec::from_iter(named)).filter(|it| !it.is_empty()).ok_or(error)?
            }
        };
        let result = self.result();
        let player = own.iter().copied().min_by_key(|&it| result.place(it)).expect("it has a seat");
        let (mut synopsis, ours) =
            (self.synopsis(player), Vec::from_iter(own.iter().map(|&it| result.place(it))));
        let others = Vec::from_iter((0..self.roster.len()).filter(|it| !own.contains(it)));
        if own.len() > 1 && synopsis.place.is_some() {
            let theirs = Vec::from_iter(others.iter().map(|&it| result.place(it)));
            let rival = |&other: &usize| {
                let score = share_outlasted(&ours, &[result.place(other)]).unwrap_or(0.5);
                Rival { who: self.who(other), ahead: score == 0.0, score }
            };
            (synopsis.rivals, synopsis.outlasted) =
                (others.iter().map(rival).collect(), share_outlasted(&ours, &theirs));
            if synopsis.outcome == Outcome::Drawn && result.firsts().all(|it| own.contains(&it)) {
                synopsis.outcome = Outcome::Won;
            }
        }
        let place = synopsis.place.and(mean(ours.iter().map(|&it| it as f64)));
        Ok((player, synopsis, place))
    }

    /// What `--you` takes for `player` in this game: its name, if that is its alone.
    pub(crate) fn handle(&self, player: usize) -> String {
        let Who { id, name, letter } = self.who(player);
        [name, id]
            .into_iter()
            .find(|it| self.player(Some(it)) == Ok(player))
            .unwrap_or(letter.into())
    }

    pub(crate) fn who(&self, player: usize) -> Who {
        let snake = &self.roster[player];
        Who { id: snake.id.clone(), name: snake.name.clone(), letter: letter(player) }
    }

    fn noted(&self, player: usize, miss: Miss) -> impl Iterator<Item = u32> {
        let is_noted =
            move |turn: &&Turn| turn.pose(player).is_some_and(|it| it.miss == Some(miss));
        self.turns.iter().filter(is_noted).map(|turn| turn.number)
    }

    /// The turns on which a note, a latency or a recorded answer shows a late reply.
    pub(crate) fn late_turns(
        &self,
        player: usize,
        elimination: Option<Elimination>,
    ) -> BTreeSet<u32> {
        let (mut late, timeout) =
            (BTreeSet::from_iter(self.noted(player, Miss::Late)), self.info.timeout_ms);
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

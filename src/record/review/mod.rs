//! Asking today's brain about a game that was played before.

mod loss;
mod print;
mod tally;

use serde::Serialize;

pub(crate) use loss::Loss;
pub(crate) use tally::Tally;

use super::fate::{Elimination, Outcome};
use super::{ChoiceError, Game};
use crate::board::{Board, Direction, TextBoard, letter};
use crate::brain::{Brain, Decision, Effort, Verdict, Why};
use crate::search::Table;

/// A few hundredths of a second a turn.
pub(crate) const DEFAULT_NODES: u64 = 100_000;

/// Is told how a review is going, and may hold it up or call it off.
pub(crate) trait Watcher: Sync {
    /// Called often, also from inside a search. After a `false` the review is not worth reading.
    fn carry_on(&self) -> bool {
        true
    }

    fn progress(&self, _turns_done: usize, _turns: usize) {}
}

impl Watcher for () {}

pub(crate) struct Reviewer<'a> {
    /// The name of `brain`.
    pub snake: &'a str,
    pub brain: &'a Brain,
    pub nodes: u64,
    /// Whether to keep each turn's scores, thoughts and board.
    pub in_full: bool,
    pub watcher: &'a dyn Watcher,
}

/// `docs/replay.md` describes the JSON.
#[derive(Debug, Serialize)]
pub(crate) struct Review {
    pub game: String,
    pub you: Who,
    pub snake: String,
    pub nodes: u64,
    pub outcome: Outcome,
    pub warnings: Vec<String>,
    pub turns: Vec<TurnReview>,
    pub loss: Option<Loss>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Who {
    pub id: String,
    pub name: String,
    pub letter: char,
}

#[derive(Debug, Serialize)]
pub(crate) struct TurnReview {
    pub turn: u32,
    pub played: Option<Direction>,
    /// What a recording says that we answered. A late answer is not the one played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answered: Option<Direction>,
    #[serde(rename = "move")]
    pub direction: Direction,
    pub differs: bool,
    /// Of winning, where the brain looked ahead.
    pub chance: Option<f64>,
    #[serde(skip)]
    pub verdicts: [Verdict; 4],
    #[serde(flatten)]
    pub reasons: Option<Reasons>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Reasons {
    /// In the text notation.
    pub board: String,
    #[serde(flatten)]
    pub why: Why,
}

impl Who {
    fn is(game: &Game, player: usize) -> Self {
        let snake = &game.roster[player];
        Self { id: snake.id.clone(), name: snake.name.clone(), letter: letter(player) }
    }
}

impl Reviewer<'_> {
    /// Reviews one `turn`, or all, from the seat of the snake called `you`.
    pub fn review(
        &self,
        game: &Game,
        you: Option<&str>,
        turn: Option<u32>,
    ) -> Result<Review, ChoiceError> {
        let player = game.player(you)?;
        let indices = match turn {
            Some(_) => vec![game.index(player, turn)?],
            None => game.life(player).collect(),
        };
        let elimination = game.eliminations()[player];
        let mut turns = Vec::new();
        for &index in indices.iter().take_while(|_| self.watcher.carry_on()) {
            turns.extend(self.review_turn(game, index, player, elimination));
            self.watcher.progress(turns.len(), indices.len());
        }
        Ok(Review {
            game: game.info.id.clone(),
            you: Who::is(game, player),
            snake: self.snake.into(),
            nodes: self.nodes,
            outcome: game.outcome(player),
            warnings: game.warnings.clone(),
            turns,
            loss: elimination.map(|elimination| {
                Loss::study(game, player, elimination, self.nodes, self.watcher)
            }),
        })
    }

    fn review_turn(
        &self,
        game: &Game,
        index: usize,
        player: usize,
        elimination: Option<Elimination>,
    ) -> Option<TurnReview> {
        let (board, seat) = (game.board(index), game.turns[index].seat(player)?);
        let decision = decide(self.brain, &board, seat, self.nodes, self.watcher);
        let played = game.move_played(index, player, elimination);
        let answer = game.turns[index].answer.as_ref().filter(|_| game.owner == Some(player));
        Some(TurnReview {
            turn: board.turn(),
            played,
            answered: answer.map(|answer| answer.direction),
            direction: decision.direction,
            differs: played.is_some_and(|played| played != decision.direction),
            chance: chance(&decision),
            verdicts: decision.verdicts,
            reasons: self.in_full.then(|| Reasons {
                why: decision.why(&board),
                board: TextBoard::new(board, seat).to_string(),
            }),
        })
    }
}

/// With a fresh table, so that a turn gets the same answer alone as in a whole review.
fn decide(
    brain: &Brain,
    board: &Board,
    seat: usize,
    nodes: u64,
    watcher: &dyn Watcher,
) -> Decision {
    let stop = move |searched| searched >= nodes || !watcher.carry_on();
    brain.decide(board, seat, &mut Effort::until(Table::for_nodes(nodes), stop).explained())
}

fn chance(decision: &Decision) -> Option<f64> {
    if decision.verdict(decision.direction) == Verdict::RuledOut {
        return Some(0.0);
    }
    let value = decision.search.as_ref()?.values[decision.direction.index()]?;
    Some((f64::from(value.chance()) * 1e3).round() / 1e3)
}

#[cfg(test)]
mod tests;

//! The routes that take a game: its timeline, and its review.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use serde::{Deserialize, Serialize};

use super::Dev;
use super::input::{BrainChoice, invalid, json, query, with_body};
use super::position::spread_out;
use crate::board::{Direction, TextBoard};
use crate::record::review::Reviewer;
use crate::record::synopsis::Synopsis;
use crate::record::{ChoiceError, Game, MAX_GAME_BYTES, ReadError, decode_text};
use crate::rules::Ladder;
use crate::server::refusal::Refusal;
use crate::wire::Frame;

const GAME: (&str, usize) = ("game", MAX_GAME_BYTES);
/// Turns times cells. Each turn of a review may have a thought on every cell.
const MAX_REVIEWED_CELLS: usize = 2_000_000;

#[derive(Deserialize)]
struct Question {
    you: Option<String>,
    turn: Option<u32>,
    /// Leaves out each turn's board and thoughts.
    #[serde(default)]
    brief: bool,
}

/// A timeline, with what the page says of the game as a whole.
#[derive(Serialize)]
struct Overview<Timeline> {
    #[serde(flatten)]
    timeline: Timeline,
    wrapped: bool,
    ladder: String,
    /// By player.
    results: Vec<Synopsis>,
    accept: Vec<Direction>,
}

pub(super) async fn timeline(State(dev): State<Arc<Dev>>, body: Body) -> Result<Response, Refusal> {
    with_body(&dev.short_jobs, body, GAME, |bytes, _| {
        let (game, accept) = match saved_test(bytes) {
            Some(test) => test,
            None => (Game::parse(bytes).map_err(unreadable)?, Vec::new()),
        };
        Ok(json(&Overview {
            timeline: game.timeline(),
            wrapped: game.grid.is_wrapped(),
            ladder: kind_of_game(&game),
            results: (0..game.roster.len()).map(|player| game.synopsis(player)).collect(),
            accept,
        }))
    })
    .await
}

/// A text board with its own letters and the moves that it accepts, so that it saves as it opened.
fn saved_test(bytes: &[u8]) -> Option<(Game, Vec<Direction>)> {
    let (test, letters) = TextBoard::with_letters(&decode_text(bytes)).ok()?;
    let frame = Frame::unnamed(spread_out(&test.board, &letters));
    Some((Game::of_frame(&frame, Some(letters[test.you])), test.accept))
}

/// The game's ladder or, where it is on none, its rules and size.
pub(super) fn kind_of_game(game: &Game) -> String {
    let (ruleset, map) = (&*game.info.ruleset, &*game.info.map);
    let size = format!("{}×{}", game.grid.width(), game.grid.height());
    match Ladder::of(&game.board(0), game.roster.len()) {
        Some(ladder) => ladder.name().into(),
        None if ["standard", "empty", "", ruleset].contains(&map) => format!("{ruleset} {size}"),
        None if ruleset == "standard" => format!("{map} {size}"),
        None => format!("{ruleset} {map} {size}"),
    }
}

pub(super) async fn review(
    State(dev): State<Arc<Dev>>,
    uri: Uri,
    body: Body,
) -> Result<Response, Refusal> {
    let (question, choice): (Question, BrainChoice) = (query(&uri)?, query(&uri)?);
    let nodes = choice.nodes()?;
    with_body(&dev.clone().reviews, body, GAME, move |bytes, watcher| {
        let game = &Game::parse(bytes).map_err(unreadable)?;
        let is_in_full = !question.brief && question.turn.is_none();
        if is_in_full && game.turns.len() * game.grid.area() > MAX_REVIEWED_CELLS {
            return Err(invalid("turn", "needed, since the game is too long to review at once"));
        }
        let snake = choice.snake().unwrap_or(dev.preset);
        let brain = &dev.brain(choice.snake(), &choice.weights)?;
        let reviewer =
            Reviewer { snake, brain, remote: None, nodes, in_full: !question.brief, watcher };
        match reviewer.review(game, question.you.as_deref(), question.turn) {
            Ok(review) => Ok(json(&review)),
            Err(error @ ChoiceError::NoSuchTurn { .. }) => Err(invalid("turn", error)),
            Err(error) => Err(invalid("you", error)),
        }
    })
    .await
}

fn unreadable(error: ReadError) -> Refusal {
    match error {
        ReadError::TooLarge | ReadError::TurnTooLarge => {
            Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "game", &error.to_string())
        }
        _ => invalid("game", error),
    }
}

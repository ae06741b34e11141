//! The routes that take a game: its timeline, and its review.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Dev;
use super::input::{BrainChoice, invalid, json, query, with_upload};
use super::summary::{Summary, kind_of_game};
use crate::board::Direction;
use crate::matches::brain_checksum;
use crate::record::synopsis::Synopsis;
use crate::record::{ChoiceError, Game, ReadError};
use crate::review::Reviewer;
use crate::server::Refusal;
use crate::wire::MAX_GAME_BYTES;

const GAME: (&str, usize) = ("game", MAX_GAME_BYTES);
/// Turns times cells. Each turn of a review may have a thought on every cell.
const MAX_REVIEWED_CELLS: usize = 2_000_000;

#[derive(Deserialize)]
struct Question {
    /// Its id, where the body holds several.
    game: Option<String>,
    you: Option<String>,
    turn: Option<u32>,
    /// Asks for the list of the body's games, even if it has one.
    #[serde(default)]
    list: bool,
    /// Leaves out each turn's board and thoughts.
    #[serde(default)]
    brief: bool,
    /// Gives every turn the full budget.
    #[serde(default)]
    all: bool,
}

/// A timeline, with what the page says of the game as a whole.
#[derive(Serialize)]
struct Overview<'a, Timeline> {
    #[serde(flatten)]
    timeline: Timeline,
    wrapped: bool,
    ladder: String,
    /// By player.
    results: Vec<Synopsis>,
    accept: &'a [Direction],
}

/// For a file of several games with none chosen, their list.
pub(super) async fn timeline(
    State(dev): State<Arc<Dev>>,
    uri: Uri,
    body: Body,
) -> Result<Response, Refusal> {
    let Question { game: id, list, .. } = query(&uri)?;
    with_upload(&dev.short_jobs, body, GAME, move |upload, watcher| {
        let games = Game::read_all(upload).map_err(unreadable)?;
        if list || (games.len() > 1 && id.is_none()) {
            let listed = games
                .iter()
                .take_while(|_| watcher.carry_on())
                .filter_map(|game| Summary::of(game, None, !list, watcher));
            return Ok(json(&json!({"games": Vec::from_iter(listed), "total": games.len()})));
        }
        let game = Game::pick(games, id.as_deref()).map_err(unreadable)?;
        Ok(json(&Overview {
            timeline: game.timeline(),
            wrapped: game.grid.is_wrapped(),
            ladder: kind_of_game(&game),
            results: (0..game.roster.len()).map(|player| game.synopsis(player)).collect(),
            accept: &game.accept,
        }))
    })
    .await
}

pub(super) async fn review(
    State(dev): State<Arc<Dev>>,
    uri: Uri,
    body: Body,
) -> Result<Response, Refusal> {
    let (question, choice): (Question, BrainChoice) = (query(&uri)?, query(&uri)?);
    let nodes = choice.nodes()?;
    with_upload(&dev.clone().reviews, body, GAME, move |upload, watcher| {
        let game = &Game::read_all(upload)
            .and_then(|all| Game::pick(all, question.game.as_deref()))
            .map_err(unreadable)?;
        let is_in_full = !question.brief && question.turn.is_none();
        if is_in_full && game.turns.len() * game.grid.area() > MAX_REVIEWED_CELLS {
            return Err(invalid("turn", "needed, since the game is too long to review at once"));
        }
        let snake = choice.snake().unwrap_or(dev.presets.first);
        let brain = &dev.brain(choice.snake(), &choice.weights)?;
        let checksum = game.origin.brain.as_ref().map(|_| brain_checksum(brain));
        let reviewer = Reviewer {
            snake,
            brain,
            checksum: checksum.as_deref(),
            remote: None,
            nodes,
            is_named: choice.snake().is_some(),
            every_turn: question.all,
            with_reasons: !question.brief,
            watcher,
            cache: &dev.cache,
        };
        match reviewer.review(game, question.you.as_deref(), question.turn, |_| Ok(())) {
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

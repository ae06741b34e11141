//! The routes that take a game: its timeline, and its review.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use serde::Deserialize;

use super::Dev;
use super::input::{BrainChoice, invalid, json, query, with_body};
use super::jobs::JobQueue;
use crate::record::review::{Reviewer, Watcher};
use crate::record::{ChoiceError, Game, MAX_GAME_BYTES, ReadError};
use crate::server::refusal::Refusal;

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

pub(super) async fn timeline(State(dev): State<Arc<Dev>>, body: Body) -> Result<Response, Refusal> {
    with_game(&dev.short_jobs, body, |game, _| Ok(json(&game.timeline()))).await
}

pub(super) async fn review(
    State(dev): State<Arc<Dev>>,
    uri: Uri,
    body: Body,
) -> Result<Response, Refusal> {
    let (question, choice): (Question, BrainChoice) = (query(&uri)?, query(&uri)?);
    let nodes = choice.nodes()?;
    with_game(&dev.clone().reviews, body, move |game, watcher| {
        if question.turn.is_none() && game.turns.len() * game.grid.area() > MAX_REVIEWED_CELLS {
            return Err(invalid("turn", "needed, since the game is too long to review at once"));
        }
        let (snake, brain) = (choice.snake(), &dev.brain(&choice)?);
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

async fn with_game(
    queue: &JobQueue,
    body: Body,
    answer: impl FnOnce(&Game, &dyn Watcher) -> Result<Response, Refusal> + Send + 'static,
) -> Result<Response, Refusal> {
    with_body(queue, body, ("game", MAX_GAME_BYTES), |bytes, watcher| {
        answer(&Game::parse(bytes).map_err(unreadable)?, watcher)
    })
    .await
}

fn unreadable(error: ReadError) -> Refusal {
    match error {
        ReadError::TooLarge => {
            Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "game", &error.to_string())
        }
        _ => invalid("game", error),
    }
}

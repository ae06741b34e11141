//! The routes that take a game: its timeline, and its review.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::Dev;
use crate::brain::{Brain, STRONGEST};
use crate::record::review::{DEFAULT_NODES, Reviewer, Watcher};
use crate::record::{ChoiceError, Game, MAX_GAME_BYTES, ReadError, printable};
use crate::server::refusal::Refusal;

const MAX_NODES: u64 = 10_000_000;
/// Turns times cells. Each turn of a review may have a thought on every cell.
const MAX_REVIEWED_CELLS: usize = 2_000_000;
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(25);

#[derive(Deserialize)]
pub(super) struct Question {
    you: Option<String>,
    turn: Option<u32>,
    snake: Option<String>,
    nodes: Option<u64>,
    /// TOML that overrides the server's weights.
    #[serde(default)]
    weights: String,
}

pub(super) async fn timeline(State(dev): State<Arc<Dev>>, body: Body) -> Result<Response, Refusal> {
    with_game(&dev, body, |game, _| Ok(json(&game.timeline()))).await
}

pub(super) async fn review(
    State(dev): State<Arc<Dev>>,
    question: Result<Query<Question>, QueryRejection>,
    body: Body,
) -> Result<Response, Refusal> {
    let Query(question) = question.map_err(|error| invalid("query", error.body_text()))?;
    let nodes = question.nodes.unwrap_or(DEFAULT_NODES);
    if nodes > MAX_NODES {
        return Err(invalid("nodes", format!("at most {MAX_NODES}")));
    }
    with_game(&dev.clone(), body, move |game, watcher| {
        if question.turn.is_none() && game.turns.len() * game.grid.area() > MAX_REVIEWED_CELLS {
            return Err(invalid("turn", "needed, since the game is too long to review at once"));
        }
        let snake = question.snake.as_deref().unwrap_or(STRONGEST);
        let brain = &brain(&dev, snake, &question.weights)?;
        let reviewer = Reviewer { snake, brain, nodes, in_full: true, watcher };
        match reviewer.review(game, question.you.as_deref(), question.turn) {
            Ok(review) => Ok(json(&review)),
            Err(error @ ChoiceError::NoSuchTurn { .. }) => Err(invalid("turn", error)),
            Err(error) => Err(invalid("you", error)),
        }
    })
    .await
}

fn brain(dev: &Dev, snake: &str, changes: &str) -> Result<Brain, Refusal> {
    let weights = match changes {
        "" if snake == STRONGEST => return Ok(dev.brain.clone()),
        _ => dev.weights.overridden(changes).map_err(|error| invalid("weights", error))?,
    };
    Brain::preset(snake, &weights).ok_or_else(|| invalid("snake", "no such preset"))
}

async fn with_game(
    dev: &Dev,
    body: Body,
    answer: impl FnOnce(&Game, &dyn Watcher) -> Result<Response, Refusal> + Send + 'static,
) -> Result<Response, Refusal> {
    let bench = dev.workshop.bench().await?;
    let slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "game", "it came too slowly");
    let bytes = timeout(UPLOAD_TIMEOUT, upload(body)).await.map_err(slow)??;
    bench.run(move |watcher| answer(&Game::parse(&bytes).map_err(unreadable)?, watcher)).await
}

async fn upload(mut body: Body) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    while (bytes.len() as u64).saturating_add(body.size_hint().lower()) <= MAX_GAME_BYTES as u64 {
        let Some(frame) = body.frame().await else { return Ok(bytes) };
        let frame = frame.map_err(|_| invalid("game", "the upload was cut short"))?;
        bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
    }
    Err(unreadable(ReadError::TooLarge))
}

fn json(value: &impl Serialize) -> Response {
    axum::Json(value).into_response()
}

fn unreadable(error: ReadError) -> Refusal {
    match error {
        ReadError::TooLarge => {
            Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "game", &error.to_string())
        }
        _ => invalid("game", error),
    }
}

fn invalid(field: &str, cause: impl ToString) -> Refusal {
    Refusal::new(StatusCode::BAD_REQUEST, field, &printable(&cause.to_string()))
}

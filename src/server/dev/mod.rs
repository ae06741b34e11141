//! The routes under `/dev`: the review of a game, the recorded games, and the page that shows them.

mod access;
mod input;
mod jobs;
mod page;
mod recordings;
mod replay;

use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};

pub(crate) use access::Access;
pub(super) use access::{local_cors, sent_by_local_page};
pub(super) use jobs::LastMove;

use super::refusal::Refusal;
use super::{App, Config};
use crate::brain::{Brain, PRESETS, STRONGEST, Weights};
use input::{BrainChoice, invalid};
use jobs::JobQueue;

/// What the dev routes share.
struct Dev {
    weights: Weights,
    /// The snake at `/`, which may be a user's own.
    brain: Brain,
    folder: Option<PathBuf>,
    /// Whole games, which can take minutes.
    reviews: JobQueue,
    /// All else, so that the turn on show never waits for a review.
    short_jobs: JobQueue,
}

impl Dev {
    /// Every brain that a dev route asks comes from here.
    fn brain(&self, choice: &BrainChoice) -> Result<Brain, Refusal> {
        let weights = match &*choice.weights {
            "" if choice.snake() == STRONGEST => return Ok(self.brain.clone()),
            changes => {
                self.weights.overridden(changes).map_err(|error| invalid("weights", error))?
            }
        };
        Brain::preset(choice.snake(), &weights).ok_or_else(|| invalid("snake", "no such preset"))
    }
}

pub(super) fn router(app: &App, config: &Config, access: &Access) -> Router {
    let yields_to = config.machine.cpu_quota.map(|_| app.last_move.clone());
    let dev = Dev {
        weights: config.weights.clone(),
        brain: config.brain.clone(),
        folder: app.recorder.as_ref().map(|recorder| recorder.folder().into()),
        reviews: JobQueue::new(yields_to.clone()),
        short_jobs: JobQueue::new(yields_to),
    };
    let at = |path: &str| format!("{}/dev{path}", config.path_prefix);
    Router::new()
        .route(&at(""), get(page::index))
        .route(&at("/page/{name}"), get(page::file))
        .route(&at("/settings"), get(settings))
        .route(&at("/games"), get(recordings::list))
        .route(&at("/games/{name}"), get(recordings::fetch))
        .route(&at("/timeline"), post(replay::timeline))
        .route(&at("/replay"), post(replay::review))
        .route_layer(middleware::from_fn_with_state(access.clone(), access::guard))
        .with_state(Arc::new(dev))
}

async fn settings(State(dev): State<Arc<Dev>>) -> Json<Value> {
    let snakes = Vec::from_iter(PRESETS.iter().map(|(name, _)| name));
    Json(json!({"snakes": snakes, "weights": dev.weights.to_table()}))
}

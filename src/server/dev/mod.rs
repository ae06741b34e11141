//! The routes under `/dev`: the review of a game, the recorded games, and the page that shows them.

mod access;
mod page;
mod recordings;
mod replay;
mod workshop;

use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};

pub(crate) use access::Access;
pub(super) use access::{local_cors, sent_by_local_page};
pub(super) use workshop::LastMove;

use super::{App, Config};
use crate::brain::{Brain, PRESETS, Weights};

/// What the dev routes share.
struct Dev {
    weights: Weights,
    /// The snake at `/`, which may be a user's own.
    brain: Brain,
    folder: Option<PathBuf>,
    workshop: workshop::Workshop,
}

pub(super) fn router(app: &App, config: &Config, access: &Access) -> Router {
    let throttled = config.machine.cpu_quota.is_some();
    let dev = Dev {
        weights: config.weights.clone(),
        brain: config.brain.clone(),
        folder: app.recorder.as_ref().map(|recorder| recorder.folder().into()),
        workshop: workshop::Workshop::new(throttled.then(|| app.last_move.clone())),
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

//! The routes under `/dev`: the analysis board, and the games, thoughts and turns that it asks for.

mod access;
mod input;
mod jobs;
mod library;
mod page;
mod play;
mod position;
mod replay;
mod step;

use std::sync::Arc;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};

pub(super) use access::{local_cors, sent_by_local_page};
pub(super) use jobs::LastMove;

use super::refusal::Refusal;
use super::{App, Config, Secret};
use crate::brain::{Brain, PRESETS};
use crate::record::review::DEFAULT_NODES;
use crate::rules::Ladder;
use input::invalid;
use jobs::JobQueue;
use library::Library;

/// What the dev routes share.
struct Dev {
    /// The snake at `/`, which may be a user's own, and its name.
    brain: Brain,
    preset: &'static str,
    library: Library,
    /// Whole games, which can take minutes.
    reviews: JobQueue,
    /// All else, so that the turn on show never waits for a review.
    short_jobs: JobQueue,
}

impl Dev {
    /// Every brain that a dev route asks comes from here. `changes` is TOML for its weights.
    fn brain(&self, preset: Option<&str>, changes: &str) -> Result<Brain, Refusal> {
        let weights = match changes {
            "" => Ok(self.brain.weights().clone()),
            changes => self.brain.weights().overridden(changes),
        };
        let weights = weights.map_err(|error| invalid("weights", error))?;
        match preset.filter(|&preset| preset != self.preset) {
            Some(name) => {
                Brain::preset(name, &weights).ok_or_else(|| invalid("snake", "no such preset"))
            }
            None => Ok(self.brain.with_weights(&weights)),
        }
    }
}

pub(super) fn router(app: &App, config: &Config, token: &Secret) -> Router {
    let yields_to = config.machine.cpu_quota.map(|_| app.last_move.clone());
    let dev = Dev {
        brain: config.brain.clone(),
        preset: config.preset,
        library: Library::new(app.recorder.as_ref().map(|it| it.folder()), &config.game_folders),
        reviews: JobQueue::new(yields_to.clone()),
        short_jobs: JobQueue::new(yields_to),
    };
    let at = |path: &str| format!("{}/dev{path}", config.route_prefix());
    Router::new()
        .route(&at(""), get(page::index))
        .route(&at("/page/{name}"), get(page::file))
        .route(&at("/settings"), get(settings))
        .route(&at("/games"), get(library::list))
        .route(&at("/games/{*name}"), get(library::fetch))
        .route(&at("/timeline"), post(replay::timeline))
        .route(&at("/replay"), post(replay::review))
        .route(&at("/think"), post(position::think))
        .route(&at("/step"), post(position::step))
        .route(&at("/play"), post(play::turn))
        .route(&at("/play/log"), post(play::log))
        .route_layer(middleware::from_fn_with_state((token.clone(), at("").into()), access::guard))
        .with_state(Arc::new(dev))
}

async fn settings(State(dev): State<Arc<Dev>>) -> Json<Value> {
    let others = PRESETS.iter().map(|&(name, _)| name).filter(|&name| name != dev.preset);
    let snakes = Vec::from_iter([dev.preset].into_iter().chain(others));
    let ladders = Ladder::ALL.iter().map(|ladder| json!({"name": ladder, "seats": ladder.seats()}));
    Json(json!({
        "snakes": snakes,
        "ladders": Value::from_iter(ladders),
        "nodes": DEFAULT_NODES,
        "weights": dev.brain.weights().to_table(),
    }))
}

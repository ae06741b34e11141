//! The routes under `/dev`: the analysis board, and the games, thoughts and turns that it asks for.

mod access;
mod input;
mod jobs;
mod library;
mod page;
mod patterns;
mod play;
mod position;
mod puzzles;
mod replay;
mod standings;
mod step;
mod summary;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{Uri, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};

use crate::brain::{Brain, DEFAULT_NODES, LEVELS, Presets, Weights};
use crate::files::Cache;
use crate::rules::Ladder;
use crate::server::{Config, Refusal, Secret};
use input::{BrainChoice, invalid, query};
use jobs::JobQueue;
use library::Library;

/// What the dev routes share.
struct Dev {
    presets: Presets,
    library: Library,
    cache: Cache,
    /// Whole games, which can take minutes.
    reviews: JobQueue,
    /// All else, so that the turn on show never waits for a review.
    short_jobs: JobQueue,
}

impl Dev {
    /// Every brain that a dev route asks comes from here. `changes` is TOML for its weights.
    fn brain(&self, preset: Option<&str>, changes: &str) -> Result<Brain, Refusal> {
        let weights = match changes {
            "" => Ok(self.presets.brain.weights().clone()),
            changes => self.presets.brain.weights().overridden(changes),
        };
        let weights = weights.map_err(|error| invalid("weights", error))?;
        self.presets.named(preset, &weights).ok_or_else(|| invalid("snake", "no such preset"))
    }
}

/// For the server of `config`. The page lists its recordings, and the games in `folders`.
pub(crate) fn router(config: &Config, token: &Secret, folders: &[PathBuf]) -> Router {
    let yields_to = config.machine.cpu_quota.map(|_| config.traffic.clone());
    let dev = Dev {
        presets: config.presets.clone(),
        library: Library::new(config.recorder.as_ref().map(|it| it.folder()), folders),
        cache: Cache::of_user(),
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
        .route(&at("/matches"), get(standings::list))
        .route(&at("/patterns"), get(patterns::list))
        .route(&at("/weights"), get(weights_file))
        .route(&at("/puzzles"), get(puzzles::list))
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
    let ladders = Ladder::ALL.iter().map(|ladder| json!({"name": ladder, "seats": ladder.seats()}));
    let weights = dev.presets.brain.weights();
    let idle = |name| Some((name, dev.presets.named(Some(name), weights)?.idle_weights()));
    Json(json!({
        "idle": BTreeMap::from_iter(dev.presets.names().into_iter().filter_map(idle)),
        "tunables": weights.tunables(),
        "has_own_weights": !weights.changes_from(&Weights::default()).is_empty(),
        "snakes": dev.presets.names(),
        "levels": LEVELS,
        "ladders": Value::from_iter(ladders),
        "nodes": DEFAULT_NODES,
    }))
}

/// The server's own weights with the page's changes, as a file for `--weights`.
async fn weights_file(State(dev): State<Arc<Dev>>, uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let choice: BrainChoice = query(&uri)?;
    let file = dev.short_jobs.slot().await?.run(move |_| {
        Ok(dev.brain(None, &choice.weights)?.weights().changes_from(&Weights::default()))
    });
    Ok(([(header::X_CONTENT_TYPE_OPTIONS, "nosniff")], file.await?))
}

//! The routes, and the webhooks other than `/move`.

use std::sync::Arc;
use std::time::Instant;

use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};
use tower_http::catch_panic::CatchPanicLayer;

use super::endpoint::Endpoint;
use super::moves::answer_move;
use super::refusal::Refusal;
use super::{App, Config, dev};
use crate::board::Board;
use crate::brain::{Brain, PRESETS, STRONGEST};
use crate::wire::{Info, Notice};

pub(super) fn router(app: &Arc<App>, config: &Config) -> Router {
    let prefix = &config.path_prefix;
    let webhooks = |path: &str, preset, brain: Brain| {
        let info = Info::new(config.author.clone(), config.look.clone(), &brain.fingerprint());
        let moves = if app.is_dev {
            post(answer_move).options(()).layer(dev::local_cors())
        } else {
            post(answer_move)
        };
        Router::new()
            .route(if path.is_empty() { "/" } else { path }, get(describe))
            .route(&format!("{path}/start"), post(start))
            .route(&format!("{path}/move"), moves)
            .route(&format!("{path}/end"), post(end))
            .with_state(Arc::new(Endpoint { app: app.clone(), preset, brain, info }))
    };
    let mut router = webhooks(prefix, config.preset, config.brain.clone());
    if config.preset != STRONGEST {
        let path = format!("{prefix}/{}", config.preset);
        router = router.merge(webhooks(&path, config.preset, config.brain.clone()));
    }
    for (name, build) in PRESETS {
        router = router.merge(webhooks(
            &format!("{prefix}/{name}"),
            name,
            build(config.brain.weights()),
        ));
    }
    if let Some(access) = &config.dev {
        router = router.merge(dev::router(app, config, access));
    }
    router
        .merge(metrics_router(app, prefix))
        // Outside the secret prefix, so that a host's configuration need not hold the secret.
        .route("/health", get(async || Json(json!({"status": "ok"}))))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "path", "no such route"))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "method", "not allowed here")
        })
        .layer(CatchPanicLayer::new())
}

pub(super) fn metrics_router(app: &Arc<App>, prefix: &str) -> Router {
    Router::new().route(&format!("{prefix}/metrics"), get(metrics).with_state(app.clone()))
}

async fn describe(State(snake): State<Arc<Endpoint>>) -> Json<Info> {
    Json(snake.info.clone())
}

async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, format)], app.metrics.text(app.games.running(Instant::now())))
}

async fn start(State(snake): State<Arc<Endpoint>>, body: Body) -> Result<Json<Value>, Refusal> {
    let notice = snake.app.intake.digest(body, |json| Ok(Notice::parse(json)?)).await?;
    snake.app.games.start(&notice, Instant::now());
    let Notice { frame, you_id, .. } = notice;
    tracing::info!(
        game = frame.game.id,
        you = you_id,
        preset = snake.preset,
        mode = mode_label(&frame.board),
        board = ?frame.board.grid,
        snakes = frame.snakes.len(),
        timeout_ms = frame.game.timeout_ms,
        "game started"
    );
    Ok(Json(json!({})))
}

async fn end(State(snake): State<Arc<Endpoint>>, body: Body) -> Result<Json<Value>, Refusal> {
    let app = &snake.app;
    let notice = app.intake.digest(body, |json| Ok(Notice::parse(json)?)).await?;
    if let Some(recorder) = &app.recorder {
        recorder.record_end(&notice);
    }
    let (game, board) = (&notice.frame.game.id, &notice.frame.board);
    let (mode, result) = (mode_label(board), app.games.end(&notice).name());
    app.metrics.results.get_or_create(&[("mode", mode), ("result", result)]).inc();
    tracing::info!(
        game,
        you = notice.you_id,
        preset = snake.preset,
        mode,
        result,
        turns = board.turn,
        "game ended"
    );
    Ok(Json(json!({})))
}

fn mode_label(board: &Board) -> &'static str {
    match board.mode.names(board.grid.is_wrapped()) {
        ("standard", map) => map,
        (ruleset, _) => ruleset,
    }
}

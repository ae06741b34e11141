//! The routes, and the webhooks other than `/move`.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;
use tower_http::catch_panic::CatchPanicLayer;

use super::endpoint::Endpoint;
use super::moves::answer_move;
use super::refusal::Refusal;
use super::{App, Config, dev, version};
use crate::board::Board;
use crate::brain::{Brain, PRESETS, STRONGEST};
use crate::wire::{Info, Miss, Notice};

pub(super) fn router(app: &Arc<App>, config: &Config) -> Router {
    let prefix = config.route_prefix();
    let endpoint = |preset, brain: Brain| {
        let (author, look, probed) = (config.author.clone(), config.look.clone(), brain.clone());
        let Config { clock, machine, .. } = *config;
        let info = move || Info::new(author, look, &version::fingerprint(&probed, clock, machine));
        Arc::new(Endpoint { app: app.clone(), preset, brain, info: LazyLock::new(Box::new(info)) })
    };
    let webhooks = |path: &str, snake: Arc<Endpoint>| {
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
            .with_state(snake)
    };
    let first = endpoint(config.preset, config.brain.clone());
    // An engine's timeout also holds for `GET /`.
    LazyLock::force(&first.info);
    let mut router = webhooks(prefix, first.clone());
    if config.preset != STRONGEST {
        router = router.merge(webhooks(&format!("{prefix}/{}", config.preset), first));
    }
    for (name, build) in PRESETS {
        let snake = endpoint(name, build(config.brain.weights()));
        router = router.merge(webhooks(&format!("{prefix}/{name}"), snake));
    }
    if let Some(token) = &config.dev_token {
        router = router.merge(dev::router(app, config, token));
    }
    if config.path_prefix.is_some() || config.address.ip().is_loopback() {
        router = router.merge(metrics_router(app, prefix));
    } else {
        let cause = "on a public address, metrics need --path-prefix or --metrics-port";
        let refuse = async || Refusal::new(StatusCode::NOT_FOUND, "path", cause);
        router = router.route("/metrics", get(refuse));
    }
    router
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

async fn describe(State(snake): State<Arc<Endpoint>>) -> Result<Json<Info>, StatusCode> {
    let info = spawn_blocking(move || Json(snake.info.clone()));
    info.await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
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
    let late = app.metrics.note_latency(last_latency_ms(&notice), notice.frame.game.timeout_ms);
    tracing::info!(
        game,
        you = notice.you_id,
        preset = snake.preset,
        mode,
        result,
        turns = board.turn,
        last_move_late = late,
        "game ended"
    );
    Ok(Json(json!({})))
}

/// That of our last move, which no `/move` reports. A dead snake's is known only if it was late.
fn last_latency_ms(end: &Notice) -> Option<u64> {
    let Some(seat) = end.seat() else {
        let mut ours = end.last_moves.iter().filter(|it| Some(&it.id) == end.you_id.as_ref());
        return ours.any(|it| it.miss == Some(Miss::Late)).then_some(end.frame.game.timeout_ms);
    };
    end.frame.snakes[seat].latency_ms
}

fn mode_label(board: &Board) -> &'static str {
    match board.mode.names(board.grid.is_wrapped()) {
        ("standard", map) => map,
        (ruleset, _) => ruleset,
    }
}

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
use super::finish::Finish;
use super::moves::answer_move;
use super::refusal::Refusal;
use super::{App, Config, local_page, version};
use crate::board::Board;
use crate::brain::Brain;
use crate::rules::Ladder;
use crate::wire::{Info, Listed, Miss, Notice};

pub(super) fn router(app: &Arc<App>, config: &Config) -> Router {
    let prefix = config.route_prefix();
    let endpoint = |preset, brain: Brain| {
        let (author, look, probed) = (config.author.clone(), config.look.clone(), brain.clone());
        let Config { clock, machine, .. } = *config;
        let (label, learns) = (config.label.clone(), config.memory.is_some());
        let version = move || version::of(&probed, label.as_deref(), clock, machine, learns);
        let version = LazyLock::new(Box::new(version) as Box<_>);
        Arc::new(Endpoint { app: app.clone(), preset, brain, author, look, version })
    };
    let webhooks = |path: &str, snake: Arc<Endpoint>| {
        let moves = if app.welcomes_local_pages {
            post(answer_move).options(()).layer(local_page::local_cors())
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
    let (presets, mut router) = (&config.presets, Router::new());
    for name in presets.names() {
        let Some(brain) = presets.named(Some(name), presets.brain.weights()) else { continue };
        let snake = endpoint(name, brain);
        if name == presets.first {
            // An engine's timeout also holds for `GET /`.
            LazyLock::force(&snake.version);
            router = router.merge(webhooks(prefix, snake.clone()));
        }
        router = router.merge(webhooks(&format!("{prefix}/{name}"), snake));
    }
    router = router.merge(config.dev_routes.clone().unwrap_or_default());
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
    let info = spawn_blocking(move || {
        Json(Info::new(snake.author.clone(), snake.look.clone(), snake.version.text.clone()))
    });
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
    let listed = app.intake.digest(body, |json| Ok(Listed::notice(json)?)).await?;
    let (notice, Some(Finish { outcome, ladder, place, observer })) = app.games.end(listed) else {
        tracing::info!("health probe or replay ended");
        return Ok(Json(json!({})));
    };
    if let Some(recorder) = &app.recorder {
        recorder.record_end(&notice);
    }
    if let Some(observer) = observer {
        let frame = notice.frame.clone();
        _ = spawn_blocking(move || observer.end(&frame)).await;
        app.memory_file.iter().for_each(|file| file.save_soon());
    }
    let (game, board) = (&notice.frame.game.id, &notice.frame.board);
    let (mode, result) = (mode_label(board), outcome.name());
    let ladder = ladder.map_or("other", Ladder::name);
    app.metrics
        .results
        .get_or_create(&[("ladder", ladder), ("mode", mode), ("result", result)])
        .inc();
    if let Some(place) = place {
        app.metrics
            .places
            .get_or_create(&[("ladder", ladder.into()), ("place", place.to_string())])
            .inc();
    }
    let late = app.metrics.note_latency(last_latency_ms(&notice), notice.frame.game.timeout_ms);
    tracing::info!(
        game,
        you = notice.you_id,
        preset = snake.preset,
        mode,
        ladder,
        result,
        place,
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

//! `/move`: the classic move first, and a better one if the search brings it in time.
//!
//! The brain runs only on other threads, and a timer ends each wait for one.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::{Extension, Json};
use jiff::Timestamp;
use tokio::task::spawn_blocking;
use tokio::time::timeout_at;

use super::clock::Allowance;
use super::connections::Activity;
use super::endpoint::Endpoint;
use super::job::Job;
use super::link::timeout;
use super::local_page::sent_by_local_page;
use super::refusal::Refusal;
use super::version::Version;
use crate::brain::{Beliefs, Brain, Decision, Effort, Thoughts};
use crate::record::{Answer, Origin};
use crate::rivals::Observer;
use crate::wire::{Listed, MoveReply, Request, Seating};

/// An engine comes back to its connection for the next turn, so for this long it is not idle.
const NEXT_TURN: Duration = Duration::from_secs(2);
/// A proxy that gives up on a reply says in this header how soon it needs one.
const REPLY_WITHIN: &str = "kingsnake-reply-within-ms";

pub(super) async fn answer_move(
    State(snake): State<Arc<Endpoint>>,
    Extension(connection): Extension<Activity>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<MoveReply<Thoughts>>, Refusal> {
    let arrival = Instant::now();
    let endpoint = snake.clone();
    // A forked board wants thoughts without asking, and may not say whose move it is.
    let from_board = snake.app.welcomes_local_pages && sent_by_local_page(&headers);
    let seating = if from_board { Seating::NamedOrFirst } else { Seating::Named };
    let prepare = move |json: &[u8]| {
        let (mut request, sighting) = endpoint.app.games.living(Listed::request(json, seating)?);
        request.wants_thoughts |= from_board;
        let decision = without_search(&endpoint.app.stand_in, &request);
        if endpoint.app.recorder.is_some() {
            LazyLock::force(&endpoint.version);
        }
        Ok((Arc::new(request), sighting, decision))
    };
    let (request, sighting, classic) = snake.app.intake.digest(body, prepare).await?;
    snake.app.traffic.move_came_at(arrival);
    let delivery = snake.app.games.asked(&request, sighting, arrival);
    let allowance = snake.app.clock.allowance(timeout(&request), delivery);
    let allowance = allowance.within(proxys_limit(&headers));
    connection.lasts_until(arrival + allowance.reply + NEXT_TURN);
    let is_probe = request.frame.is_probe(&request.frame.snakes[request.you].id);
    let is_game = !(from_board || is_probe || request.frame.game.is_replay());
    let memory = snake
        .app
        .memory
        .as_ref()
        .filter(|_| is_game && snake.brain.learns() && !request.frame.game.id.is_empty());
    let observer = memory.and_then(|memory| {
        snake.app.games.observer(&request, |ladder| Observer::new(memory, snake.preset, ladder))
    });
    let decided = decide(&snake, &request, observer.clone(), arrival, allowance).await;
    let (decision, beliefs, source) = decided.unwrap_or((classic, Beliefs::default(), "fallback"));
    if let Some(Ok(mut observer)) = observer.as_ref().map(|it| it.try_lock()) {
        observer.answered(decision.direction);
    }
    let why = request.wants_thoughts.then(|| decision.thoughts(request.board(), None));
    observe(&snake, &request, &decision, source, arrival.elapsed());
    if let Some(recorder) = snake.app.recorder.as_ref().filter(|_| is_game) {
        let Version { text, brain } = snake.version.clone();
        let date = Timestamp::from_second(Timestamp::now().as_second()).ok();
        let origin = Origin { date, version: Some(text), brain: Some(brain), ladder: None };
        recorder.record_move(&request, Answer::of(&decision, beliefs, arrival.elapsed()), origin);
    }
    snake.app.games.answered(&request, decision.direction, arrival.elapsed());
    Ok(Json(MoveReply { direction: decision.direction, why }))
}

fn proxys_limit(headers: &HeaderMap) -> Option<Duration> {
    Some(Duration::from_millis(headers.get(REPLY_WITHIN)?.to_str().ok()?.parse().ok()?))
}

fn without_search(brain: &Brain, request: &Request) -> Decision {
    let effort = &mut Effort::none().with_thoughts(request.wants_thoughts);
    brain.decide(request.board(), request.you, effort)
}

/// The best decision by the time of the reply, with what it believed and its source. There is none if the
/// brain panics or stalls before it has any.
async fn decide(
    snake: &Endpoint,
    request: &Arc<Request>,
    observer: Option<Arc<Mutex<Observer>>>,
    arrival: Instant,
    allowance: Allowance,
) -> Option<(Decision, Beliefs, &'static str)> {
    let (brain, asked, reply) = (snake.brain.clone(), request.clone(), arrival + allowance.reply);
    let ready = async {
        let thread = snake.app.brain_threads.clone().acquire_owned().await;
        let prepare = move || {
            let see = |it: Arc<Mutex<Observer>>| {
                Some(it.lock().ok()?.see(&asked.frame, asked.you, &brain))
            };
            let beliefs = observer.and_then(see).unwrap_or_default().in_game(&asked.frame.game.id);
            (without_search(&brain, &asked), beliefs, thread)
        };
        spawn_blocking(prepare).await
    };
    let (ready, beliefs, _) = timeout_at(reply.into(), ready).await.ok()?.ok()?;
    if !snake.brain.looks_ahead() {
        return Some((ready, beliefs, "priorities"));
    }
    if !ready.forced || request.wants_thoughts {
        let (job, decisions) =
            Job::new(snake.brain.clone(), request.clone(), beliefs.clone(), snake.app.clock.limit);
        snake.app.pool.submit(job, arrival + allowance.search);
        if let Some(searched) = decisions.best_by(reply).await {
            return Some((searched, beliefs, "search"));
        }
    }
    let source = if ready.forced { "forced" } else { "fallback" };
    Some((ready, beliefs, source))
}

fn observe(
    snake: &Endpoint,
    request: &Request,
    decision: &Decision,
    source: &'static str,
    took: Duration,
) {
    let (metrics, frame) = (&snake.app.metrics, &request.frame);
    let (you, timeout_ms) = (&frame.snakes[request.you], frame.game.timeout_ms);
    let search = decision.search.as_ref();
    metrics.moves.get_or_create(&[("source", source)]).inc();
    metrics.fallbacks.inc_by((source == "fallback").into());
    metrics.reply_seconds.observe(took.as_secs_f64());
    metrics.late.inc_by((took.as_millis() >= timeout_ms.into()).into());
    metrics.note_latency(you.latency_ms, timeout_ms);
    if let Some(search) = search {
        metrics.depth.observe(search.depth.into());
        metrics.nodes.observe(search.nodes as f64);
    }
    tracing::debug!(
        game = frame.game.id,
        you = you.id,
        turn = frame.board.turn,
        direction = decision.direction.name(),
        source,
        depth = search.map(|search| search.depth),
        nodes = search.map(|search| search.nodes),
        ms = took.as_micros() as f64 / 1000.0,
        "moved"
    );
}

//! `/move`: the classic move first, and a better one if the search brings it in time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::{Extension, Json};

use super::clock::Allowance;
use super::connections::Activity;
use super::dev::sent_by_local_page;
use super::endpoint::Endpoint;
use super::link::timeout;
use super::pool::Job;
use super::refusal::Refusal;
use crate::brain::{Brain, Decision, Effort, Weights, Why};
use crate::record::Answer;
use crate::search::OVERTIME_DIVISOR;
use crate::wire::{MoveReply, Request, Seating};

/// An engine comes back to its connection for the next turn, so for this long it is not idle.
const NEXT_TURN: Duration = Duration::from_secs(2);

pub(super) async fn answer_move(
    State(snake): State<Arc<Endpoint>>,
    Extension(connection): Extension<Activity>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<MoveReply<Why>>, Refusal> {
    let arrival = Instant::now();
    let brain = snake.brain.clone();
    // A forked board wants thoughts without asking, and may not say whose move it is.
    let from_board = snake.app.is_dev && sent_by_local_page(&headers);
    let seating = if from_board { Seating::NamedOrFirst } else { Seating::Named };
    let prepare = move |json: &[u8]| {
        let mut request = Request::read(json, seating)?;
        request.wants_thoughts |= from_board;
        let decision = without_search(&brain, &request);
        Ok((Arc::new(request), decision))
    };
    let (request, ready) = snake.app.intake.digest(body, prepare).await?;
    snake.app.last_move.was_at(arrival);
    let delivery = snake.app.games.asked(&request, arrival);
    let allowance = snake.app.clock.allowance(timeout(&request), delivery);
    connection.lasts_until(arrival + allowance.reply + NEXT_TURN);
    let (decision, source) = if !snake.brain.looks_ahead() {
        (ready, "priorities")
    } else if ready.forced && !request.wants_thoughts {
        (ready, "forced")
    } else {
        let searched = search(&snake, &request, arrival, allowance).await;
        let unsearched = if ready.forced { "forced" } else { "fallback" };
        searched.map_or((ready, unsearched), |decision| (decision, "search"))
    };
    let why = request.wants_thoughts.then(|| decision.why(request.board()));
    observe(&snake, &request, &decision, source, arrival.elapsed());
    if let Some(recorder) = snake.app.recorder.as_ref().filter(|_| !from_board) {
        recorder.record_move(&request, Answer::of(&decision, arrival.elapsed()));
    }
    snake.app.games.answered(&request, decision.direction, arrival.elapsed());
    Ok(Json(MoveReply { direction: decision.direction, why }))
}

/// A user's own priority may panic. The built-in ones then answer alone.
fn without_search(brain: &Brain, request: &Request) -> Decision {
    let decide = |brain: &Brain| {
        brain.decide(
            request.board(),
            request.you,
            &mut Effort::none().with_thoughts(request.wants_thoughts),
        )
    };
    catch_unwind(AssertUnwindSafe(|| decide(brain)))
        .unwrap_or_else(|_| decide(&Brain::classic(&Weights::default())))
}

async fn search(
    snake: &Endpoint,
    request: &Arc<Request>,
    arrival: Instant,
    allowance: Allowance,
) -> Option<Decision> {
    let job = Job {
        brain: snake.brain.clone(),
        request: request.clone(),
        deadline: arrival + allowance.search,
        limit: snake.app.clock.limit,
    };
    // Thoughts are worked out after the choice, which giving up on them would throw away.
    let overtime = allowance.search / OVERTIME_DIVISOR * u32::from(request.wants_thoughts);
    let reply = arrival + allowance.reply + overtime;
    snake.app.pool.submit(job).best_by(reply).await.filter(|decision| decision.search.is_some())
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
    if let Some(latency_ms) = you.latency_ms {
        metrics.engine_latency_seconds.observe(latency_ms as f64 / 1000.0);
        metrics.reported_late.inc_by((latency_ms >= timeout_ms).into());
    }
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

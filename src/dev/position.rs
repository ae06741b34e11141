//! The routes that take one position: the snake's thoughts with its lines played out, and a what-if.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::Uri;
use axum::response::Response;
use serde::{Deserialize, Serialize};

use super::Dev;
use super::input::{BrainChoice, invalid, json, query, with_body};
use super::step::{Moves, Step, choice, moves_on};
use crate::board::{Board, Direction, MAX_SNAKES, TextBoard};
use crate::brain::{Beliefs, Brain, Decision, Thoughts, Verdict};
use crate::record::spread_out;
use crate::review::{Watcher, watched_effort};
use crate::rules::is_over;
use crate::server::Refusal;
use crate::wire::{MAX_REQUEST_BYTES, Request};

/// A position, and who is asked about it.
struct Question<'a> {
    board: Board,
    you: usize,
    beliefs: Beliefs,
    brain: Brain,
    nodes: u64,
    watcher: &'a dyn Watcher,
}

#[derive(Serialize)]
struct Analysis {
    #[serde(rename = "move")]
    direction: Direction,
    /// In the text notation.
    board: String,
    #[serde(flatten)]
    why: Thoughts,
    steps: BTreeMap<Direction, Vec<Step>>,
}

#[derive(Deserialize)]
struct WhatIf {
    #[serde(rename = "move")]
    direction: Direction,
    /// Another seat whose move is given, and that move.
    other: Option<usize>,
    keeps: Option<Direction>,
}

/// All the seats of the game, of which a chance is a share. By default, those up to the last living.
#[derive(Deserialize)]
struct Seats {
    seats: Option<usize>,
    /// JSON, as a recording has them.
    beliefs: Option<String>,
}

#[derive(Deserialize)]
struct InGame {
    played: Option<Direction>,
}

pub(super) async fn think(
    State(dev): State<Arc<Dev>>,
    uri: Uri,
    body: Body,
) -> Result<Response, Refusal> {
    let InGame { played } = query(&uri)?;
    with_position(dev, &uri, body, move |question| json(&question.analysis(played))).await
}

pub(super) async fn step(
    State(dev): State<Arc<Dev>>,
    uri: Uri,
    body: Body,
) -> Result<Response, Refusal> {
    let WhatIf { direction, other, keeps } = query(&uri)?;
    with_position(
        dev,
        &uri,
        body,
        move |Question { mut board, you, brain, nodes, watcher, .. }| {
            let answer = |seat| {
                keeps
                    .filter(|_| other == Some(seat))
                    .unwrap_or_else(|| choice(&brain, &board, seat, nodes, watcher))
            };
            let moves = moves_on(&board, |seat| if seat == you { direction } else { answer(seat) });
            json(&Step::play(&mut board, moves))
        },
    )
    .await
}

async fn with_position(
    dev: Arc<Dev>,
    uri: &Uri,
    body: Body,
    answer: impl FnOnce(Question) -> Response + Send + 'static,
) -> Result<Response, Refusal> {
    let (choice, Seats { seats, beliefs }): (BrainChoice, _) = (query(uri)?, query(uri)?);
    let beliefs: Beliefs = serde_json::from_str(beliefs.as_deref().unwrap_or("{}"))
        .map_err(|error| invalid("beliefs", error))?;
    let (nodes, limit) = (choice.nodes()?, ("request", MAX_REQUEST_BYTES));
    with_body(&dev.clone().short_jobs, body, limit, move |bytes, watcher| {
        let request = Request::parse(bytes)?;
        let seated = seats_by_id(&request)?;
        Ok(answer(Question {
            board: spread_out(request.board(), &seated, seats.unwrap_or(0).min(MAX_SNAKES)),
            you: seated[request.you()],
            beliefs: beliefs.reseated(&seated).in_game(&request.frame.game.id),
            brain: dev.brain(choice.snake(), &choice.weights)?,
            nodes,
            watcher,
        }))
    })
    .await
}

/// Each snake's id is the number of its seat.
fn seats_by_id(request: &Request) -> Result<Vec<usize>, Refusal> {
    let mut seats = Vec::new();
    for snake in &request.frame.snakes {
        let seat = snake.id.parse().ok().filter(|seat| *seat < MAX_SNAKES && !seats.contains(seat));
        let cause = || format!("each id must be a seat of its own, from 0 to {}", MAX_SNAKES - 1);
        seats.push(seat.ok_or_else(|| invalid("board.snakes", cause()))?);
    }
    Ok(seats)
}

impl Question<'_> {
    fn analysis(&self, played: Option<Direction>) -> Analysis {
        let decision = self.decide(&self.board, self.beliefs.clone(), self.nodes);
        let steps = Direction::ALL.map(|first| (first, self.played_out(&decision, first)));
        Analysis {
            direction: decision.direction(),
            board: TextBoard::new(self.board.clone(), self.you).to_string(),
            why: decision.thoughts(&self.board, played),
            steps: steps.into(),
        }
    }

    fn decide(&self, board: &Board, beliefs: Beliefs, nodes: u64) -> Decision {
        let effort = watched_effort(nodes, self.watcher).believing(beliefs);
        self.brain.decide(board, self.you, &mut effort.explained())
    }

    /// The line after `first`. A search's line stops where its table forgot it, so that of a proof
    /// is searched again from there, until it shows the end.
    fn played_out(&self, decision: &Decision, first: Direction) -> Vec<Step> {
        let proof = match decision.verdict(first) {
            Verdict::ProvenLoss { turns, .. } | Verdict::ProvenWin { turns } => turns as usize,
            _ => 0,
        };
        let (mut board, mut steps) = (self.board.clone(), Vec::new());
        let mut line = self.line(decision, &board, first);
        loop {
            for expected in &line {
                // A snake that the search left out makes its classic move.
                let classic = |seat| choice(&self.brain, &board, seat, 0, self.watcher);
                let moves = moves_on(&board, |at| expected[at].unwrap_or_else(|| classic(at)));
                steps.push(Step::play(&mut board, moves));
                if is_over(&board) || !board.snakes[self.you].is_alive() {
                    return steps;
                }
            }
            if steps.len() >= proof || !self.watcher.carry_on() {
                return steps;
            }
            let next = self.decide(&board, self.beliefs.lasting(), self.nodes / 4);
            line = self.line(&next, &board, next.direction());
        }
    }

    /// Never empty: where nothing was searched, it holds our own move alone.
    fn line(&self, decision: &Decision, board: &Board, first: Direction) -> Vec<Moves> {
        let mut ours = vec![None; board.snakes.len()];
        ours[self.you] = Some(first);
        let searched = decision.analysis_of(first).map(|it| it.line.clone());
        searched.filter(|line| !line.is_empty()).unwrap_or(vec![ours])
    }
}

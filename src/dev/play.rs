//! Games that are played on the page. The server keeps nothing: each request brings the seed and
//! the moves so far, and the game is played again from them.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::Dev;
use super::input::{BrainChoice, invalid, json, query, with_body};
use super::step::{Moves, Step, choice, moves_on};
use crate::board::Direction;
use crate::brain::{Brain, Limit};
use crate::matches::{Entrant, LocalGame, Opening};
use crate::review::Watcher;
use crate::rules::Ladder;
use crate::server::Refusal;
use crate::wire::{GameInfo, MAX_REQUEST_BYTES};

/// The name of the seat that a person steers.
const PERSON: &str = "You";

#[derive(Deserialize)]
struct Script {
    ladder: Ladder,
    seed: u64,
    /// A preset for each seat, or none for the person.
    seats: Vec<Option<String>>,
    moves: Vec<Moves>,
}

#[derive(Deserialize)]
struct Steering {
    #[serde(rename = "move")]
    direction: Option<Direction>,
}

/// Plays the turn after the script's last.
pub(super) async fn turn(
    State(dev): State<Arc<Dev>>,
    uri: Uri,
    body: Body,
) -> Result<Response, Refusal> {
    let (Steering { direction }, rivals): (_, BrainChoice) = (query(&uri)?, query(&uri)?);
    let nodes = rivals.nodes()?;
    with_script(dev, body, move |dev, script, watcher| {
        let brains = script.brains(dev, &rivals.weights)?;
        let mut game = script.replay(&brains, |_| {})?;
        let before = game.frame.board.clone();
        if game.is_over() {
            return Err(invalid("moves", "the game is over"));
        }
        let is_person = |seat: usize| script.seats[seat].is_none();
        if direction.is_some() != before.living().any(|(seat, _)| is_person(seat)) {
            return Err(invalid("move", "needed while the person lives, and only then"));
        }
        let moves = moves_on(&before, |seat| match direction {
            Some(direction) if is_person(seat) => direction,
            _ => choice(&brains[seat], &before, seat, nodes, watcher),
        });
        game.step_with(moves.iter().copied());
        let mut step = Step::between(&before, moves, &game.frame.board);
        step.over = game.is_over();
        Ok(json(&step))
    })
    .await
}

/// The game so far, as `kingsnake play` would log it.
pub(super) async fn log(State(dev): State<Arc<Dev>>, body: Body) -> Result<Response, Refusal> {
    with_script(dev, body, |dev, script, _| {
        let mut log = String::new();
        let person = script.seats.iter().position(Option::is_none);
        let game = script.replay(&script.brains(dev, "")?, |game| {
            log += &if log.is_empty() { game.log_header(person) } else { game.log_lines() };
        })?;
        // A log gains a turn's line only once that turn is played.
        if !game.is_over() {
            log += &format!("{}\n", game.frame.request_json(0));
        }
        Ok(([(header::X_CONTENT_TYPE_OPTIONS, "nosniff")], log).into_response())
    })
    .await
}

async fn with_script(
    dev: Arc<Dev>,
    body: Body,
    answer: impl FnOnce(&Dev, Script, &dyn Watcher) -> Result<Response, Refusal> + Send + 'static,
) -> Result<Response, Refusal> {
    let limit = ("game", MAX_REQUEST_BYTES);
    with_body(&dev.clone().short_jobs, body, limit, move |bytes, watcher| {
        let script: Script = serde_json::from_slice(bytes).map_err(|it| invalid("game", it))?;
        let (ladder, seats) = (script.ladder, script.ladder.seats());
        if script.seats.len() != seats {
            return Err(invalid("seats", format!("{ladder} has {seats}")));
        }
        answer(&dev, script, watcher)
    })
    .await
}

impl Script {
    /// By seat. The person's is never asked.
    fn brains(&self, dev: &Dev, weights: &str) -> Result<Vec<Brain>, Refusal> {
        self.seats.iter().map(|preset| dev.brain(preset.as_deref(), weights)).collect()
    }

    /// `watch` sees the game at its start and after each turn.
    fn replay(
        &self,
        brains: &[Brain],
        mut watch: impl FnMut(&LocalGame),
    ) -> Result<LocalGame, Refusal> {
        let entrants = Vec::from_iter(self.seats.iter().zip(brains).map(|(preset, brain)| {
            Entrant::built_in(
                preset.as_deref().unwrap_or(PERSON),
                brain.clone(),
                Limit::Nodes(0),
                None,
            )
        }));
        let (setup, timeout_ms) = (self.ladder.setup(), GameInfo::DEFAULT_TIMEOUT_MS);
        let game = LocalGame::new(&setup, entrants, self.seed, timeout_ms, Opening::default());
        let mut game = game.map_err(|error| invalid("seats", error))?;
        watch(&game);
        for (turn, moves) in self.moves.iter().enumerate() {
            let living = game.frame.board.snakes.iter().map(|snake| snake.is_alive());
            if game.is_over() || !living.eq(moves.iter().map(Option::is_some)) {
                return Err(invalid("moves", format!("turn {turn} does not fit the game")));
            }
            game.step_with(moves.iter().copied());
            watch(&game);
        }
        Ok(game)
    }
}

//! The API's JSON, to and from a [`Board`].
//!
//! Reading is liberal, because a refusal in a live game repeats our last move: wherever there is
//! a board to play, there is a [`Request`].

mod engine;
mod last_move;
mod limits;
mod listed;
mod log;
mod loose;
mod read;
mod reply;
mod saved;
mod shape;
mod sighting;
mod twins;
mod viewer;
mod walk;
mod write;

pub(crate) use engine::EngineGame;
pub(crate) use last_move::{LastMove, Miss, StatedDeath};
pub(crate) use limits::{
    AtMost, MAX_GAME_BYTES, MAX_LINES, MAX_REQUEST_BYTES, MAX_TURN_BYTES, TurnGauge,
    mentions_a_turn,
};
pub(crate) use listed::{Listed, Notice, Seating};
pub(crate) use log::{
    LogContext, LogEntry, LogFault, LogLine, game_id_in_header, log_lines, reread_turn,
};
pub(crate) use loose::count;
pub(crate) use reply::{look_in_info, move_in_reply, version_in_info};
pub(crate) use sighting::Sighting;
pub(crate) use viewer::ViewerFeed;
pub(crate) use write::{Customization, Info, MoveReply};

use crate::board::{Board, letter};
use crate::rules::Ladder;

/// A `/move` request: a board, and the seat that is asked to move on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub(crate) frame: Frame,
    pub(crate) you: usize,
    pub(crate) wants_thoughts: bool,
}

impl Request {
    /// Reads the body of a `/move` request.
    pub fn parse(json: &[u8]) -> Result<Self, WireError> {
        Self::read(json, Seating::Named)
    }

    /// The position. It holds living snakes only.
    pub fn board(&self) -> &Board {
        &self.frame.board
    }

    /// Our seat on the board.
    pub fn you(&self) -> usize {
        self.you
    }
}

/// One turn of a game, from nobody's seat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    pub game: GameInfo,
    pub board: Board,
    /// By seat.
    pub snakes: Vec<Identity>,
}

impl Frame {
    /// A board that came with no names: each snake goes by its letter.
    pub fn unnamed(board: Board) -> Self {
        let (ruleset, map) = board.mode.names(board.grid.is_wrapped());
        let game = GameInfo {
            id: String::new(),
            ruleset: ruleset.into(),
            map: map.into(),
            source: String::new(),
            timeout_ms: GameInfo::DEFAULT_TIMEOUT_MS,
        };
        let names = (0..board.snakes.len()).map(|seat| letter(seat).to_string());
        let snakes = names.map(|name| Identity { id: name.clone(), name, ..Identity::default() });
        Self { game, snakes: snakes.collect(), board }
    }

    /// As [`GameInfo::is_probe`], for the snake with this id.
    pub fn is_probe(&self, you: &str) -> bool {
        let rivals = self.snakes.iter().filter(|snake| snake.id != you);
        self.game.is_probe(self.board.turn, rivals.map(|snake| &*snake.name))
    }
}

/// What the API says of a game beyond its rules.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameInfo {
    pub id: String,
    pub ruleset: String,
    pub map: String,
    pub source: String,
    pub timeout_ms: u64,
}

impl GameInfo {
    pub const DEFAULT_TIMEOUT_MS: u64 = 500;
    /// The `source` of a ladder's games.
    pub const ARENA: &str = "arena";

    /// That of a game which `seats` snakes started, from any of its boards. A ladder with too few
    /// entrants plays short-handed.
    pub fn ladder(&self, board: &Board, seats: usize) -> Option<Ladder> {
        let is_short_handed = self.source == Self::ARENA && (2..4).contains(&seats);
        Ladder::of(board, seats).or_else(|| Ladder::of(board, 4).filter(|_| is_short_handed))
    }

    /// Whether this may be one of the arena's health probes: a game of two turns against stand-ins.
    pub fn is_probe<'a>(&self, turn: u32, rivals: impl Iterator<Item = &'a str>) -> bool {
        let is_stand_in =
            |name: &str| name.strip_prefix("Opponent ").is_some_and(|it| it.parse::<u8>().is_ok());
        let mut rivals = rivals.peekable();
        self.source == Self::ARENA
            && turn <= Self::PROBE_TURNS
            && rivals.peek().is_some()
            && rivals.all(is_stand_in)
    }

    pub const PROBE_TURNS: u32 = 2;

    /// What our commands put before the id of a game or a puzzle when they ask a running snake about it.
    pub const REPLAY: &str = "replay-";

    pub fn is_replay(&self) -> bool {
        self.id.starts_with(Self::REPLAY)
    }
}

/// What the API says of a snake beyond its body and health.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Identity {
    pub id: String,
    pub name: String,
    /// The round trip of its last move, where the engine knows it.
    pub latency_ms: Option<u64>,
    pub look: Customization,
}

/// Why a request cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct WireError {
    field: String,
    cause: String,
}

impl WireError {
    /// The path to the field at fault, such as `board.width`.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// Both parts may quote the sender, so they are cut short and their control codes escaped.
    fn new(field: &str, cause: impl ToString) -> Self {
        let tame = |text: &str| {
            let escape = |c: char| {
                if c.is_control() { c.escape_default().collect() } else { String::from(c) }
            };
            text.chars().take(200).map(escape).collect()
        };
        Self { field: tame(field), cause: tame(&cause.to_string()) }
    }
}

#[cfg(test)]
mod tests;

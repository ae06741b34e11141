//! Why a file does not open as a game.

use std::io;

use crate::board::TextError;
use crate::wire::{MAX_GAME_BYTES, MAX_TURN_BYTES};

/// Why a file is not a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is past the limit on size.
    #[error("larger than {} MB when unpacked", MAX_GAME_BYTES >> 20)]
    TooLarge,
    /// One of its turns is past the limit on size, or it goes on for that long with no turn.
    #[error("more than {} MB without a new turn of a game", MAX_TURN_BYTES >> 20)]
    TurnTooLarge,
    /// It starts as gzip and does not go on so.
    #[error("a damaged gzip file: {0}")]
    Archive(io::Error),
    /// It holds no board.
    #[error("no turn of a game in it")]
    Empty,
    /// It holds this many games, where one is wanted.
    #[error("it holds {0} games; choose one by its id with --game")]
    SeveralGames(usize),
    /// It lacks the game with this id.
    #[error("it holds no game with the id {0:?}")]
    NoSuchGame(String),
    /// A line of a log or request is at fault.
    #[error("line {line}: {cause}")]
    Line {
        /// From 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// It is not JSON, and fails as a text board.
    #[error("{0} (read as a text board, since it does not start as JSON)")]
    Text(TextError),
    /// It has a request in the notation of a programming language.
    #[error("not JSON: it is a request as {language} prints one. Print it with {remedy} instead")]
    PrintedObject {
        /// The language's name.
        language: &'static str,
        /// Its function that writes JSON.
        remedy: &'static str,
    },
    /// It is an image, a program or some other file that is not text.
    #[error("not a game: it is not text (UTF-8, or UTF-16 with a byte order mark)")]
    Binary,
}

//! From a file in any of our forms to a [`Game`]. The forms are told apart by content.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::decode::read_text;
use super::log_reader::read_log;
use super::{Game, MAX_GAME_BYTES};
use crate::board::{TextBoard, TextError};
use crate::wire::{Frame, MAX_TURN_BYTES};

/// Starts a colour in what a terminal was shown.
const ESCAPE: u8 = 0x1b;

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
    /// It is an image, a program or some other file that is not text.
    #[error("not a game: it is not text (UTF-8, or UTF-16 with a byte order mark)")]
    Binary,
}

impl Game {
    /// Reads a recording, a log of the official CLI, a saved game of the arena, `/move` requests or
    /// a text board, plain or gzipped, in UTF-8 or in UTF-16 with a byte order mark.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        Self::read(bytes)
    }

    pub(crate) fn read(source: impl Read) -> Result<Self, ReadError> {
        let text = read_text(source)?;
        // A power cut can leave zeros at the end of a file.
        let text = text.trim_end_matches(['\0', '\u{1a}']);
        Self::from_text(text).map_err(|error| match error {
            // Damage further down a log is better told by its line.
            ReadError::Line { line: 2.., .. } => error,
            _ if is_binary(text) => ReadError::Binary,
            _ => error,
        })
    }

    fn from_text(text: &str) -> Result<Self, ReadError> {
        match text.trim_start().chars().next() {
            None => Err(ReadError::Empty),
            Some('{' | '[') => read_log(text),
            Some(_) => {
                let TextBoard { board, you, .. } = text.parse().map_err(ReadError::Text)?;
                Ok(Self::of_frame(&Frame::unnamed(board), Some(you)))
            }
        }
    }

    pub(crate) fn open(path: &Path) -> Result<Self, ReadError> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_GAME_BYTES as u64 {
            return Err(ReadError::TooLarge);
        }
        Self::read(file)
    }
}

/// No text that a person writes or a program prints has control codes other than spacing.
fn is_binary(text: &str) -> bool {
    text.starts_with(char::REPLACEMENT_CHARACTER)
        || text
            .bytes()
            .any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace() && byte != ESCAPE)
}

//! From a file in any of our forms to a [`Game`]. The forms are told apart by content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::decode::read_in_pieces;
use super::log::Sorter;
use super::{Game, ReadError, spread_out};
use crate::board::TextBoard;
use crate::wire::{Frame, MAX_GAME_BYTES, mentions_a_turn};

/// Starts a colour in what a terminal was shown.
const ESCAPE: u8 = 0x1b;

impl Game {
    /// Reads a recording, a log of the official CLI, a saved game of the arena, `/move` requests or
    /// a text board, plain or gzipped, in UTF-8 or in UTF-16 with a byte order mark.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        Self::pick(Self::read_all(bytes)?, None)
    }

    /// The game with that `id`, or else the only one.
    pub(crate) fn pick(mut games: Vec<Self>, id: Option<&str>) -> Result<Self, ReadError> {
        games.retain(|game| id.is_none_or(|id| game.info.id == id));
        match games.len() {
            0 => Err(ReadError::NoSuchGame(id.unwrap_or_default().into())),
            1 => Ok(games.remove(0)),
            several => Err(ReadError::SeveralGames(several)),
        }
    }

    /// One game or more.
    pub(crate) fn read_all(source: impl Read) -> Result<Vec<Self>, ReadError> {
        let mut sorter = Sorter::default();
        let text = read_in_pieces(source, &mut |text| {
            // No JSON value has these characters inside it.
            let cut = text.rfind("}\n{").or_else(|| text.rfind("}\r\n{")).map(|at| &text[..=at]);
            let piece = cut.filter(|piece| mentions_a_turn(piece));
            piece.map_or(Ok(0), |piece| sorter.take_piece(piece).map(|()| piece.len()))
        })?;
        // A power cut can leave zeros at the end of a file.
        let text = text.trim_end_matches(['\0', '\u{1a}']);
        if !sorter.is_empty() {
            return sorter.into_games(text);
        }
        Self::from_text(text).map_err(|error| match error {
            _ if let Some(error) = printed_object(text) => error,
            // Damage further down a log is better told by its line.
            ReadError::Line { line: 2.., .. } => error,
            _ if is_binary(text) => ReadError::Binary,
            _ => error,
        })
    }

    fn from_text(text: &str) -> Result<Vec<Self>, ReadError> {
        match text.trim_start().chars().next() {
            None => Err(ReadError::Empty),
            Some('{' | '[') => Sorter::default().into_games(text),
            Some(_) => {
                let (test, letters) = match TextBoard::with_letters(text) {
                    Err(_) if mentions_a_turn(text) => return Sorter::default().into_games(text),
                    board => board.map_err(ReadError::Text)?,
                };
                let frame = Frame::unnamed(spread_out(&test.board, &letters, 0));
                Ok(vec![Self {
                    accept: test.accept,
                    ..Self::of_frame(&frame, Some(letters[test.you]))
                }])
            }
        }
    }

    pub(crate) fn open(path: &Path) -> Result<Self, ReadError> {
        Self::pick(Self::open_all(path)?, None)
    }

    pub(crate) fn open_all(path: &Path) -> Result<Vec<Self>, ReadError> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_GAME_BYTES as u64 {
            return Err(ReadError::TooLarge);
        }
        Self::read_all(file)
    }
}

/// For a text whose requests were printed as a program's own objects.
fn printed_object(text: &str) -> Option<ReadError> {
    let ways =
        [("'snakes':", "Python", "json.dumps"), (" snakes: [", "JavaScript", "JSON.stringify")];
    let (_, language, remedy) = ways.into_iter().find(|(key, ..)| text.contains(key))?;
    (!mentions_a_turn(text)).then_some(ReadError::PrintedObject { language, remedy })
}

/// No text that a person writes or a program prints has control codes other than spacing.
fn is_binary(text: &str) -> bool {
    text.starts_with(char::REPLACEMENT_CHARACTER)
        || text
            .bytes()
            .any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace() && byte != ESCAPE)
}

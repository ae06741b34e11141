//! Fetching a game from the public arena, and rewriting it as a log.

use super::notes::Notes;
use super::{MAX_GAME_BYTES, printable};
use crate::wire::{EngineGame, Frame, WireError};

/// The most frames that the arena sends at a time.
const PAGE: usize = 100;

/// The arena's API. `client` speaks it over HTTP.
pub(crate) trait GameSource {
    /// The body at `path`, or `None` where there is nothing.
    fn get(&self, path: &str) -> Result<Option<Vec<u8>>, String>;
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("\"{0}\" is neither a game's id nor a link to a game")]
    NoId(String),
    #[error("the arena has no game {0}")]
    Unknown(String),
    #[error("{0}")]
    Transport(String),
    #[error("the arena's reply is not a game: {0}")]
    Reply(#[from] WireError),
    #[error("the game has no turns yet")]
    NotStarted,
    #[error("the arena sent turn {0} out of order")]
    OutOfOrder(u32),
    #[error("the game is larger than {} MB", MAX_GAME_BYTES >> 20)]
    TooLarge,
}

#[derive(Debug)]
pub(crate) struct Imported {
    pub log: String,
    pub turns: usize,
    pub warnings: Vec<&'static str>,
}

/// The id in a link to a game or to the viewer, or an id by itself. It is safe in a path.
pub(crate) fn game_id(link: &str) -> Result<&str, ImportError> {
    let address = link.trim().split('#').next().unwrap_or_default();
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let in_query = query.split('&').find_map(|pair| pair.strip_prefix("game="));
    let in_path = path.split('/').skip_while(|part| !matches!(*part, "game" | "games")).nth(1);
    let id = in_query.or(in_path).unwrap_or(path);
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if is_plain && (1..=128).contains(&id.len()) {
        Ok(id)
    } else {
        Err(ImportError::NoId(printable(link)))
    }
}

/// Calls `progress` with the number of turns so far.
pub(crate) fn import(
    source: &impl GameSource,
    id: &str,
    progress: impl Fn(usize),
) -> Result<Imported, ImportError> {
    let get = |path: String| {
        let body = source.get(&path).map_err(ImportError::Transport)?;
        body.ok_or_else(|| ImportError::Unknown(id.into()))
    };
    let game = EngineGame::parse(&get(format!("/games/{id}"))?)?;
    let (mut log, mut turns) = (String::new(), 0);
    // A frame's line waits for the next frame, which tells of the moves that were fatal.
    let mut waiting: Option<Frame> = None;
    loop {
        let page = game.page(&get(format!("/games/{id}/frames?offset={turns}&limit={PAGE}"))?)?;
        let is_last = page.len() < PAGE;
        turns += page.len();
        for mut next in page {
            log += &match waiting {
                None => Notes::header(None).line(next.frame.game_json()),
                Some(frame) if next.frame.board.turn() <= frame.board.turn() => {
                    return Err(ImportError::OutOfOrder(next.frame.board.turn()));
                }
                Some(frame) => {
                    next.fatal_moves
                        .retain(|id, _| frame.snakes.iter().any(|snake| snake.id == *id));
                    Notes { moves: next.fatal_moves, ..Notes::default() }
                        .line(frame.request_json(0))
                }
            };
            waiting = Some(next.frame);
        }
        progress(turns);
        if log.len() > MAX_GAME_BYTES {
            return Err(ImportError::TooLarge);
        } else if is_last {
            break;
        }
    }
    let last = waiting.ok_or(ImportError::NotStarted)?;
    log += &Notes::default().line(last.request_json(0));
    let mut warnings = Vec::new();
    if game.is_running() {
        warnings.push("the game is still running");
    } else {
        log += &Notes::default().line(last.result_json());
    }
    if !game.names_its_rules() {
        warnings.push("the arena did not name the rules; saved as standard");
    }
    Ok(Imported { log, turns, warnings })
}

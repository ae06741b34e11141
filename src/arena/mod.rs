//! Games on our own rules: one at a time, as matches, and to tune and train the snake.

mod entrant;
mod fit;
mod game;
mod ledger;
mod matches;
mod speed;
mod stats;
mod train;
mod tune;

pub(crate) use entrant::{Controller, Entrant, Limit};
pub(crate) use game::LocalGame;
pub(crate) use ledger::Ledger;
pub(crate) use matches::{Match, Pairing};
pub(crate) use speed::Speed;
pub(crate) use stats::Sprt;
pub(crate) use train::Training;
pub(crate) use tune::Tuning;

use std::io;
use std::path::{Path, PathBuf};

use crate::rules::SetupError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("{0}")]
    Player(String),
    #[error("{0}")]
    Weights(String),
}

impl ArenaError {
    fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }
}

/// Replaces a file in one step, so that an interruption leaves the old one whole.
pub(crate) fn replace_file(path: &Path, text: &str) -> Result<(), ArenaError> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".part");
    let write = || -> io::Result<()> {
        std::fs::write(&draft, text)?;
        std::fs::rename(&draft, path)
    };
    write().map_err(|error| ArenaError::file(path, error))
}

//! Games on our own rules: one at a time, as matches, and to tune and train the snake.

mod breakdown;
mod conditions;
mod contest;
mod entrant;
mod field;
mod game;
mod ledger;
mod losses;
mod matches;
mod probe;
mod rating;
mod report;
mod result;
mod seating;
mod speed;
mod stats;
mod summary;
mod training;
mod tune;
mod weights_output;

pub(crate) use contest::Contest;
pub(crate) use entrant::{Controller, Entrant, Fault, Limit};
pub(crate) use field::{Field, Rival};
pub(crate) use game::{LocalGame, MAX_TURNS};
pub(crate) use ledger::Ledger;
pub(crate) use matches::Match;
pub(crate) use report::Pool;
pub(crate) use seating::Seating;
pub(crate) use speed::Speed;
pub(crate) use stats::Sprt;
pub(crate) use summary::{LadderTable, Pooled, SideName, Summary};
pub(crate) use training::{DataFolder, Fitted, Run, Share, Training};
pub(crate) use tune::Tuning;
pub(crate) use weights_output::WeightsOutput;

use std::path::{Path, PathBuf};

use crate::brain::WeightsError;
use crate::files::FileError;
use crate::rules::SetupError;
use crate::url::Url;
use conditions::Conditions;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error(transparent)]
    Tune(#[from] tune::TuneError),
    #[error(transparent)]
    Breakdown(#[from] breakdown::Breakdown),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{path:?}: {cause}")]
    Ledger { path: PathBuf, cause: ledger::LedgerError },
    #[error("{0:?}: no results of a match there")]
    NoResults(PathBuf),
    #[error(
        "{path:?} exists, and this version of `{command}` did not write it as it stands. \
         Choose another --output; --weights starts from a file"
    )]
    NotOurs { path: PathBuf, command: &'static str },
    #[error("no snake at {url:?}: {cause}")]
    NoSnake { url: Box<Url>, cause: String },
    #[error("the snake at {url:?} changed from version {before:?} to {now:?}")]
    OtherBuild { url: Box<Url>, before: String, now: String },
}

impl ArenaError {
    fn file(path: &Path, cause: impl ToString) -> Self {
        FileError::new(path, cause).into()
    }
}

/// The same on every machine and in every release.
fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

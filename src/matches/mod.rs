//! Local games: one at a time, as matches, and to tune weights.

mod breakdown;
mod contest;
mod entrant;
mod field;
mod fixture;
mod game;
mod ledger;
mod night;
mod placement;
mod probe;
mod rating;
mod report;
mod result;
mod run;
mod seating;
mod side;
mod stats;
mod summary;
mod tries;
mod tune;

pub(crate) use contest::Contest;
pub(crate) use entrant::{Controller, Entrant, Fault, brain_checksum};
pub(crate) use field::{Field, Rival};
pub(crate) use game::LocalGame;
pub(crate) use ledger::Ledger;
pub(crate) use night::{Guest, Night};
pub(crate) use placement::{Placement, Rated};
pub(crate) use report::Merged;
pub(crate) use run::{Match, OnGame};
pub(crate) use seating::Seating;
pub(crate) use side::SideName;
pub(crate) use stats::Sprt;
pub(crate) use summary::{LadderTable, Pooled, Summary};
pub(crate) use tries::Tries;
pub(crate) use tune::Tuning;

use std::path::{Path, PathBuf};

use crate::brain::WeightsError;
use crate::files::FileError;
use crate::rules::SetupError;
use crate::url::Url;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MatchError {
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
    #[error("no snake at {url:?}: {cause}")]
    NoSnake { url: Box<Url>, cause: String },
    #[error("the snake at {url:?} changed from version {before:?} to {now:?}")]
    OtherBuild { url: Box<Url>, before: String, now: String },
    /// It was known to be when its game began.
    #[error("{0}")]
    Down(String),
    #[error("fewer than two snakes are up")]
    TooFewUp,
}

impl MatchError {
    fn file(path: &Path, cause: impl ToString) -> Self {
        FileError::new(path, cause).into()
    }
}

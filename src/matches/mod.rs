//! Local games, and the one runner that plays them for matches, club nights, ratings and tuning.

mod attendance;
mod entrant;
mod fixture;
mod game;
mod header;
mod ledger;
mod levels;
mod pairing;
mod placement;
mod rating;
mod result;
mod runner;
mod seating;
mod sprt;
mod summary;
mod tries;
mod tune;
mod version;

pub(crate) use entrant::{Absence, Entrant, Fault, Mind, Profile, Remote};
pub(crate) use game::{LocalGame, Opening};
pub(crate) use header::SideName;
pub(crate) use ledger::Merged;
pub(crate) use placement::{Placement, Rated};
pub(crate) use result::{Faults, Results};
pub(crate) use runner::{Event, Match, Run};
pub(crate) use seating::Seating;
pub(crate) use sprt::Sprt;
pub(crate) use summary::{LadderTable, Pooled, Summary};
pub(crate) use tries::Tries;
pub(crate) use tune::Tuning;
pub(crate) use version::brain_checksum;

use crate::brain::WeightsError;
use crate::files::FileError;
use crate::rules::SetupError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MatchError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0:?} names no weight that can be tuned")]
    NoWeight(String),
    #[error("this game never reads {0:?}; its terms are in {1}")]
    UnreadWeight(String, String),
    #[error("every move of {0} failed, so it has no rating. {1}")]
    Breakdown(SideName, String),
    #[error(
        "the folder holds the games of another {0:?}: it has \"{1}\" where this run has \"{2}\". \
         Give this one another name, or choose another folder"
    )]
    OtherSide(String, String, String),
    #[error("too few snakes are up, so the games in flight were dropped: {0}")]
    TooFewUp(String),
}

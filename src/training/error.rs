//! Why a training stopped.

use crate::files::FileError;
use crate::matches::MatchError;
use crate::rules::SetupError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrainingError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Match(#[from] MatchError),
    #[error("the stored game with the seed {0} cannot be read")]
    UnreadableGame(u64),
    #[error("{0} has {1} units, and cannot lose any. Raise --units, or give --from-nothing")]
    Narrower(&'static str, usize),
    #[error("--only {0}: these games never need that network")]
    NotMet(String),
    #[error(
        "the training of {0} is not finite or has diverged, so nothing was written. Lower --learning-rate"
    )]
    Diverged(&'static str),
    #[error(
        "a generation has only {files} files of up to {games} games, so this share has none. Raise --games, or make fewer shares"
    )]
    EmptyShare { files: usize, games: u64 },
}

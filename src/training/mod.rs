//! Training the evaluation's networks: self-play that stores labelled games, and fits to those.

mod error;
mod examples;
mod fit;
mod folder;
mod game;
mod games_file;
mod gradient;
mod labels;
mod learner;
mod row;
mod run;
mod self_play;
mod windows;

pub(crate) use fit::{Fit, Fitted};
pub(crate) use folder::DataFolder;
pub(crate) use games_file::read_all as read_games;
pub(crate) use labels::LEAST_LAMBDA;
pub(crate) use run::{Run, Share, Training};

#[cfg(test)]
mod tests;

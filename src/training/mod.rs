//! Training the evaluation's networks: self-play that stores labelled games, fits to those, and the match that accepts one.

mod error;
mod examples;
mod fit;
mod folder;
mod game;
mod games_file;
mod gate;
mod gradient;
mod inspector;
mod labels;
mod learner;
mod luck;
mod plan;
mod recipe;
mod row;
mod run;

mod self_play;
mod windows;

pub(crate) use fit::{Fit, Fitted};
pub(crate) use folder::DataFolder;
pub(crate) use games_file::read_all as read_games;
pub(crate) use gate::Gate;
pub(crate) use labels::LEAST_LAMBDA;
pub(crate) use plan::Training;
pub(crate) use recipe::Recipe;
pub(crate) use run::{Run, Shard};

#[cfg(test)]
mod tests;

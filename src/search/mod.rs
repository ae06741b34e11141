//! The one engine: a position and limits go in, and an analysis comes out.
//!
//! The `engine` grows a `tree` by simulations, in which each snake plays for its own finishing place.
//! Beside each estimate the tree holds the bounds that the `proofs` find, and the `choice` ranks our
//! moves by both. Our snake is in seat 0 throughout.

mod analysis;
mod choice;
mod counter;
mod engine;
mod helpers;
mod lines;
mod mixing;
mod moves;
mod parameters;
mod proofs;
mod query;
mod rival;
mod tree;
mod verdict;

pub(crate) use analysis::{Analysis, Line, MoveAnalysis, Outcome, SeatAnalysis};
pub(crate) use engine::analyse;
pub(crate) use helpers::SpareThreads;
pub(crate) use mixing::OPENING_TURNS;
pub(crate) use parameters::Parameters;
pub(crate) use query::{Limits, Query};
pub(crate) use rival::Rival;
pub(crate) use tree::TreeCache;
pub use verdict::Verdict;

#[cfg(test)]
mod tests;

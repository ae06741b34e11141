//! Games that were played before. `judge` searches a game once and makes a `Judgement` of it. The
//! story of a loss, the turning points, a folder's tally and its tests are views of that.

mod commonest;
mod exam;
mod hunger;
mod judge;
mod judgement;
mod kind;
mod loss;
mod patterns;
mod print;
pub(crate) mod puzzles;
mod reviewer;
mod seat;
mod story;
mod tally;
mod technique;
mod turn_labels;
mod turning_positions;

pub(crate) use commonest::CommonestLoss;
pub(crate) use exam::Exam;
pub(crate) use judge::{Watcher, watched_effort};
pub(crate) use loss::{GLANCE_NODES, Glance};
pub(crate) use reviewer::{RemoteSnake, Reviewer, TurnReview};

pub(crate) use technique::Technique;
pub(crate) use turn_labels::TurnLabel;
pub(crate) use turning_positions::turning_positions;

#[cfg(test)]
mod tests;

//! Monte Carlo tree search for simultaneous moves, with its proofs in it.
//!
//! A simulation goes down to a position that is not yet in the tree, and evaluates that. On the way
//! back, each seat shifts its strategy towards its best response, and a node's value becomes the mean
//! of its children by those strategies. Its bounds follow from theirs.

mod backup;
mod by_move;
mod cache;
mod context;
mod food_bonus;
mod free_list;
mod node;
mod pruning;
mod root_bias;
mod selection;
mod sharing;
mod strategy;
mod temper;
mod worker;

pub(super) use by_move::ByMove;
pub(crate) use cache::TreeCache;
pub(super) use node::{Edge, Node};
pub(super) use root_bias::RootBias;
pub(super) use sharing::SharedTree;
pub(super) use worker::Worker;

#[cfg(test)]
mod tests;

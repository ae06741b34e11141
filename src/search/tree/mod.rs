//! Monte Carlo tree search for simultaneous moves, with its proofs in it.
//!
//! A simulation goes down to a position that is not yet in the tree, and evaluates that. On the way
//! back, each seat shifts its strategy towards its best response, and a node's value becomes the mean
//! of its children by those strategies. Its bounds follow from theirs.

mod cache;
mod findings;
mod free_list;
mod income;
mod node;
mod proofs;
mod pruning;
mod selection;
mod sharing;
mod steering;
mod strategy;
mod walker;

pub(crate) use cache::TreeCache;
pub(crate) use findings::{Finding, Findings};
pub(super) use node::{ByMove, Edge, Joint};
pub(super) use sharing::SharedTree;
pub(super) use steering::Steering;
pub(super) use walker::{Walker, dead_seats};

#[cfg(test)]
mod tests;

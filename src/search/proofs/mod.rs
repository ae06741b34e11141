//! What is proven, and the ways to prove it. The tree holds the results.

mod bounds;
mod chance;
mod matrix;
mod prover;
mod solver;
pub(super) mod walks;

pub(super) use bounds::{Bounds, Exact, Validity};
pub(super) use chance::ChanceEvents;
pub(super) use matrix::Matrix;
pub(super) use prover::Prover;
pub(super) use solver::Proof;

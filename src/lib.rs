//! A strong Battlesnake that a newcomer can read and change.

mod arena;
pub mod board;
pub mod brain;
pub mod cli;
mod client;
mod eval;
pub mod record;
pub mod rules;
mod search;
mod server;
mod terrain;
mod tour;
pub mod wire;

#[cfg(test)]
mod testing;

//! A strong Battlesnake that a newcomer can read and change.

pub mod board;
pub mod record;
pub mod rules;
mod terrain;
mod tour;
pub mod wire;

#[cfg(test)]
mod testing;

//! Learning how each rival plays, from the moves that the board shows.
//!
//! An `Observer` follows one game from one seat. It tells the `Memory` what it sees, and makes the beliefs
//! that the next move is chosen by. The memory has a `Neighbour` for each name on each ladder.

mod book;
mod habits;
mod memory;
mod neighbour;
mod observer;

pub(crate) use habits::Habits;
pub(crate) use memory::Memory;
pub(crate) use observer::Observer;

#[cfg(test)]
mod tests;

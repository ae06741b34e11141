//! Games on file: reading them in every form, recording, importing and reviewing them.
//!
//! `docs/formats.md` describes the files and `docs/replay.md` their use.

pub(crate) mod arena_api;
pub(crate) mod check;
mod decode;
mod elimination;
pub(crate) mod fate;
pub(crate) mod folder;
mod game;
pub(crate) mod import;
mod infer;
mod log_reader;
mod notes;
mod read;
pub(crate) mod recorder;
pub(crate) mod review;
pub(crate) mod standings;
pub(crate) mod synopsis;
mod timeline;
mod turn;

pub(crate) use decode::{MAX_GAME_BYTES, decode_text, read_bounded};
pub use game::Game;
pub(crate) use game::{ChoiceError, printable};
pub(crate) use notes::{Answer, Notes};
pub use read::ReadError;

#[cfg(test)]
mod tests;

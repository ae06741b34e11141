//! Games on file: reading them in every form, and recording them.
//!
//! `docs/reference/formats.md` describes the files and `docs/reference/reviews.md` their use.

mod answer;
pub(crate) mod check;
pub(crate) mod collection;
pub(crate) mod copies;
mod decode;
pub(crate) mod elimination;
pub(crate) mod fate;
pub(crate) mod folder;
mod game;
pub(crate) mod infer;
mod log;
mod log_reader;
mod notes;
mod origin;
mod read;
mod read_error;
pub(crate) mod recorder;
pub(crate) mod selection;
pub(crate) mod synopsis;
mod timeline;
pub(crate) mod turn;

pub(crate) use answer::Answer;
pub(crate) use decode::{read_bounded, read_text};
pub use game::Game;
pub(crate) use game::{ChoiceError, printable, spread_out};
pub(crate) use log_reader::ABORTED;
pub(crate) use notes::Notes;
pub(crate) use origin::Origin;
pub use read_error::ReadError;

#[cfg(test)]
pub(crate) mod tests;

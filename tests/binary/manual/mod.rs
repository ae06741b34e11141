//! The manual: its commands print what it shows, and its links lead somewhere.

mod arena;
mod guides;
mod links;

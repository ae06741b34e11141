//! The real binary, as its users run it.

mod arena;
mod commands;
mod files;
mod frames;
mod layout;
mod manual;
mod matches;
mod mock_snake;
mod outgoing;
mod overwriting;
mod own_snake;
mod review;
mod scratch;
mod secrets;
mod server;
mod support;
mod tour;
mod training;

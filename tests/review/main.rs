//! The loop from a lost game to a test, through the real binary.

mod commands;
mod dev_routes;
mod import;
mod recording;
mod support;

//! The real binary, as its users run it.

mod commands;
mod dev_routes;
mod import;
mod local_games;
mod nginx;
mod recording;
mod support;
mod tour;
mod webhooks;

//! The real binary, as its users run it.

mod commands;
mod dev_routes;
#[cfg(unix)]
mod hosting;
mod import;
mod local_games;
mod nginx;
#[cfg(unix)]
mod nodes;
mod recording;
mod samples;
mod support;
mod tour;
mod webhooks;

//! The real binary, as its users run it.

mod arena_support;
mod board_routes;
mod commands;
mod dev_routes;
mod frames;
#[cfg(unix)]
mod hosting;
mod import;
mod ladders;
mod local_games;
mod match_folders;
mod matches;
mod mock_snake;
mod nginx;
#[cfg(unix)]
mod nodes;
mod outgoing;
mod overwriting;
mod own_snake;
mod places;
mod play;
mod recording;
mod remote_snakes;
mod reviews;
mod samples;
mod saved_games;
mod secrets;
mod support;
mod tour;
mod webhooks;
mod weights_output;

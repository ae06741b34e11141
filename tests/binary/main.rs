//! The real binary, as its users run it.

mod board_routes;
mod club_night;
mod coach;
mod commands;
#[cfg(unix)]
mod dead_snakes;
mod dev_routes;
mod frames;
mod history;
#[cfg(unix)]
mod hosting;
mod import;
mod kept_files;
mod ladder_pages;
mod ladders;
mod layout;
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
mod scratch;
mod secrets;
mod stories;
mod support;
mod tour;
mod training;
mod webhooks;
mod weights_output;

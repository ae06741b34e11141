//! Reviews of games and folders, and the routes of the analysis board.

mod board_routes;
mod dev_routes;
mod history;
mod reviews;
mod stories;

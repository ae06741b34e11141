//! Reviews of games and folders, and the routes of the analysis board.

mod advice;
mod board_routes;
mod dev_routes;
mod folders;
mod history;
mod labels;
mod patterns;
mod reviews;
mod stories;

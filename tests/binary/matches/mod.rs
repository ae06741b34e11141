//! Local games, matches, ratings and tuning.

mod club_night;
mod coach;
mod local_games;
mod match_folders;
mod places;
mod play;
mod remote_snakes;
mod two_sides;

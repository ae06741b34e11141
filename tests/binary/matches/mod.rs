//! Local games, matches, ratings and tuning.

mod agreement;
mod club_night;
mod coach;
mod exams;
mod local_games;
mod match_folders;
mod places;
mod play;
mod remote_snakes;
mod snake_names;
mod two_sides;
mod version;

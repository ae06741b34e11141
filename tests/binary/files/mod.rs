//! Games and boards on file, in every form.

#[cfg(unix)]
mod dead_snakes;
mod kept_files;
mod samples;
mod saved_games;

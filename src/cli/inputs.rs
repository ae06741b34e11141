//! Arguments that several commands share: games on file, and threads.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::output::warn;
use crate::record::{Game, ReadError, printable};

/// The game in a file, or on standard input for `-`. Its warnings go to standard error.
pub fn read_game(path: &Path) -> Result<Game> {
    let game =
        if path.as_os_str() == "-" { Game::read(std::io::stdin()) } else { Game::open(path) };
    if let Err(error @ ReadError::Binary) = game {
        return Err(anyhow!("{} is {error}", printable(&path.to_string_lossy())));
    }
    let game = game.with_context(|| format!("{path:?}"))?;
    game.warnings().iter().for_each(|warning| warn(format_args!("{path:?}: {warning}")));
    Ok(game)
}

/// Makes parallel work use `jobs` threads, or one for each core.
pub fn use_threads(jobs: Option<u16>) -> Result<()> {
    // Rayon reads 0 as its default.
    Ok(rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).build_global()?)
}

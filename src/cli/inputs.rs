//! Arguments that several commands share: games on file, and threads.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::output::warn;
use crate::record::collection::Collection;
use crate::record::{Game, ReadError, printable};

/// The games in a file or a folder, or on standard input for `-`.
pub fn read_games(path: &Path) -> Result<Collection> {
    if path.is_dir() {
        return Collection::of_folder(path).with_context(|| format!("{path:?}"));
    }
    let games = if path.as_os_str() == "-" {
        Game::read_all(std::io::stdin())
    } else {
        Game::open_all(path)
    };
    let name = printable(&path.to_string_lossy());
    if let Err(error @ ReadError::Binary) = games {
        return Err(anyhow!("{name} is {error}"));
    }
    let mut collection = Collection::default();
    collection.add(&name, games.with_context(|| format!("{path:?}"))?);
    Ok(collection)
}

/// The one of them with that `id`, or else the only one. Its warnings go to standard error.
pub fn one_game(collection: Collection, path: &Path, id: Option<&str>) -> Result<Game> {
    ensure!(!collection.games.is_empty(), "{path:?}: no game in a .jsonl, .json or .log file");
    let games = collection.games.into_iter().map(|found| found.game).collect();
    let game = Game::pick(games, id).with_context(|| format!("{path:?}"))?;
    game.warnings().iter().for_each(|warning| warn(format_args!("{path:?}: {warning}")));
    Ok(game)
}

pub fn read_game(path: &Path, id: Option<&str>) -> Result<Game> {
    one_game(read_games(path)?, path, id)
}

/// Makes parallel work use `jobs` threads, or one for each core.
pub fn use_threads(jobs: Option<u16>) -> Result<()> {
    // Rayon reads 0 as its default.
    Ok(rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).build_global()?)
}

//! Arguments that several commands share: games on file, ladders and threads.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::output::warn;
use crate::record::collection::Collection;
use crate::record::{Game, ReadError, printable};
use crate::rules::Ladder;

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
    if let Err(error @ ReadError::Binary) = games {
        return Err(anyhow!("{} is {error}", printable(&path.to_string_lossy())));
    }
    Ok(Collection::of_games(path, games.with_context(|| format!("{path:?}"))?))
}

/// The one of them with that `id`, or else the only one. Its warnings go to standard error. It must have
/// a snake called `you` if any of the others has, since that is then no letter.
pub fn one_game(
    collection: &Collection,
    path: &Path,
    id: Option<&str>,
    you: Option<&str>,
) -> Result<Game> {
    let has_name = |game: &Game| you.is_some_and(|you| game.has_name(you));
    let (mut games, _) = collection.map(|source| source.read(has_name));
    ensure!(!games.is_empty(), "{path:?}: no game in a .jsonl, .json or .log file");
    let is_a_name = games.iter().any(|it| it.value);
    games.retain(|it| id.is_none_or(|id| it.id == id));
    let game = match &games[..] {
        [] => Err(ReadError::NoSuchGame(id.unwrap_or_default().into()).into()),
        [one] if is_a_name && !one.value => {
            Err(anyhow!("no snake is called {:?} in that game", you.unwrap_or_default()))
        }
        [one] => one.game().map_err(anyhow::Error::msg),
        several => Err(ReadError::SeveralGames(several.len()).into()),
    };
    let game = game.with_context(|| format!("{path:?}"))?;
    game.warnings().iter().for_each(|warning| warn(format_args!("{path:?}: {warning}")));
    Ok(game)
}

pub fn read_game(path: &Path, id: Option<&str>, you: Option<&str>) -> Result<Game> {
    one_game(&read_games(path)?, path, id, you)
}

/// Makes parallel work use `jobs` threads, or one for each core.
pub fn use_threads(jobs: Option<u16>) -> Result<()> {
    // Rayon reads 0 as its default.
    Ok(rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).build_global()?)
}

pub fn ladder_named(name: &str) -> Result<Ladder, &'static str> {
    Ladder::named(name).ok_or("expected duels, standard, royale or constrictor")
}

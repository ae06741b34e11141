//! The games that a match keeps, each named for its seed and rotation.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files;
use crate::matches::MatchError;
use crate::matches::game::ID_PREFIX;

/// A seed and a rotation.
type GameKey = (u64, usize);

pub(super) struct LogFolder(pub PathBuf);

impl LogFolder {
    /// Fails if a file has the name of a game that is to come. A match that `is_resumed` may meet
    /// its own log of a game whose result was cut off.
    pub fn check_room(
        &self,
        is_to_come: impl Fn(GameKey) -> bool,
        is_resumed: bool,
    ) -> Result<(), MatchError> {
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let game = entry.file_name().to_str().and_then(game_named).filter(|&it| is_to_come(it));
            if game.is_some_and(|(seed, _)| !(is_resumed && is_log_of(&entry.path(), seed))) {
                files::check_vacant(&entry.path())?;
            }
        }
        Ok(())
    }

    /// A game that was played twice, and went differently, is kept twice.
    pub fn keep(&self, game: GameKey, log: &str) -> Result<(), MatchError> {
        let (stem, mut copy) = (stem(game), 1);
        let mut path = self.0.join(format!("{stem}.jsonl"));
        while files::check_vacant(&path).is_err() {
            if fs::read(&path).is_ok_and(|kept| kept == log.as_bytes()) {
                return Ok(());
            }
            copy += 1;
            path = self.0.join(format!("{stem}-{copy}.jsonl"));
        }
        Ok(files::create(&path, log)?)
    }
}

fn stem((seed, rotation): GameKey) -> String {
    format!("{seed}{}", char::from(b'a' + rotation as u8))
}

fn game_named(name: &str) -> Option<GameKey> {
    let name = name.strip_suffix(".jsonl")?;
    let (seed, letter) = name.split_at_checked(name.len().checked_sub(1)?)?;
    let game = (seed.parse().ok()?, letter.as_bytes()[0].checked_sub(b'a')?.into());
    (stem(game) == name).then_some(game)
}

fn is_log_of(path: &Path, seed: u64) -> bool {
    let id = format!("\"{ID_PREFIX}{seed}-");
    fs::read_to_string(path).is_ok_and(|log| log.lines().next().is_some_and(|it| it.contains(&id)))
}

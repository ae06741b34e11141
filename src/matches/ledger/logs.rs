//! The games that a match keeps, each named for its seed and rotation.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{self, FileError};
use crate::matches::game::ID_PREFIX;
use crate::matches::result::GameKey;

pub(super) struct LogFolder(pub PathBuf);

impl LogFolder {
    /// Fails if a file has the name of a game that is to come. A match that `is_resumed` may meet
    /// its own log of a game whose result was cut off.
    pub fn check_room(
        &self,
        is_to_come: impl Fn(GameKey) -> bool,
        is_resumed: bool,
    ) -> Result<(), FileError> {
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let game = entry.file_name().to_str().and_then(game_named).filter(|&it| is_to_come(it));
            if game.is_some() && !(is_resumed && is_local_log(&entry.path())) {
                files::check_vacant(&entry.path())?;
            }
        }
        Ok(())
    }

    /// A game that was played twice, and went differently, is kept twice.
    pub fn keep(&self, game: GameKey, log: &str) -> Result<(), FileError> {
        let (stem, mut copy) = (stem(game), 1);
        let mut path = self.0.join(format!("{stem}.jsonl"));
        while files::check_vacant(&path).is_err() {
            if fs::read(&path).is_ok_and(|kept| kept == log.as_bytes()) {
                return Ok(());
            }
            copy += 1;
            path = self.0.join(format!("{stem}-{copy}.jsonl"));
        }
        files::create(&path, log)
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

fn is_local_log(path: &Path) -> bool {
    fs::read_to_string(path).is_ok_and(|log| log.lines().take(1).any(|it| it.contains(ID_PREFIX)))
}

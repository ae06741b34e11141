//! The results of a match on disk, a line a game, so that it can resume and be added to.

mod logs;
mod migration;
mod read;

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

pub(crate) use read::Merged;

use super::Results;
use super::fixture::Played;
use super::header::Header;
use super::result::GameKey;
use crate::files::{self, FileError, decode_text};
use crate::record::folder::RESULTS_FILE;
use logs::LogFolder;

/// A folder with `results.jsonl`, the first side's lost games in `lost/`, and all of a club night's
/// in `games/`. Several processes may add to one at once, but for a club night.
pub(super) struct Ledger {
    path: PathBuf,
    /// How many sides the file knows.
    sides: usize,
    losses: LogFolder,
    /// With the lock that keeps other club nights out, since each table depends on those before it.
    night: Option<(LogFolder, File)>,
}

impl Ledger {
    /// Adds the games that `folder` holds to `results`, which must be of the same conditions.
    pub fn open(
        folder: &Path,
        results: &mut Results,
        is_planned: impl Fn(GameKey) -> bool,
    ) -> Result<Self, FileError> {
        let path = folder.join(RESULTS_FILE);
        let [losses, games] = ["lost", "games"].map(|name| LogFolder(folder.join(name)));
        let games = results.header.is_night().then_some(games);
        let logs = || [&losses].into_iter().chain(&games);
        if files::check_vacant(&path).is_ok() {
            logs().try_for_each(|logs| logs.check_room(&is_planned, false))?;
        }
        let fault = |error: io::Error| FileError::new(&path, error);
        fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
        let (mut file, mut bytes) = (locked(&path).map_err(fault)?, Vec::new());
        file.read_to_end(&mut bytes).map_err(fault)?;
        let mut whole = read::without_cut_line(&decode_text(&bytes)).to_owned();
        match read::parse(&path, &whole)? {
            None => whole = line(&results.header),
            Some((stored, games)) => {
                results.header.resume(stored).map_err(|cause| FileError::new(&path, cause))?;
                results.add(games);
            }
        }
        let lock = games.as_ref().map(|_| claim(folder)).transpose()?;
        let is_to_come = |key| is_planned(key) && !results.games.contains_key(&key);
        logs().try_for_each(|logs| logs.check_room(is_to_come, true))?;
        whole.extend((!whole.ends_with('\n')).then_some('\n'));
        match whole.as_bytes().strip_prefix(&*bytes) {
            Some(missing) => file.write_all(missing).map_err(fault)?,
            None => files::replace(&path, &whole)?,
        }
        for LogFolder(path) in logs() {
            fs::create_dir_all(path).map_err(|error| FileError::new(path, error))?;
        }
        Ok(Self { path, sides: results.header.snakes.len(), losses, night: games.zip(lock) })
    }

    /// Sides that have joined come first, in a line that is the whole header again.
    pub fn add(&mut self, header: &Header, played: &Played) -> Result<(), FileError> {
        let key = played.line.key();
        played.loss.iter().try_for_each(|log| self.losses.keep(key, log))?;
        self.night.iter().zip(&played.log).try_for_each(|((all, _), log)| all.keep(key, log))?;
        let joined = (header.snakes.len() > self.sides).then(|| line(header));
        let lines = joined.unwrap_or_default() + &line(&played.line);
        let append = locked(&self.path).and_then(|mut file| {
            // After a full disk, the next result must not be joined to half of this one.
            let length = file.metadata()?.len();
            file.write_all(lines.as_bytes()).inspect_err(|_| _ = file.set_len(length))
        });
        append.map_err(|error| FileError::new(&self.path, error))?;
        self.sides = header.snakes.len();
        Ok(())
    }
}

/// Some network file systems have no locks, and one process needs none.
fn locked(path: &Path) -> io::Result<File> {
    File::options().create(true).read(true).append(true).open(path).inspect(|it| _ = it.lock())
}

/// The system lets the lock go when the process ends, however it ends.
fn claim(folder: &Path) -> Result<File, FileError> {
    let file = File::options().create(true).read(true).append(true).open(folder.join(".lock"));
    let file = file.map_err(|error| FileError::new(folder, error))?;
    let in_use = "another club night is being played there. Wait for it, or choose another folder";
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(FileError::new(folder, in_use)),
        _ => Ok(file),
    }
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain numbers and texts") + "\n"
}

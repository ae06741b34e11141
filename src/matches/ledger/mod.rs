//! The results of a match on disk, a line a game, so that it can resume and be added to.

mod lock;
mod logs;
mod migration;
mod read;

use std::fs::{self, File};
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

/// A folder with `results.jsonl`, the first side's lost games in `lost/`, and perhaps all
/// in `games/`. Several processes may add to one at once, but for a club night.
pub(super) struct Ledger {
    path: PathBuf,
    /// How many sides the file knows, and how many it awaits.
    known: [usize; 2],
    losses: LogFolder,
    games: Option<LogFolder>,
    _lock: File,
}

impl Ledger {
    /// Adds the games that `folder` holds to `results`, which must be of the same conditions.
    pub fn open(
        folder: &Path,
        results: &mut Results,
        keeps_all: bool,
        is_planned: impl Fn(GameKey) -> bool,
    ) -> Result<Self, FileError> {
        let path = folder.join(RESULTS_FILE);
        let [losses, games] = ["lost", "games"].map(|name| LogFolder(folder.join(name)));
        let games = (keeps_all || results.header.is_night()).then_some(games);
        let logs = || [&losses].into_iter().chain(&games);
        if files::check_vacant(&path).is_ok() {
            logs().try_for_each(|logs| logs.check_room(&is_planned, false))?;
        }
        let fault = |error: io::Error| FileError::new(&path, error);
        fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
        let (mut file, mut bytes) = (locked(&path).map_err(fault)?, Vec::new());
        file.read_to_end(&mut bytes).map_err(fault)?;
        let mut whole = read::without_cut_line(&decode_text(&bytes)).to_owned();
        let mut known = counts(&results.header);
        match read::parse(&path, &whole)? {
            None => whole = line(&results.header),
            Some((stored, games)) => {
                known = counts(&stored);
                results.header.resume(stored).map_err(|cause| FileError::new(&path, cause))?;
                results.add(games);
            }
        }
        let _lock = lock::claim(folder, results.header.is_night())?;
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
        Ok(Self { path, known, losses, games, _lock })
    }

    /// Sides that have joined come first, in a line that is the whole header again.
    pub fn add(&mut self, header: &Header, played: &Played) -> Result<(), FileError> {
        let key = played.line.key();
        // A reader then never finds a loss whose copy is still to come.
        self.games.iter().zip(&played.log).try_for_each(|(all, log)| all.keep(key, log))?;
        played.loss.iter().try_for_each(|log| self.losses.keep(key, log))?;
        let joined = (counts(header) != self.known).then(|| line(header));
        let lines = joined.unwrap_or_default() + &line(&played.line);
        let append = locked(&self.path).and_then(|mut file| {
            // After a full disk, the next result must not be joined to half of this one.
            let length = file.metadata()?.len();
            file.write_all(lines.as_bytes()).inspect_err(|_| _ = file.set_len(length))
        });
        append.map_err(|error| FileError::new(&self.path, error))?;
        self.known = counts(header);
        Ok(())
    }
}

/// Some network file systems have no locks, and one process needs none.
fn locked(path: &Path) -> io::Result<File> {
    File::options().create(true).read(true).append(true).open(path).inspect(|it| _ = it.lock())
}

fn counts(header: &Header) -> [usize; 2] {
    [header.snakes.len(), header.awaited.len()]
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain numbers and texts") + "\n"
}

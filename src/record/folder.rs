//! A folder of games: which files in it may be games.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::fate::Outcome;
use super::notes::Notes;
use crate::board::Direction;
use crate::rules::Ladder;
use crate::wire::{LogContext, log_lines};

/// More than the first or the last line of a recording can take.
pub(super) const END_LINE_BYTES: u64 = 16 * 1024;

pub(crate) struct GameFile {
    pub name: String,
    pub path: PathBuf,
    pub bytes: u64,
    pub modified: SystemTime,
}

/// The files in `folder` that may be games, newest first. Links are left out, so no entry leads elsewhere.
pub(crate) fn games_in(folder: &Path) -> io::Result<Vec<GameFile>> {
    let game_file = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_log = may_be_game(&name).is_ok();
        let facts = entry.metadata().ok().filter(|facts| is_log && facts.is_file())?;
        Some(GameFile {
            name,
            path: entry.path(),
            bytes: facts.len(),
            modified: facts.modified().ok()?,
        })
    };
    let mut files = Vec::from_iter(fs::read_dir(folder)?.flatten().filter_map(game_file));
    files.sort_by(|a, b| (b.modified, &b.name).cmp(&(a.modified, &a.name)));
    Ok(files)
}

/// What `match` writes beside its games.
pub(crate) const RESULTS_FILE: &str = "results.jsonl";
pub(crate) const LOCK_FILE: &str = ".lock";

/// Those in which `match` keeps each of several ladders, or of several first moves.
pub(crate) fn match_folders() -> impl Iterator<Item = &'static str> {
    Ladder::ALL.iter().map(|ladder| ladder.name()).chain(Direction::ALL.map(Direction::name))
}

/// Why a file of this name is no game. The case of a name does not matter.
pub(super) fn may_be_game(name: &str) -> Result<(), &'static str> {
    let name = name.to_ascii_lowercase();
    match name.strip_suffix(".gz").unwrap_or(&name) {
        RESULTS_FILE => Err("the results of a match"),
        name if name.ends_with(".moves.json") => Err("a list of moves"),
        name if [".jsonl", ".json", ".log"].iter().any(|it| name.ends_with(it)) => Ok(()),
        _ => Err("not named .jsonl, .json or .log"),
    }
}

/// Whether the file lies in the `games/` or the `lost/` of a match.
pub(crate) fn is_of_match(path: &Path) -> bool {
    let is_kept = |it: &Path| it.ends_with("games") || it.ends_with("lost");
    path.parent().is_some_and(|it| is_kept(it) && it.with_file_name(RESULTS_FILE).is_file())
}

/// Whether the file is a loss of a match that keeps the same game in `games/`.
pub(crate) fn is_copy(path: &Path) -> bool {
    let Some((folder, name)) = path.parent().zip(path.file_name()) else { return false };
    folder.ends_with("lost")
        && folder.with_file_name("games").join(name).is_file()
        && is_of_match(path)
}

impl GameFile {
    /// How a recording ended, from its last line alone.
    pub fn outcome(&self) -> Option<Outcome> {
        let (mut file, mut tail) = (File::open(&self.path).ok()?, Vec::new());
        file.seek(SeekFrom::Start(self.bytes.saturating_sub(END_LINE_BYTES))).ok()?;
        file.take(END_LINE_BYTES).read_to_end(&mut tail).ok()?;
        notes_in(String::from_utf8_lossy(&tail).lines().next_back()?)?.outcome
    }
}

pub(super) fn notes_in(line: &str) -> Option<Notes> {
    Notes::parse(&log_lines(line, &mut LogContext::default()).next()?.ok()?.ours?)
}

//! A folder of games: which files in it may be games.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::fate::Outcome;
use super::notes::Notes;
use super::printable;
use crate::wire::log_lines;

/// More than the first or the last line of a recording can take.
pub(super) const END_LINE_BYTES: u64 = 16 * 1024;

pub(crate) struct GameFile {
    pub name: String,
    pub path: PathBuf,
    pub bytes: u64,
    pub modified: SystemTime,
}

/// The logs in `folder`, newest first. Links are left out, so no entry leads elsewhere.
pub(crate) fn games_in(folder: &Path) -> io::Result<Vec<GameFile>> {
    let game_file = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_log = plain_name(&name).ends_with(".jsonl");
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

/// Everything in `folder` by name, with links followed: a file that may be a game, or why it is
/// none. The names are safe to print.
pub(super) fn entries_in(folder: &Path) -> io::Result<Vec<(String, Result<PathBuf, String>)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        entries.push((shown_name(&entry.file_name()), possible_game(entry.path())));
    }
    entries.sort();
    Ok(entries)
}

fn possible_game(path: PathBuf) -> Result<PathBuf, String> {
    let facts = fs::metadata(&path).map_err(|error| error.to_string())?;
    let name = plain_name(&path.file_name().unwrap_or_default().to_string_lossy());
    if facts.is_dir() {
        Err("a folder; replay it by itself".into())
    } else if !facts.is_file() {
        Err("not a plain file".into())
    } else if name.ends_with(".moves.json") {
        Err("a list of moves".into())
    } else if name.ends_with(".jsonl") || name.ends_with(".json") {
        Ok(path)
    } else {
        Err("not named .jsonl or .json".into())
    }
}

/// In lower case, and without any `.gz`.
fn plain_name(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    name.strip_suffix(".gz").unwrap_or(&name).into()
}

/// Bytes that are not UTF-8 are escaped, so that two such names still differ.
fn shown_name(name: &OsStr) -> String {
    name.to_str().map_or_else(|| name.as_encoded_bytes().escape_ascii().to_string(), printable)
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
    Notes::parse(&log_lines(line).next()?.ok()?.ours?)
}

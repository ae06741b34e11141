//! A folder of games: what they are called, and which files in it are ours to delete.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::fate::Outcome;
use super::notes::Notes;
use crate::wire::log_lines;

const PREFIX: &str = "kingsnake-";
/// More than the first or the last line of a recording can take.
const END_LINE_BYTES: u64 = 16 * 1024;

pub(crate) struct GameFile {
    pub name: String,
    pub path: PathBuf,
    pub bytes: u64,
    pub modified: SystemTime,
}

/// The logs in `folder`, newest first. Links are left out, so no entry leads elsewhere.
pub(crate) fn games_in(folder: &Path) -> io::Result<Vec<GameFile>> {
    files_in(folder, |name| name.ends_with(".jsonl"))
}

/// The logs, and the JSON files that may be saved games.
pub(super) fn saved_games_in(folder: &Path) -> io::Result<Vec<GameFile>> {
    let is_json = |name: &str| name.ends_with(".json") && !name.ends_with(".moves.json");
    files_in(folder, |name| name.ends_with(".jsonl") || is_json(name))
}

/// `is_wanted` gets each name without any `.gz`.
fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> io::Result<Vec<GameFile>> {
    let game_file = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let wanted = is_wanted(name.strip_suffix(".gz").unwrap_or(&name));
        let facts = entry.metadata().ok().filter(|facts| wanted && facts.is_file())?;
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

/// The same name on every call, so that a restarted server carries on in the same file.
pub(super) fn recording_name(game_id: &str, snake_id: &str) -> String {
    let checksum = |text: &str| crc32fast::hash(text.as_bytes());
    let harmless = game_id.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '-');
    let stem: String = harmless.take(36).collect();
    format!("{PREFIX}{stem}-{:08x}{:08x}.jsonl", checksum(game_id), checksum(snake_id))
}

impl GameFile {
    /// Whether the recorder wrote it. A recording that was renamed is the user's to keep.
    pub fn is_recording(&self) -> bool {
        let checksums = self.name.strip_suffix(".jsonl").and_then(|stem| stem.rsplit('-').next());
        let is_hex = |text: &str| text.len() == 16 && u64::from_str_radix(text, 16).is_ok();
        let header = || {
            let mut line = String::new();
            let file = File::open(&self.path).ok()?.take(END_LINE_BYTES);
            BufReader::new(file).read_line(&mut line).ok()?;
            notes_in(&line)?.you
        };
        self.name.starts_with(PREFIX) && checksums.is_some_and(is_hex) && header().is_some()
    }

    /// How a recording ended, from its last line alone.
    pub fn outcome(&self) -> Option<Outcome> {
        let (mut file, mut tail) = (File::open(&self.path).ok()?, Vec::new());
        file.seek(SeekFrom::Start(self.bytes.saturating_sub(END_LINE_BYTES))).ok()?;
        file.take(END_LINE_BYTES).read_to_end(&mut tail).ok()?;
        notes_in(String::from_utf8_lossy(&tail).lines().next_back()?)?.outcome
    }
}

fn notes_in(line: &str) -> Option<Notes> {
    serde_json::from_str(log_lines(line).next()?.ok()?.ours?.get()).ok()
}

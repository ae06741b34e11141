//! What recordings are called, and which files are the recorder's to write to, move or delete.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use crate::record::folder::{END_LINE_BYTES, GameFile, notes_in};
use crate::record::notes::Notes;
use crate::wire::game_id_in_header;

const PREFIX: &str = "kingsnake-";

/// The name of the `number`th game with these ids, from 1. It is the same on every call, so that a
/// restarted server carries on in the same file.
pub(super) fn recording_name(game_id: &str, snake_id: &str, number: u128) -> String {
    let checksum = |text: &str| crc32fast::hash(text.as_bytes());
    let harmless = game_id.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '-');
    let stem: String = harmless.take(36).collect();
    let number = if number > 1 { format!("-{number}") } else { String::new() };
    format!("{PREFIX}{stem}{number}-{:08x}{:08x}.jsonl", checksum(game_id), checksum(snake_id))
}

/// The notes in the first line of `path`, if the recorder wrote it and gave it this very name.
/// Anything else is the user's: a link, a copy, a renamed recording, or a file that looks like one.
pub(super) fn own_header(path: &Path) -> Option<Notes> {
    let name = path.file_name()?.to_str().filter(|name| name.starts_with(PREFIX))?;
    fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?;
    let mut line = String::new();
    BufReader::new(File::open(path).ok()?.take(END_LINE_BYTES)).read_line(&mut line).ok()?;
    let notes = notes_in(&line).filter(|_| line.ends_with('\n'))?;
    let is_own = match &notes.names {
        Some(names) => names.iter().any(|given| given == name),
        // The recordings of earlier releases list no names.
        None => name == recording_name(&game_id_in_header(&line)?, notes.you.as_ref()?, 1),
    };
    is_own.then_some(notes)
}

impl GameFile {
    /// Whether it is the recorder's. A recording that was renamed is the user's to keep.
    pub fn is_recording(&self) -> bool {
        own_header(&self.path).is_some()
    }
}

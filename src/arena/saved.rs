//! A game that an earlier import left in a folder.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use serde_json::{Map, Value};

use super::Wanted;
use super::import::NO_SEAT;
use super::wanted::Earlier;
use crate::files::{self, FileError};
use crate::record::{Game, Notes, read_text};

/// A whole game on file.
pub(crate) struct Saved {
    path: PathBuf,
    game: Game,
}

impl Saved {
    /// `None` where `path` is free for the game. It fails if something else is there.
    pub fn at(path: &Path, wanted: &Wanted) -> Result<Option<Self>, FileError> {
        let game = path.is_file().then(|| Game::open(path).ok()).flatten();
        match game.filter(|game| game.info.id == wanted.id && (game.finished || game.aborted)) {
            Some(game) => Ok(Some(Self { path: path.into(), game })),
            None => {
                files::check_vacant(path).and_then(|()| files::check_writable(path)).map(|()| None)
            }
        }
    }

    /// The same for its place in `folder`, where its user may have packed it.
    pub fn in_folder(folder: &Path, wanted: &Wanted) -> Result<Option<Self>, FileError> {
        let [plain, packed] = paths(folder, &wanted.id);
        Self::at(&packed, wanted)
            .ok()
            .flatten()
            .map_or_else(|| Self::at(&plain, wanted), |it| Ok(Some(it)))
    }

    /// Gives it the seat and the date of the list that it is `wanted` from, if it has no mark. Returns a
    /// warning where a review would take another seat.
    pub fn mark(&self, wanted: &Wanted) -> Result<Option<String>, FileError> {
        let header = wanted.header(&self.game);
        let owner = self.game.owner.map(|owner| &self.game.roster[owner]);
        match (owner, &header.you) {
            _ if wanted.listing.is_none() => Ok(None),
            (Some(owner), Some(you)) if owner.id != *you => {
                Ok(Some(format!("it is marked as a game of {}; review it with --you", owner.name)))
            }
            (Some(_), _) => Ok(None),
            (None, Some(_)) if let Some(text) = self.with_header(&header) => {
                self.replace(&text).map(|()| None)
            }
            (None, Some(_)) => {
                Ok(Some("it is not as `import` writes it; review it with --you".into()))
            }
            (None, None) => Ok(Some(NO_SEAT.into())),
        }
    }

    /// Its text with other notes in its first line, if that has notes of ours.
    fn with_header(&self, notes: &Notes) -> Option<String> {
        let text = read_text(File::open(&self.path).ok()?).ok()?;
        let (first, rest) = text.split_once('\n')?;
        let mut official: Map<String, Value> = serde_json::from_str(first).ok()?;
        official.remove("kingsnake")?;
        Some(notes.line(official) + rest)
    }

    fn replace(&self, text: &str) -> Result<(), FileError> {
        if self.path.extension().is_none_or(|ending| ending != "gz") {
            return files::replace(&self.path, text);
        }
        let mut archive = GzEncoder::new(Vec::new(), flate2::Compression::default());
        let packed = archive.write_all(text.as_bytes()).and_then(|()| archive.finish());
        files::replace(&self.path, packed.map_err(|error| FileError::new(&self.path, error))?)
    }
}

/// What the saved game with this id says of those before it.
pub(super) fn earlier_than(folder: &Path, id: &str) -> Option<Earlier> {
    let path = paths(folder, id).into_iter().find(|path| path.is_file())?;
    let text = read_text(File::open(path).ok()?).ok()?;
    let mut first: Value = serde_json::from_str(text.lines().next()?).ok()?;
    serde_json::from_value(first.pointer_mut("/kingsnake/earlier")?.take()).ok()
}

fn paths(folder: &Path, id: &str) -> [PathBuf; 2] {
    ["jsonl", "jsonl.gz"].map(|ending| folder.join(format!("{id}.{ending}")))
}

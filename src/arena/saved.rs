//! Saving a game where an earlier import may have left all of it, or its start.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use serde_json::{Map, Value};

use super::import::NO_SEAT;
use super::{GivenRules, ImportError, Site, Wanted};
use crate::files::{self, FileError};
use crate::record::{Game, Notes, read_text};

/// Saves games from one site.
pub(crate) struct Importer<'a> {
    pub site: &'a Site,
    pub rules: GivenRules<'a>,
    pub only_lost: bool,
}

/// What became of a game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Saving {
    Saved { turns: usize },
    AlreadyThere,
    NotLost,
}

impl Importer<'_> {
    /// Also returns its warnings. Calls `progress` with the number of turns so far.
    pub fn save(
        &self,
        wanted: &Wanted,
        path: &Path,
        progress: &dyn Fn(usize),
    ) -> Result<(Saving, Vec<String>), ImportError> {
        let saved = Saved::at(path)?;
        match &saved {
            Some(saved) if !wanted.has_id(self.site, &saved.game.info.id)? => {
                files::check_vacant(path)?
            }
            Some(saved) if saved.game.finished || saved.game.aborted => {
                return Ok((Saving::AlreadyThere, Vec::from_iter(saved.mark(wanted)?)));
            }
            None if self.only_lost && !wanted.may_be_lost() => {
                return Ok((Saving::NotLost, Vec::new()));
            }
            _ => {}
        }
        let start = saved.as_ref().map(|saved| &saved.game);
        let imported = wanted.import(self.site, self.rules, start, progress)?;
        match saved {
            Some(saved) if saved.is_start_of(&imported.game) => saved.replace(&imported.log)?,
            None if self.only_lost && !imported.is_lost => {
                return Ok((Saving::NotLost, Vec::new()));
            }
            Some(_) => files::check_vacant(path)?,
            None => files::create(path, &imported.log).map_err(ImportError::Unwritten)?,
        }
        Ok((Saving::Saved { turns: imported.game.turns.len() }, imported.warnings))
    }
}

impl Wanted {
    /// Its place in `folder`, where its user may have packed it.
    pub fn path_in(&self, folder: &Path) -> PathBuf {
        let packed = folder.join(self.file_name() + ".gz");
        if packed.is_file() { packed } else { folder.join(self.file_name()) }
    }
}

/// A game on file.
struct Saved {
    path: PathBuf,
    game: Game,
}

impl Saved {
    /// `None` where `path` is free for a game. It fails if something else is there.
    fn at(path: &Path) -> Result<Option<Self>, FileError> {
        match path.is_file().then(|| Game::open(path).ok()).flatten() {
            Some(game) => Ok(Some(Self { path: path.into(), game })),
            None => {
                files::check_vacant(path).and_then(|()| files::check_writable(path)).map(|()| None)
            }
        }
    }

    /// Whether `whole` holds all that this does. A recording also holds its snake's answers.
    fn is_start_of(&self, whole: &Game) -> bool {
        let turns = &self.game.turns;
        let is_held = |at: usize| {
            let bodies = |game: &Game| game.board(at).snakes_hash();
            turns[at].answer.is_none() && bodies(&self.game) == bodies(whole)
        };
        turns.len() <= whole.turns.len() && (0..turns.len()).all(is_held)
    }

    /// Gives it the seat and the date of the list that it is `wanted` from, if it has no mark. Returns a
    /// warning where a review would take another seat.
    fn mark(&self, wanted: &Wanted) -> Result<Option<String>, FileError> {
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

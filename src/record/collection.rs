//! All the games in a folder or a file, however they are spread over its files.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::folder::{RESULTS_FILE, match_folders, may_be_game};
use super::{Game, ReadError, printable, read_text};
use crate::wire::MAX_GAME_BYTES;

#[derive(Default)]
pub(crate) struct Collection {
    /// In the order of their files' names.
    pub games: Vec<Found>,
    /// Everything else in the folder, each with the reason.
    pub skipped: BTreeMap<String, String>,
}

pub(crate) struct Found {
    /// Below the folder, and safe to print. A game of many files has the first.
    pub file: String,
    /// Only its id tells it from the other games there, or gathers its files.
    pub needs_id: bool,
    pub game: Game,
}

impl Found {
    /// One that no other game of the collection has.
    pub fn name(&self) -> String {
        if self.needs_id {
            format!("{}#{}", self.file, self.game.info.id)
        } else {
            self.file.clone()
        }
    }
}

impl Collection {
    /// Reads on all cores. It follows links, and goes into the folders that `match` makes.
    pub fn of_folder(folder: &Path) -> io::Result<Self> {
        let (mut collection, mut files) = (Self::default(), Vec::new());
        list(folder, "", &mut files)?;
        files.sort();
        let open = |path: &PathBuf| Game::open_all(path).map_err(|error| error.to_string());
        let opened = Vec::from_par_iter(files.par_iter().map(|(_, path)| open(path.as_ref()?)));
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for ((name, path), games) in files.into_iter().zip(opened) {
            match (games, path) {
                (Ok(mut games), Ok(path)) if games.len() == 1 && games[0].is_one_request() => {
                    parts.entry(games[0].info.id.clone()).or_default().push((
                        name,
                        path,
                        games.remove(0),
                    ));
                }
                (Ok(games), _) => collection.add(&name, games),
                (Err(reason), _) => _ = collection.skipped.insert(name, reason),
            }
        }
        parts.into_values().for_each(|files| collection.gather(files));
        collection.games.sort_by(|a, b| a.file.cmp(&b.file));
        Ok(collection)
    }

    pub fn add(&mut self, file: &str, games: Vec<Game>) {
        let needs_id = games.len() > 1;
        self.games.extend(games.into_iter().map(|game| Found {
            file: file.into(),
            needs_id,
            game,
        }));
    }

    /// `files` each hold one request of the same game.
    fn gather(&mut self, mut files: Vec<(String, PathBuf, Game)>) {
        let gathered = (files.len() > 1).then(|| joined(files.iter().map(|(_, path, _)| &**path)));
        match gathered.map(|text| Game::parse(text?.as_bytes())) {
            Some(Ok(game)) => {
                self.games.push(Found { file: files.remove(0).0, needs_id: true, game })
            }
            // Requests that do not make one game are each a position.
            _ => files.into_iter().for_each(|(name, _, game)| self.add(&name, vec![game])),
        }
    }
}

impl Game {
    /// Whether other files may hold the rest of it.
    pub(crate) fn is_one_request(&self) -> bool {
        self.turns.len() == 1 && !self.info.id.is_empty()
    }
}

/// The texts of these files, as one log.
pub(crate) fn joined<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<String, ReadError> {
    let mut text = String::new();
    for path in paths {
        text += &(read_text(File::open(path)?)? + "\n");
        if text.len() > MAX_GAME_BYTES {
            return Err(ReadError::TooLarge);
        }
    }
    Ok(text)
}

/// A name, with a file that may be a game or why it is none.
type Entry = (String, Result<PathBuf, String>);

fn list(folder: &Path, prefix: &str, entries: &mut Vec<Entry>) -> io::Result<()> {
    let is_match = folder.join(RESULTS_FILE).is_file();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (own_name, path) = (shown_name(&entry.file_name()), entry.path());
        let name = format!("{prefix}{own_name}");
        let is_of_match = if match_folders().any(|known| known == own_name) {
            prefix.is_empty() && path.join(RESULTS_FILE).is_file()
        } else {
            is_match && ["lost", "games"].contains(&&*own_name)
        };
        match fs::metadata(&path) {
            Ok(facts) if facts.is_dir() && is_of_match && prefix.matches('/').count() < 2 => {
                list(&path, &format!("{name}/"), entries)?
            }
            Ok(_) if own_name == RESULTS_FILE => {}
            Ok(facts) if facts.is_dir() => {
                entries.push((name, Err("a folder; replay it by itself".into())))
            }
            Ok(facts) if !facts.is_file() => entries.push((name, Err("not a plain file".into()))),
            Ok(_) => {
                entries.push((name, may_be_game(&own_name).map(|()| path).map_err(String::from)))
            }
            Err(error) => entries.push((name, Err(error.to_string()))),
        }
    }
    Ok(())
}

/// Bytes that are not UTF-8 are escaped, so that two such names still differ.
fn shown_name(name: &OsStr) -> String {
    name.to_str().map_or_else(|| name.as_encoded_bytes().escape_ascii().to_string(), printable)
}

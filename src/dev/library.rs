//! Listing and fetching the games in the server's folders.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::{self, File};
use std::num::NonZeroUsize;
use std::path::{Path as FilePath, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use axum::Json;
use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Dev;
use super::input::query;
use super::summary::Summary;
use crate::record::collection::joined;
use crate::record::fate::Outcome;
use crate::record::folder::{GameFile, games_in, is_copy, is_of_match};
use crate::record::{Game, ReadError, printable, read_bounded};
use crate::review::Watcher;
use crate::server::Refusal;

/// `match` keeps its losses one folder down, or two where it plays several ladders.
const MAX_DEPTH: usize = 2;

const MAX_NEWLY_READ: usize = 500;
/// A larger file is listed by its name alone.
const MAX_SUMMED_UP_BYTES: u64 = 16 << 20;
/// Only a file this small is taken for one request of a game that many files hold.
const MAX_REQUEST_FILE_BYTES: u64 = 64 << 10;
/// After a name, for the game that it and the files beside it hold. No file's name has it.
const GATHERED: char = '\0';
/// A recording with no end that has not grown for this long was cut off.
const SILENCE: Duration = Duration::from_secs(30);

/// The size and time by which a file is known to be unchanged.
type Version = (u64, SystemTime);

/// What a file was found to hold.
#[derive(Clone)]
enum Content {
    /// Each from its own seat and, in a match's folder, from that of each snake.
    Games(Vec<(Summary, Vec<Summary>)>),
    /// One request of the game with this id, whose others may be in the files beside it.
    Request(String),
    /// Why it does not open.
    Broken(String),
    TooLarge,
}

pub(super) struct Library {
    /// Each with what the names of its games start with.
    folders: Vec<(PathBuf, String)>,
    /// Those of the last listing, by name.
    contents: Mutex<HashMap<String, (Version, Content)>>,
}

#[derive(Deserialize)]
struct Listing {
    /// The most files to read that are new to it, so that the newest games can show at once.
    read: Option<NonZeroUsize>,
}

pub(super) async fn list(State(dev): State<Arc<Dev>>, uri: Uri) -> Result<Json<Value>, Refusal> {
    let most =
        query::<Listing>(&uri)?.read.map_or(MAX_NEWLY_READ, |it| it.get().min(MAX_NEWLY_READ));
    dev.short_jobs.slot().await?.run(move |watcher| dev.library.list(most, watcher)).await.map(Json)
}

/// `name` is only ever compared with the folders' listings; it never becomes a path.
pub(super) async fn fetch(
    State(dev): State<Arc<Dev>>,
    Path(name): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    let read = dev.short_jobs.slot().await?.run(move |watcher| {
        let missing = || Refusal::new(StatusCode::NOT_FOUND, "game", "no such recording");
        let files = dev.library.files()?;
        let (_, file) = files.iter().find(|(known, _)| *known == name).ok_or_else(missing)?;
        if let Content::Request(_) = dev.library.content(&name, file, watcher) {
            let parts = dev.library.parts_of(&name, file, &files, watcher);
            return Ok((
                false,
                joined(parts.iter().map(|it| &*it.1.path)).map_err(unreadable)?.into(),
            ));
        }
        // First, so that a game which is said to be over has all its turns.
        let playing = is_playing(file);
        let bytes =
            read_bounded(File::open(&file.path).map_err(unreadable)?).map_err(unreadable)?;
        Ok((playing, bytes))
    });
    let (playing, bytes) = read.await?;
    Ok((
        [(header::CACHE_CONTROL, "no-cache"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")],
        [("kingsnake-playing", playing.to_string())],
        bytes,
    ))
}

impl Library {
    /// The games of `recordings` go by their own names, and others' after their folder's.
    pub fn new(recordings: Option<&FilePath>, others: &[PathBuf]) -> Self {
        let own = recordings.map(|folder| (folder.into(), String::new()));
        let others = others.iter().filter(|folder| Some(folder.as_path()) != recordings);
        let others = others.enumerate().map(|(at, folder)| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            (folder.clone(), format!("{}:{name}/", at + 1))
        });
        Self { folders: own.into_iter().chain(others).collect(), contents: Mutex::default() }
    }

    /// Each with what the names of its games start with.
    pub fn folders(&self) -> &[(PathBuf, String)] {
        &self.folders
    }

    /// Each with its name, newest first.
    fn files(&self) -> Result<Vec<(String, GameFile)>, Refusal> {
        let mut files = Vec::new();
        for (folder, prefix) in &self.folders {
            match collect(folder, prefix, MAX_DEPTH, &mut files) {
                // The recorder makes its folder again with the next game.
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
                listed => listed.map_err(unreadable)?,
            }
        }
        files.sort_by_key(|(_, file)| std::cmp::Reverse(file.modified));
        Ok(files)
    }

    fn list(&self, most_new: usize, watcher: &dyn Watcher) -> Result<Value, Refusal> {
        let files = self.files()?;
        let names = HashSet::<_>::from_iter(files.iter().map(|(name, _)| name.as_str()));
        self.contents().retain(|name, _| names.contains(name.trim_end_matches(GATHERED)));
        let (mut games, mut gathered, mut read, mut unread) = (Vec::new(), HashSet::new(), 0, 0);
        for (name, file) in files.iter().take_while(|_| watcher.carry_on()) {
            if gathered.contains(name) || is_copy(&file.path) {
                continue;
            }
            let is_new = !self.contents().contains_key(name);
            if is_new && read == most_new {
                unread += 1;
                continue;
            }
            read += usize::from(is_new);
            let mut content = self.content(name, file, watcher);
            if let Content::Request(_) = content {
                let parts = self.parts_of(name, file, &files, watcher);
                gathered.extend(parts.iter().map(|(name, _)| name));
                let version = (parts.iter().map(|it| it.1.bytes).sum(), file.modified);
                content = self.cached(&format!("{name}{GATHERED}"), version, || {
                    let text = joined(parts.iter().map(|it| &*it.1.path));
                    Content::of(
                        text.and_then(|text| Game::read_all(text.as_bytes())),
                        file,
                        watcher,
                    )
                });
            }
            games.extend(rows(name, file, content));
        }
        Ok(json!({"total": games.len() + unread, "games": games}))
    }

    /// The files beside `file` that hold a request of the same game, and itself.
    fn parts_of<'a>(
        &self,
        name: &str,
        file: &GameFile,
        files: &'a [(String, GameFile)],
        watcher: &dyn Watcher,
    ) -> Vec<&'a (String, GameFile)> {
        let id = |name: &str, file: &GameFile| match self.content(name, file, watcher) {
            Content::Request(id) => Some(id),
            _ => None,
        };
        let own = id(name, file);
        let beside = files.iter().filter(|(_, it)| {
            it.path.parent() == file.path.parent() && it.bytes <= MAX_REQUEST_FILE_BYTES
        });
        beside.filter(|(name, it)| id(name, it) == own).collect()
    }

    fn content(&self, name: &str, file: &GameFile, watcher: &dyn Watcher) -> Content {
        self.cached(name, (file.bytes, file.modified), || {
            if file.bytes > MAX_SUMMED_UP_BYTES {
                return Content::TooLarge;
            }
            match Game::open_all(&file.path) {
                Ok(games)
                    if games.len() == 1
                        && games[0].is_one_request()
                        && file.bytes <= MAX_REQUEST_FILE_BYTES
                        && !file.is_recording() =>
                {
                    Content::Request(games[0].info.id.clone())
                }
                games => Content::of(games, file, watcher),
            }
        })
    }

    fn cached(&self, key: &str, version: Version, read: impl FnOnce() -> Content) -> Content {
        let known = self.contents().get(key).filter(|(seen, _)| *seen == version).cloned();
        known.map(|(_, content)| content).unwrap_or_else(|| {
            let content = read();
            self.contents().insert(key.into(), (version, content.clone()));
            content
        })
    }

    fn contents(&self) -> MutexGuard<'_, HashMap<String, (Version, Content)>> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Content {
    fn of(games: Result<Vec<Game>, ReadError>, file: &GameFile, watcher: &dyn Watcher) -> Self {
        match games {
            Ok(games) => {
                let summaries = |game: &Game| {
                    let of = |you| Summary::of(game, you, games.len() > 1, &Steady(watcher));
                    let names = BTreeSet::from_iter(game.roster.iter().map(|it| Some(&*it.name)));
                    let seats =
                        is_of_match(&file.path).then(|| names.into_iter().filter_map(of).collect());
                    Some((of(None)?, seats.unwrap_or_default()))
                };
                Self::Games(games.iter().filter_map(summaries).collect())
            }
            Err(error) => Self::Broken(printable(&error.to_string())),
        }
    }
}

/// Waits for live games as the watcher does, but never calls off work whose result is kept.
struct Steady<'a>(&'a dyn Watcher);

impl Watcher for Steady<'_> {
    fn carry_on(&self) -> bool {
        self.0.carry_on();
        true
    }
}

fn rows(name: &str, file: &GameFile, content: Content) -> Vec<Value> {
    let modified = file.modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let row = |summary: Option<&Summary>, seats: &[Summary], error: Option<&String>| {
        let outcome = summary.map(|it| it.outcome).filter(|&it| it != Outcome::Unfinished);
        json!({
            "name": name,
            "bytes": file.bytes,
            "modified": modified.as_secs(),
            "outcome": outcome.or_else(|| file.outcome()),
            "playing": is_playing(file),
            "summary": summary,
            "seats": seats,
            "error": error,
        })
    };
    match &content {
        Content::Games(games) => games
            .iter()
            .filter(|it| !it.0.is_probe)
            .map(|(own, seats)| row(Some(own), seats, None))
            .collect(),
        Content::Broken(error) => vec![row(None, &[], Some(error))],
        Content::Request(_) | Content::TooLarge => vec![row(None, &[], None)],
    }
}

/// Links are not followed, so no entry leads out of `folder`.
fn collect(
    folder: &FilePath,
    prefix: &str,
    depth: usize,
    files: &mut Vec<(String, GameFile)>,
) -> std::io::Result<()> {
    let games = games_in(folder)?.into_iter();
    files.extend(games.map(|file| (format!("{prefix}{}", file.name), file)));
    for entry in fs::read_dir(folder)?.flatten().filter(|_| depth > 0) {
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if let Some(name) = entry.file_name().to_str().filter(|_| is_folder) {
            // One that cannot be read, such as lost+found, holds none of our games.
            let _ = collect(&entry.path(), &format!("{prefix}{name}/"), depth - 1, files);
        }
    }
    Ok(())
}

fn is_playing(file: &GameFile) -> bool {
    let is_fresh = file.modified.elapsed().unwrap_or_default() < SILENCE;
    is_fresh && file.is_recording() && file.outcome().is_none()
}

fn unreadable(error: impl ToString) -> Refusal {
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "recordings", &error.to_string())
}

//! Listing and fetching the games in the server's folders.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path as FilePath, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use axum::Json;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::Dev;
use super::replay::kind_of_game;
use crate::record::fate::Outcome;
use crate::record::folder::{GameFile, games_in};
use crate::record::review::{LAST_TURNS, Watcher};
use crate::record::{Game, read_bounded};
use crate::server::refusal::Refusal;

const MAX_LISTED: usize = 500;
/// `match` keeps its losses one folder down, or two where it plays several ladders.
const MAX_DEPTH: usize = 2;
/// What `match` writes beside its games.
const NOT_A_GAME: &str = "results.jsonl";
/// A larger file is listed by its name alone.
const MAX_SUMMED_UP_BYTES: u64 = 16 << 20;
/// A recording with no end that has not grown for this long was cut off.
const SILENCE: Duration = Duration::from_secs(30);

/// The size and time by which a file is known to be unchanged.
type Version = (u64, SystemTime);
/// How the game ended for its seat, and the rest of what the list says.
type Summary = Option<(Outcome, Value)>;

pub(super) struct Library {
    /// Each with what the names of its games start with.
    folders: Vec<(PathBuf, String)>,
    /// Those of the last listing, by name.
    summaries: Mutex<HashMap<String, (Version, Summary)>>,
}

pub(super) async fn list(State(dev): State<Arc<Dev>>) -> Result<Json<Value>, Refusal> {
    let games = dev.short_jobs.slot().await?.run(move |watcher| dev.library.list(watcher));
    Ok(Json(json!({"games": games.await?})))
}

/// `name` is only ever compared with the folders' listings; it never becomes a path.
pub(super) async fn fetch(
    State(dev): State<Arc<Dev>>,
    Path(name): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    let read = dev.short_jobs.slot().await?.run(move |_| {
        let missing = || Refusal::new(StatusCode::NOT_FOUND, "game", "no such recording");
        let file = dev.library.files()?.into_iter().find(|(known, _)| *known == name);
        let (_, file) = file.ok_or_else(missing)?;
        // First, so that a game which is said to be over has all its turns.
        let playing = is_playing(&file);
        let bytes = read_bounded(File::open(file.path).map_err(unreadable)?).map_err(unreadable)?;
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
        Self { folders: own.into_iter().chain(others).collect(), summaries: Mutex::default() }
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

    fn list(&self, watcher: &dyn Watcher) -> Result<Vec<Value>, Refusal> {
        let mut files = self.files()?;
        files.truncate(MAX_LISTED);
        let summaries = || self.summaries.lock().unwrap_or_else(PoisonError::into_inner);
        summaries().retain(|name, _| files.iter().any(|(listed, _)| listed == name));
        let describe = |(name, file): &(String, GameFile)| {
            let version = (file.bytes, file.modified);
            let known = summaries().get(name).filter(|(seen, _)| *seen == version).cloned();
            let summary = known.map_or_else(|| summary(file), |(_, summary)| summary);
            summaries().insert(name.clone(), (version, summary.clone()));
            let (outcome, summary) = summary.unzip();
            let modified = file.modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            json!({
                "name": name,
                "bytes": file.bytes,
                "modified": modified.as_secs(),
                "outcome": file.outcome().or(outcome.filter(|&it| it != Outcome::Unfinished)),
                "playing": is_playing(file),
                "summary": summary,
            })
        };
        Ok(files.iter().take_while(|_| watcher.carry_on()).map(describe).collect())
    }
}

/// Links are not followed, so no entry leads out of `folder`.
fn collect(
    folder: &FilePath,
    prefix: &str,
    depth: usize,
    files: &mut Vec<(String, GameFile)>,
) -> std::io::Result<()> {
    let games = games_in(folder)?.into_iter().filter(|file| file.name != NOT_A_GAME);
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

fn summary(file: &GameFile) -> Summary {
    let game = (file.bytes <= MAX_SUMMED_UP_BYTES).then(|| Game::open(&file.path).ok())??;
    let synopsis = game.synopsis(game.player(None).ok()?);
    let late_before =
        |turn: u32| synopsis.late_turns.range(turn.saturating_sub(LAST_TURNS)..).count();
    let summary = json!({
        "you": synopsis.you.name,
        "rivals": Vec::from_iter(synopsis.rivals.iter().map(|rival| &rival.who.name)),
        "ladder": kind_of_game(&game),
        "place": synopsis.place,
        "cause": synopsis.elimination.and_then(|death| death.cause),
        "late": synopsis.elimination.map_or(0, |death| late_before(death.turn)),
        "turns": game.turns.last()?.number,
    });
    Some((synopsis.outcome, summary))
}

fn is_playing(file: &GameFile) -> bool {
    let is_fresh = file.modified.elapsed().unwrap_or_default() < SILENCE;
    is_fresh && file.is_recording() && file.outcome().is_none()
}

fn unreadable(error: impl ToString) -> Refusal {
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "recordings", &error.to_string())
}

//! All the rivals that a snake knows, and their file.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::neighbour::{Neighbour, Rate};
use crate::files::{FileError, Sealed};
use crate::record::printable;
use crate::rules::Ladder;
use crate::table::{Column, table};

const MOST_NEIGHBOURS: usize = 256;
/// Those met in one game alone make way first, unless they are no more than this. So a flood of names
/// pushes out no regular, and a new one can still settle in.
const LEAST_NEWCOMERS: usize = 64;

const FILE: Sealed = Sealed {
    magic: b"KSRV",
    damaged: "damaged, or no memory of rivals. Move it away to start a new one",
};

/// Clones share what they know.
#[derive(Clone, Default)]
pub(crate) struct Memory(Arc<Mutex<Known>>);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Known {
    /// Goes up whenever a rival is met in a new game.
    meetings: u64,
    /// A copy for the file shares them, and so holds the lock only briefly.
    neighbours: BTreeMap<Key, Arc<Neighbour>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Key {
    /// Ours.
    pub preset: String,
    pub ladder: Option<Ladder>,
    pub name: String,
}

impl Memory {
    /// An empty one where there is no file yet, or an empty file.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        match std::fs::metadata(path) {
            Ok(facts) if !facts.is_file() => Err(FileError::new(path, "is no plain file")),
            Ok(facts) if facts.len() > 0 => Ok(Self(Arc::new(Mutex::new(FILE.read(path)?)))),
            _ => Ok(Self::default()),
        }
    }

    /// Those of its file.
    pub fn bytes(&self) -> Vec<u8> {
        let copy = self.lock().clone();
        FILE.bytes(&copy)
    }

    /// What `read` makes of a rival, unless that is a stranger.
    pub(super) fn recall<T>(&self, key: &Key, read: impl FnOnce(&Neighbour) -> T) -> Option<T> {
        self.lock().neighbours.get(key).map(|it| read(it))
    }

    /// Changes what is known of a rival, which `is_new_game` counts a game for.
    pub(super) fn update(&self, key: &Key, is_new_game: bool, change: impl FnOnce(&mut Neighbour)) {
        let Known { meetings, neighbours } = &mut *self.lock();
        if neighbours.len() >= MOST_NEIGHBOURS && !neighbours.contains_key(key) {
            let is_flood = neighbours.values().filter(|it| it.games < 2).count() > LEAST_NEWCOMERS;
            let first =
                neighbours.iter().min_by_key(|(_, it)| (is_flood && it.games >= 2, it.last_met));
            first.map(|(key, _)| key.clone()).and_then(|key| neighbours.remove(&key));
        }
        let neighbour = Arc::make_mut(neighbours.entry(key.clone()).or_default());
        *meetings = meetings.saturating_add(is_new_game.into());
        (neighbour.games, neighbour.last_met) =
            (neighbour.games.saturating_add(is_new_game.into()), *meetings);
        change(neighbour);
    }

    fn lock(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let neighbours = self.lock().neighbours.clone();
        if neighbours.is_empty() {
            return writeln!(f, "It knows no rival yet.");
        }
        let rows = neighbours.iter().map(|(Key { preset, ladder, name }, it)| {
            let Rate { count, total } = it.equal_heads;
            let rates =
                [Rate { count: total - count, total }, it.shorter_heads, it.surprises, it.repeats];
            let [gives_way, attacks, surprises, repeats] =
                rates.map(|it| format!("{:.0} of {:.0}", it.count, it.total));
            let (games, openings) = (it.games.to_string(), it.openings.len().to_string());
            let ladder = ladder.map_or("other", Ladder::name).into();
            [
                games,
                gives_way,
                attacks,
                surprises,
                repeats,
                openings,
                ladder,
                printable(preset),
                printable(name),
            ]
        });
        let [games, gives_way, attacks, surprises, repeats, openings] =
            ["games", "gives way in", "attacks in", "surprises in", "repeats in", "positions"]
                .map(Column::Right);
        let [ladder, preset, name] = ["ladder", "our preset", "rival"].map(Column::Left);
        f.write_str(&table(
            [games, gives_way, attacks, surprises, repeats, openings, ladder, preset, name],
            rows,
        ))
    }
}

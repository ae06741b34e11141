//! All the games in a folder or a file, however they are spread over its files.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::folder::{LOCK_FILE, RESULTS_FILE, is_copy, match_folders, may_be_game};
use super::{Game, ReadError, printable, read_text};
use crate::wire::MAX_GAME_BYTES;

/// A folder's files are only listed. They are read when they are needed, and then let go.
#[derive(Default)]
pub(crate) struct Collection {
    /// In the order of their names.
    sources: Vec<Arc<Source>>,
    /// Everything else in the folder, each with the reason.
    pub skipped: BTreeMap<String, String>,
}

/// A file, or the files that each hold one request of a game.
pub(crate) struct Source {
    /// Below the folder, and safe to print. Many files go by the first.
    pub file: String,
    /// What a command names to open it.
    address: PathBuf,
    paths: Vec<PathBuf>,
    /// Those of a stream, which cannot be read again.
    games: Option<Vec<Game>>,
    hash: OnceLock<Result<u64, String>>,
}

/// What was made of one game of a source.
#[derive(Serialize, Deserialize)]
pub(crate) struct Digest<T> {
    id: String,
    is_one_request: bool,
    value: T,
}

pub(crate) struct Found<T> {
    pub source: Arc<Source>,
    pub id: String,
    /// Its place among the source's games.
    at: usize,
    /// Only its id tells it from the other games there, or gathers its files.
    needs_id: bool,
    pub value: T,
}

impl Source {
    fn new(file: String, address: &Path, paths: Vec<PathBuf>) -> Self {
        Self { file, address: address.into(), paths, games: None, hash: OnceLock::new() }
    }

    fn open(&self) -> Result<Cow<'_, [Game]>, String> {
        let games = match (&self.games, &self.paths[..]) {
            (Some(games), _) => return Ok(games.into()),
            (None, [path]) => Game::open_all(path),
            (None, paths) => joined(paths.iter().map(|it| &**it))
                .and_then(|text| Ok(vec![Game::parse(text.as_bytes())?])),
        };
        games.map(Cow::from).map_err(|error| error.to_string())
    }

    pub fn read<T: Send>(
        &self,
        make: impl Fn(&Game) -> T + Sync,
    ) -> Result<Vec<Digest<T>>, String> {
        let digest = |game: &Game| Digest {
            id: game.info.id.clone(),
            is_one_request: game.is_one_request(),
            value: make(game),
        };
        Ok(self.open()?.iter().map(digest).collect())
    }

    /// It parses nothing, and so is far quicker than reading the games.
    pub fn content_hash(&self) -> Result<u64, String> {
        let hash = || {
            let mut hasher = DefaultHasher::new();
            self.games.iter().flatten().for_each(|game| hasher.write_u64(game.content_hash()));
            for path in self.paths.iter().filter(|_| self.games.is_none()) {
                let file = io::Read::take(File::open(path)?, MAX_GAME_BYTES as u64 + 1);
                let mut file = BufReader::with_capacity(1 << 16, file);
                while let block @ [_, ..] = file.fill_buf()? {
                    let bytes = block.len();
                    hasher.write(block);
                    file.consume(bytes);
                }
            }
            io::Result::Ok(hasher.finish())
        };
        self.hash.get_or_init(|| hash().map_err(|error| error.to_string())).clone()
    }

    pub fn modified(&self) -> Option<Timestamp> {
        fs::metadata(self.paths.last()?).ok()?.modified().ok()?.try_into().ok()
    }
}

impl<T> Found<T> {
    /// One that no other game of the collection has.
    pub fn name(&self) -> String {
        if self.needs_id {
            format!("{}#{}", self.source.file, self.id)
        } else {
            self.source.file.clone()
        }
    }

    /// The command that opens it, quoted for a shell.
    pub fn command(&self, you: Option<&str>) -> String {
        let path = printable(&self.source.address.to_string_lossy());
        let path = if path.len() > 1 && path.starts_with('-') { format!("./{path}") } else { path };
        let quoted = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
        let flag = |(flag, value): (&str, Option<&str>)| {
            // Only after an equals sign is such a value not taken for a flag.
            value.map(|it| {
                format!(" {flag}{}{}", if it.starts_with('-') { '=' } else { ' ' }, quoted(it))
            })
        };
        let flags = [("--game", self.needs_id.then_some(&*self.id)), ("--you", you)];
        format!(
            "kingsnake replay {}{}",
            quoted(&path),
            String::from_iter(flags.into_iter().filter_map(flag))
        )
    }

    pub fn try_map<U, E>(self, change: impl FnOnce(T) -> Result<U, E>) -> Result<Found<U>, E> {
        let Self { source, id, at, needs_id, value } = self;
        Ok(Found { source, id, at, needs_id, value: change(value)? })
    }

    pub fn game(&self) -> Result<Game, String> {
        self.among(&self.source.open()?).cloned()
    }

    fn among<'a>(&self, games: &'a [Game]) -> Result<&'a Game, String> {
        games
            .get(self.at)
            .filter(|it| it.info.id == self.id)
            .ok_or("it changed while it was read".into())
    }
}

/// Reads a game that was found before.
pub(crate) type Opener<'a> = &'a dyn Fn() -> Result<&'a Game, String>;

/// Calls `make` for each, on all cores. A source is read again only if that asks for its game.
pub(crate) fn with_games<T: Sync, U: Send>(
    found: &[Found<T>],
    make: impl Fn(&Found<T>, Opener) -> U + Sync,
) -> Vec<U> {
    let sources = Vec::from_iter(found.chunk_by(|a, b| Arc::ptr_eq(&a.source, &b.source)));
    let each = sources.into_par_iter().with_max_len(1).flat_map_iter(|found| {
        let games = OnceLock::new();
        let open = || games.get_or_init(|| found[0].source.open()).as_ref().map_err(String::clone);
        Vec::from_par_iter(
            found.par_iter().with_max_len(1).map(|it| make(it, &|| it.among(open()?))),
        )
    });
    each.collect()
}

impl Collection {
    /// It follows links, and goes into the folders that `match` makes.
    pub fn of_folder(folder: &Path) -> io::Result<Self> {
        let (mut collection, mut files) = (Self::default(), Vec::new());
        list(folder, "", &mut files)?;
        files.sort();
        for (name, path) in files {
            match path {
                Ok(path) => {
                    collection.sources.push(Source::new(name, &path, vec![path.clone()]).into())
                }
                Err(reason) => _ = collection.skipped.insert(name, reason),
            }
        }
        Ok(collection)
    }

    /// Those that were read from `path`.
    pub fn of_games(path: &Path, games: Vec<Game>) -> Self {
        let source = Source::new(printable(&path.to_string_lossy()), path, vec![path.into()]);
        Self { sources: vec![Source { games: Some(games), ..source }.into()], ..Self::default() }
    }

    /// The number of its files.
    pub fn len(&self) -> usize {
        self.sources.len()
    }

    /// What `read` makes of each game, on all cores, and the reason for each file that holds none.
    pub fn map<T: Send>(
        &self,
        read: impl Fn(&Source) -> Result<Vec<Digest<T>>, String> + Sync,
    ) -> (Vec<Found<T>>, BTreeMap<String, String>) {
        let digests = match &self.sources[..] {
            // One file starts no thread pool, so that a command can still size its own.
            [one] => vec![read(one)],
            all => Vec::from_par_iter(all.par_iter().map(|source| read(source))),
        };
        let (mut found, mut skipped) = (Vec::new(), self.skipped.clone());
        let mut add = |source: &Arc<Source>, digests: Vec<Digest<T>>| {
            let needs_id = digests.len() > 1 || source.paths.len() > 1;
            for (at, Digest { id, value, .. }) in digests.into_iter().enumerate() {
                found.push(Found { source: source.clone(), id, at, needs_id, value });
            }
        };
        let mut requests = BTreeMap::<_, Vec<_>>::new();
        for (source, digests) in self.sources.iter().zip(digests) {
            match digests {
                Ok(one) if one.len() == 1 && one[0].is_one_request => {
                    requests.entry(one[0].id.clone()).or_default().push((source, one))
                }
                Ok(digests) => add(source, digests),
                Err(reason) => _ = skipped.insert(source.file.clone(), reason),
            }
        }
        for parts in requests.into_values() {
            let (first, paths) = (parts[0].0, parts.iter().flat_map(|(it, _)| it.paths.clone()));
            let folder = first.address.parent().unwrap_or(&first.address);
            let whole = Arc::new(Source::new(first.file.clone(), folder, paths.collect()));
            match (parts.len() > 1).then(|| read(&whole)) {
                Some(Ok(digests)) => add(&whole, digests),
                // Requests that do not make one game are each a position.
                _ => parts.into_iter().for_each(|(source, digests)| add(source, digests)),
            }
        }
        found.sort_by(|a, b| a.source.file.cmp(&b.source.file));
        (found, skipped)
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

            Ok(_) if own_name == RESULTS_FILE || (is_match && own_name == LOCK_FILE) => {}
            Ok(_) if !prefix.is_empty() && is_copy(&path) => {}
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

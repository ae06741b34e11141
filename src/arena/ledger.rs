//! The results of a match on disk, a line a game, so that it can resume and be added to.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::contest::Played;
use super::losses::Losses;
use super::result::{GameResult, Results};
use super::{ArenaError, Conditions, SideName};
use crate::files;
use crate::record::{decode_text, printable};
use crate::rules::Ladder;
use crate::url::Url;

pub(super) const RESULTS_FILE: &str = "results.jsonl";
const FORMAT: u32 = 1;
/// How each result's line starts.
const RESULT_START: &str = r#"{"seed":"#;

/// The first line of the results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    format: u32,
    pub conditions: Conditions,
    /// Absent from the files of 0.1.0.
    #[serde(default)]
    snakes: Vec<SideName>,
    #[serde(default)]
    pub ladder: Option<Ladder>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LedgerError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("is not the results of a match, and is left as it is")]
    Foreign,
    #[error("has format {0}, which needs a newer kingsnake")]
    Newer(u32),
    #[error("line {0} is not the result of a game of this match")]
    BadLine(usize),
    #[error("holds another match: {0}. Choose another folder")]
    OtherMatch(String),
    #[error(
        "holds another match, from an earlier build that did not note its snakes' versions. \
         `match --report` reads it; choose another folder to play"
    )]
    EarlierBuild,
}

impl Header {
    pub(super) fn new(
        conditions: impl Iterator<Item = String>,
        snakes: Vec<SideName>,
        ladder: Option<Ladder>,
    ) -> Self {
        Self { format: FORMAT, conditions: conditions.collect(), snakes, ladder }.without_secrets()
    }

    fn parse(line: &str) -> Option<Self> {
        serde_json::from_str(line).ok().map(Self::without_secrets)
    }

    /// Earlier releases named a snake by its whole URL.
    fn without_secrets(mut self) -> Self {
        let names = Url::names(&Vec::from_iter(self.snakes.iter().map(|it| &*it.name)));
        for (snake, name) in self.snakes.iter_mut().zip(names) {
            if Url::parse(&snake.name).is_ok() {
                snake.name = name;
            }
        }
        Self { conditions: self.conditions.without_secrets(), ..self }
    }

    /// Whether `next` is a match of the same snakes on a later ladder.
    pub fn precedes(&self, next: &Self) -> bool {
        let is_same = self
            .conditions
            .facts()
            .take(self.snakes.len())
            .eq(next.conditions.facts().take(next.snakes.len()));
        is_same && self.ladder.is_some() && self.ladder < next.ladder
    }

    pub fn names(&self) -> Vec<SideName> {
        if !self.snakes.is_empty() {
            return self.snakes.clone();
        }
        // 0.1.0 wrote "SIDE v SIDE, 1 each, ...", with a side as "NAME Nodes(300) CRC" or a URL.
        let text = self.conditions.as_str();
        let sides = text.rsplit_once(" each, ").and_then(|(start, _)| start.rsplit_once(", "));
        let sides = sides.and_then(|(sides, _)| sides.split_once(" v "));
        let name = |side: &str| side.rsplitn(3, ' ').last().unwrap_or(side).into();
        let names = <[_; 2]>::from(sides.unwrap_or(("first", "second")));
        names.map(|side| SideName { name: name(side), plays: None }).into()
    }
}

/// What a results file holds.
pub(super) struct Stored {
    pub header: Header,
    pub results: Vec<GameResult>,
}

impl Stored {
    /// `None` for a file with nothing in it yet.
    pub fn read(path: &Path) -> Result<Option<Self>, ArenaError> {
        let read = || Self::parse(without_cut_line(&decode_text(&fs::read(path)?)));
        read().map_err(|cause| ArenaError::Ledger { path: path.into(), cause })
    }

    fn parse(text: &str) -> Result<Option<Self>, LedgerError> {
        let lines = text.lines().flat_map(|line| line.split('\r')).zip(1..);
        let mut lines = lines.filter(|(line, _)| !line.trim().is_empty());
        let Some((first, _)) = lines.next() else { return Ok(None) };
        let header = Header::parse(first).ok_or(LedgerError::Foreign)?;
        if header.format > FORMAT {
            return Err(LedgerError::Newer(header.format));
        }
        let sides = header.names().len();
        // Files that were joined end to end each bring the header.
        let is_header = |line| Header::parse(line).is_some_and(|it| it == header);
        let results = lines.filter(|(line, _)| !is_header(line)).map(|(line, number)| {
            let result = serde_json::from_str::<GameResult>(line).ok();
            result.and_then(|it| it.completed(sides)).ok_or(LedgerError::BadLine(number))
        });
        let results = results.collect::<Result<_, _>>()?;
        Ok(Some(Self { results, header }))
    }
}

/// An interruption can leave half a result at the end. That game is played again.
fn without_cut_line(text: &str) -> &str {
    let content = text.trim_end_matches(|c: char| c.is_whitespace() || c == '\0');
    let (before, last) = content.split_at(content.rfind(['\n', '\r']).map_or(0, |end| end + 1));
    let starts_as_result = last.starts_with(RESULT_START) || RESULT_START.starts_with(last);
    let is_cut = serde_json::from_str::<GameResult>(last).is_err_and(|error| error.is_eof());
    match (starts_as_result && is_cut && !before.trim().is_empty(), content) {
        (true, _) => before,
        (false, "") => text,
        (false, _) => text.trim_end_matches('\0'),
    }
}

/// A folder with `results.jsonl`, and the first side's lost games in `lost/`. Several processes
/// may add to one at once.
pub(crate) struct Ledger {
    path: PathBuf,
    losses: Losses,
    pub(super) earlier: Results,
}

impl Ledger {
    /// Results are only ever added to those of the same conditions. `is_planned` says whether the
    /// run has a game of this seed and rotation.
    pub(super) fn open(
        folder: &Path,
        header: &Header,
        is_planned: impl Fn((u64, usize)) -> bool,
    ) -> Result<Self, ArenaError> {
        let (path, losses) = (folder.join(RESULTS_FILE), Losses::of(folder));
        if files::check_vacant(&path).is_ok() {
            losses.check_room(&is_planned, false)?;
        }
        let fault = |cause: LedgerError| ArenaError::Ledger { path: path.clone(), cause };
        let io_fault = |error: io::Error| fault(error.into());
        fs::create_dir_all(folder).map_err(|error| ArenaError::file(folder, error))?;
        let (mut file, mut bytes) = (locked(&path).map_err(io_fault)?, Vec::new());
        file.read_to_end(&mut bytes).map_err(io_fault)?;
        let mut whole = without_cut_line(&decode_text(&bytes)).to_owned();
        let mut earlier = Results::new();
        match Stored::parse(&whole).map_err(fault)? {
            None => whole = line(header),
            Some(found) if found.header.snakes.is_empty() => {
                return Err(fault(LedgerError::EarlierBuild));
            }
            Some(found) => {
                if let Some(difference) = found.header.conditions.against(&header.conditions) {
                    return Err(fault(LedgerError::OtherMatch(printable(&difference))));
                }
                // Where a game is there twice, the first counts.
                earlier.extend(found.results.into_iter().rev().map(|it| (it.key(), it)));
            }
        }
        losses.check_room(|game| is_planned(game) && !earlier.contains_key(&game), true)?;
        if !whole.ends_with('\n') {
            whole.push('\n');
        }
        match whole.as_bytes().strip_prefix(&*bytes) {
            Some(missing) => file.write_all(missing).map_err(io_fault)?,
            None => files::replace(&path, &whole)?,
        }
        fs::create_dir_all(&losses.0).map_err(|error| ArenaError::file(&losses.0, error))?;
        Ok(Self { path, losses, earlier })
    }

    pub(super) fn add(&self, Played { result, loss }: &Played) -> Result<(), ArenaError> {
        loss.iter().try_for_each(|log| self.losses.keep(result.key(), log))?;
        let append = locked(&self.path).and_then(|mut file| {
            // After a full disk, the next result must not be joined to half of this one.
            let length = file.metadata()?.len();
            file.write_all(line(result).as_bytes()).inspect_err(|_| _ = file.set_len(length))
        });
        append.map_err(|error| ArenaError::file(&self.path, error))
    }
}

fn locked(path: &Path) -> io::Result<File> {
    let file = File::options().create(true).read(true).append(true).open(path)?;
    // Some network file systems have no locks, and one process needs none.
    _ = file.lock();
    Ok(file)
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain numbers and texts") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unfinished_last_result_is_dropped() {
        let result = GameResult { score: 0.5, mean_place: vec![1.0], ..GameResult::default() };
        let result = line(&result);
        for length in 1..result.len() - 1 {
            assert_eq!(without_cut_line(&format!("header\n{}", &result[..length])), "header\n");
        }
        for whole in [&format!("header\r{}", result.trim_end()), "header\n{\"note\":", "{"] {
            assert_eq!(without_cut_line(whole), whole);
        }
    }
}

//! The results of a match on disk, a line a game, so that it can resume and be added to.

mod header;
mod logs;
mod migration;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

pub(crate) use header::Header;

use super::result::{GameResult, Played, Results};
use super::{Entrant, MatchError};
use crate::files::{self, decode_text};
use crate::record::folder::RESULTS_FILE;
use crate::record::printable;
use header::FORMAT;
use logs::LogFolder;

/// How each result's line starts.
const RESULT_START: &str = r#"{"seed":"#;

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
    #[error(
        "holds the games of another {name:?}: it has \"{stored}\" where this run has \"{now}\". Give this one another name, or choose another folder"
    )]
    OtherSide { name: String, stored: String, now: String },
}

/// What a results file holds.
pub(super) struct Stored {
    pub header: Header,
    pub results: Vec<GameResult>,
    can_resume: bool,
}

impl Stored {
    /// `None` for a file with nothing in it yet.
    pub fn read(path: &Path) -> Result<Option<Self>, MatchError> {
        let read = || Self::parse(without_cut_line(&decode_text(&fs::read(path)?)));
        read().map_err(|cause| MatchError::Ledger { path: path.into(), cause })
    }

    fn parse(text: &str) -> Result<Option<Self>, LedgerError> {
        let lines = text.lines().flat_map(|line| line.split('\r')).zip(1..);
        let mut lines = lines.filter(|(line, _)| !line.trim().is_empty());
        let Some((first, _)) = lines.next() else { return Ok(None) };
        let (mut header, can_resume) = migration::header(first).ok_or(LedgerError::Foreign)?;
        if header.format > FORMAT {
            return Err(LedgerError::Newer(header.format));
        }
        let mut results = Vec::new();
        for (line, number) in lines {
            let result = migration::result(line).filter(|it| it.is_between(header.snakes.len()));
            // Files that were joined end to end each bring the header, and so does a side that joins.
            match result.ok_or_else(|| migration::header(line)) {
                Ok(result) => results.push(result),
                Err(Some((other, _))) if header.continues(&other) => {}
                Err(Some((other, _))) if other.continues(&header) => header = other,
                Err(_) => return Err(LedgerError::BadLine(number)),
            }
        }
        Ok(Some(Self { results, header, can_resume }))
    }
}

/// An interruption can leave half a result at the end. That game is played again.
fn without_cut_line(text: &str) -> &str {
    let content = text.trim_end_matches(|c: char| c.is_whitespace() || c == '\0');
    let (before, last) = content.split_at(content.rfind(['\n', '\r']).map_or(0, |end| end + 1));
    let starts_as_result = last.starts_with(RESULT_START) || RESULT_START.starts_with(last);
    let is_cut = serde_json::from_str::<serde_json::Value>(last).is_err_and(|error| error.is_eof());
    match (starts_as_result && is_cut && !before.trim().is_empty(), content) {
        (true, _) => before,
        (false, "") => text,
        (false, _) => text.trim_end_matches('\0'),
    }
}

/// A folder with `results.jsonl`, the first side's lost games in `lost/`, and all of a night's in
/// `games/`. Several processes may add to one at once.
pub(crate) struct Ledger {
    path: PathBuf,
    losses: LogFolder,
    games: LogFolder,
    pub(super) earlier: Results,
}

impl Ledger {
    /// Results are only ever added to those of the same conditions. `is_planned` says whether the
    /// run has a game of this seed and rotation.
    pub(super) fn open(
        folder: &Path,
        header: &Header,
        is_planned: impl Fn((u64, usize)) -> bool,
    ) -> Result<Self, MatchError> {
        let path = folder.join(RESULTS_FILE);
        let [losses, games] = ["lost", "games"].map(|name| LogFolder(folder.join(name)));
        let in_use = || [&losses].into_iter().chain(header.of_the_game().map(|_| &games));
        if files::check_vacant(&path).is_ok() {
            in_use().try_for_each(|logs| logs.check_room(&is_planned, false))?;
        }
        let fault = |cause: LedgerError| MatchError::Ledger { path: path.clone(), cause };
        let io_fault = |error: io::Error| fault(error.into());
        fs::create_dir_all(folder).map_err(|error| MatchError::file(folder, error))?;
        let (mut file, mut bytes) = (locked(&path).map_err(io_fault)?, Vec::new());
        file.read_to_end(&mut bytes).map_err(io_fault)?;
        let mut whole = without_cut_line(&decode_text(&bytes)).to_owned();
        let mut earlier = Results::new();
        match Stored::parse(&whole).map_err(fault)? {
            None => whole = line(header),
            Some(found) if !found.can_resume => {
                return Err(fault(LedgerError::EarlierBuild));
            }
            Some(found) => {
                let difference = match found.header.of_the_game().zip(header.of_the_game()) {
                    Some((stored, wanted)) => stored.against(&wanted),
                    None => found.header.conditions.against(&header.conditions),
                };
                if let Some(difference) = difference {
                    return Err(fault(LedgerError::OtherMatch(printable(&difference))));
                }
                // Where a game is there twice, the first counts.
                earlier.extend(found.results.into_iter().rev().map(|it| (it.key(), it)));
            }
        }
        let is_to_come = |game| is_planned(game) && !earlier.contains_key(&game);
        in_use().try_for_each(|logs| logs.check_room(is_to_come, true))?;
        if !whole.ends_with('\n') {
            whole.push('\n');
        }
        match whole.as_bytes().strip_prefix(&*bytes) {
            Some(missing) => file.write_all(missing).map_err(io_fault)?,
            None => files::replace(&path, &whole)?,
        }
        in_use().try_for_each(|LogFolder(path)| {
            fs::create_dir_all(path).map_err(|error| MatchError::file(path, error))
        })?;
        Ok(Self { path, losses, games, earlier })
    }

    /// How many games it held when it was opened.
    pub fn held(&self) -> usize {
        self.earlier.len()
    }

    /// The number of `entrant` among a night's sides, but for those `taken`, and the header that has it.
    /// One that is new is added, with a line that is the whole header again.
    pub(super) fn enrol(
        &self,
        entrant: &Entrant,
        taken: &[usize],
    ) -> Result<(usize, Header), MatchError> {
        let enrol = || {
            let (mut file, mut bytes) = (locked(&self.path)?, Vec::new());
            file.read_to_end(&mut bytes)?;
            let stored = Stored::parse(&decode_text(&bytes))?.ok_or(LedgerError::Foreign)?.header;
            let mut grown = stored.clone();
            grown.add(entrant);
            let now = grown.sides().last().map_or("", |(_, signature)| signature);
            let free = stored.sides().enumerate().filter(|(side, _)| !taken.contains(side));
            let namesakes = free.filter(|(_, (name, _))| *name == entrant.name);
            match namesakes.min_by_key(|(_, (_, signature))| *signature != now) {
                Some((side, (_, signature))) if signature == now => Ok((side, stored.clone())),
                Some((_, (name, signature))) => {
                    let [name, stored, now] = [name, signature, now].map(printable);
                    Err(LedgerError::OtherSide { name, stored, now })
                }
                None => {
                    file.write_all(line(&grown).as_bytes())?;
                    Ok((stored.snakes.len(), grown))
                }
            }
        };
        enrol().map_err(|cause| MatchError::Ledger { path: self.path.clone(), cause })
    }

    pub(super) fn add(&self, Played { result, loss, log }: &Played) -> Result<(), MatchError> {
        loss.iter().try_for_each(|log| self.losses.keep(result.key(), log))?;
        log.iter().try_for_each(|log| self.games.keep(result.key(), log))?;
        let append = locked(&self.path).and_then(|mut file| {
            // After a full disk, the next result must not be joined to half of this one.
            let length = file.metadata()?.len();
            file.write_all(line(result).as_bytes()).inspect_err(|_| _ = file.set_len(length))
        });
        append.map_err(|error| MatchError::file(&self.path, error))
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

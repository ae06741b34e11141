//! Reports on the folders of matches that were played before.

use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use super::ledger::{Header, RESULTS_FILE, Stored};
use super::result::{GameResult, Results, by_seed};
use super::stats::Scores;
use super::{ArenaError, Sprt, Summary};
use crate::rules::Ladder;

/// The results of all the folders that have the same conditions.
pub(crate) struct Pool {
    pub header: Header,
    pub folders: Vec<PathBuf>,
    /// Games that are there more than once. Each counts once.
    pub repeats: usize,
    results: Results,
}

impl Pool {
    /// Reads `folders` and changes nothing in them.
    pub fn gather(folders: &[PathBuf]) -> Result<Vec<Self>, ArenaError> {
        let mut pools: Vec<Self> = Vec::new();
        let files = folders.iter().map(|it| results_files(it)).collect::<Result<Vec<_>, _>>()?;
        for path in files.concat() {
            let stored = Stored::read(&path)?.ok_or_else(|| ArenaError::NoResults(path.clone()))?;
            let known =
                pools.iter().position(|it| it.header.conditions == stored.header.conditions);
            let index = known.unwrap_or_else(|| {
                let (header, results) = (stored.header, Results::new());
                pools.push(Self { header, folders: Vec::new(), repeats: 0, results });
                pools.len() - 1
            });
            let pool = &mut pools[index];
            pool.folders.extend(path.parent().map(Path::to_path_buf));
            for result in stored.results {
                match pool.results.entry(result.key()) {
                    Entry::Vacant(place) => _ = place.insert(result),
                    Entry::Occupied(_) => pool.repeats += 1,
                }
            }
        }
        pools.sort_by_key(|pool| pool.header.ladder);
        Ok(pools)
    }

    /// A sequential test reads the seeds in order and stops where it decides, as in a live match.
    pub fn summary(&self, sprt: Option<Sprt>) -> Summary {
        let results: Vec<&GameResult> = self.results.values().collect();
        let mut scores = Scores::default();
        let tested = by_seed(&results).take_while(|games| {
            let is_open = !sprt.is_some_and(|test| test.is_decided(&scores));
            scores.add_places(0, games.iter().copied());
            is_open
        });
        let tested = &results[..tested.map(<[_]>::len).sum()];
        Summary::of(&self.header.names(), self.header.ladder, tested, sprt)
    }
}

/// The folder's own results, and those that `--ladder all` keeps in a folder for each ladder.
fn results_files(folder: &Path) -> Result<Vec<PathBuf>, ArenaError> {
    if folder.is_file() {
        return Ok(vec![folder.into()]);
    }
    let folders =
        Ladder::ALL.iter().map(|ladder| folder.join(ladder.name())).chain([folder.into()]);
    let files = Vec::from_iter(folders.map(|it| it.join(RESULTS_FILE)).filter(|it| it.is_file()));
    if files.is_empty() { Err(ArenaError::NoResults(folder.into())) } else { Ok(files) }
}

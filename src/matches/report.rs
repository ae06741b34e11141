//! Reports on the folders of matches that were played before.

use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use super::ledger::{Header, Stored};
use super::result::{GameResult, Results, by_seed};
use super::{MatchError, Sprt, Summary};
use crate::record::folder::{RESULTS_FILE, match_folders};
use crate::stats::Scores;

/// The results of all the folders that have the same conditions.
pub(crate) struct Merged {
    pub header: Header,
    pub folders: Vec<PathBuf>,
    /// Games that are there more than once. Each counts once.
    pub repeats: usize,
    results: Results,
}

impl Merged {
    /// Reads `folders` and changes nothing in them.
    pub fn gather(folders: &[PathBuf]) -> Result<Vec<Self>, MatchError> {
        let mut groups: Vec<Self> = Vec::new();
        let files = folders.iter().map(|it| results_files(it)).collect::<Result<Vec<_>, _>>()?;
        for path in files.concat() {
            let stored = Stored::read(&path)?.ok_or_else(|| MatchError::NoResults(path.clone()))?;
            let known =
                groups.iter().position(|it| it.header.conditions == stored.header.conditions);
            let index = known.unwrap_or_else(|| {
                let (header, results) = (stored.header, Results::new());
                groups.push(Self { header, folders: Vec::new(), repeats: 0, results });
                groups.len() - 1
            });
            let group = &mut groups[index];
            group.folders.extend(path.parent().map(Path::to_path_buf));
            for result in stored.results {
                match group.results.entry(result.key()) {
                    Entry::Vacant(place) => _ = place.insert(result),
                    Entry::Occupied(_) => group.repeats += 1,
                }
            }
        }
        groups.sort_by_key(|group| group.header.ladder);
        Ok(groups)
    }

    /// A sequential test reads the seeds in order and stops where it decides, as in a live match.
    pub fn summary(&self, sprt: Option<Sprt>) -> Summary {
        let results: Vec<&GameResult> = self.results.values().collect();
        let mut scores = Scores::default();
        let tested = by_seed(&results).take_while(|games| {
            let is_open = !sprt.is_some_and(|test| test.is_decided(&scores));
            scores.add(games.iter().filter_map(|game| game.outlasted(0)));
            is_open
        });
        let tested = &results[..tested.map(<[_]>::len).sum()];
        Summary::of(&self.header.snakes, self.header.ladder, tested, sprt)
    }
}

/// The folder's own results, and those in the folders of `--ladder all` and `--try`.
fn results_files(folder: &Path) -> Result<Vec<PathBuf>, MatchError> {
    if folder.is_file() {
        return Ok(vec![folder.into()]);
    }
    let folders = match_folders().map(|name| folder.join(name)).chain([folder.into()]);
    let files = Vec::from_iter(folders.map(|it| it.join(RESULTS_FILE)).filter(|it| it.is_file()));
    if files.is_empty() { Err(MatchError::NoResults(folder.into())) } else { Ok(files) }
}

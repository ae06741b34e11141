//! Reading results files, and adding up those of the same conditions.

use std::fs;
use std::path::{Path, PathBuf};

use super::{lock, migration};
use crate::files::{FileError, decode_text};
use crate::matches::Results;
use crate::matches::header::{FORMAT, Header};
use crate::matches::result::GameLine;
use crate::record::folder::{RESULTS_FILE, match_folders};

/// The results of all the folders that have the same conditions.
pub(crate) struct Merged {
    pub results: Results,
    pub folders: Vec<PathBuf>,
    /// Games that are there more than once. Each counts once.
    pub repeats: usize,
}

impl Merged {
    /// Whether some process is adding to it now.
    pub fn is_running(&self) -> bool {
        self.folders.iter().any(|folder| lock::is_held(folder))
    }

    /// Reads `folders`, with those of `--ladder all` and `--try` in them, and changes nothing.
    pub fn gather(folders: &[PathBuf]) -> Result<Vec<Self>, FileError> {
        let mut groups: Vec<Self> = Vec::new();
        for top in folders {
            let inner = match_folders().map(|name| top.join(name)).chain([top.clone()]);
            let paths = inner.map(|it| it.join(RESULTS_FILE)).chain([top.clone()]);
            let mut paths = paths.filter(|path| path.is_file()).peekable();
            let empty = |path: &Path| FileError::new(path, "no results of a match there");
            paths.peek().ok_or(empty(top))?;
            for path in paths {
                let bytes = fs::read(&path).map_err(|error| FileError::new(&path, error))?;
                let (header, games) = parse(&path, &decode_text(&bytes))?.ok_or(empty(&path))?;
                let is_same = |it: &Self| it.results.header.conditions == header.conditions;
                let at = groups.iter().position(is_same).unwrap_or(groups.len());
                let new = Self { results: Results::new(header), folders: Vec::new(), repeats: 0 };
                groups.extend((at == groups.len()).then_some(new));
                groups[at].folders.extend(path.parent().map(Path::to_path_buf));
                groups[at].repeats += groups[at].results.add(games);
            }
        }
        groups.sort_by_key(|group| group.results.header.ladder);
        Ok(groups)
    }
}

/// `None` for a file with nothing in it yet.
pub(super) fn parse(path: &Path, text: &str) -> Result<Option<(Header, Vec<GameLine>)>, FileError> {
    let lines = without_cut_line(text).lines().flat_map(|line| line.split('\r')).zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.trim().is_empty());
    let Some((first, _)) = lines.next() else { return Ok(None) };
    let fail = |cause: String| Err(FileError::new(path, cause));
    let Some(mut header) = migration::header(first) else {
        return fail("is not the results of a match, and is left as it is".into());
    };
    if header.format > FORMAT {
        return fail(format!("has format {}, which needs a newer kingsnake", header.format));
    }
    let mut games = Vec::new();
    for (line, number) in lines {
        // Files that were joined end to end each bring the header, and so does a side that joins.
        match migration::game(line, header.snakes.len()).ok_or_else(|| migration::header(line)) {
            Ok(game) => games.push(game),
            Err(Some(other)) if other.continues(&header) => header = other,
            Err(Some(other)) if header.continues(&other) => {}
            Err(_) => {
                return fail(format!("line {number} is not the result of a game of this match"));
            }
        }
    }
    Ok(Some((header, games)))
}

/// An interruption can leave half a result at the end. That game is played again.
pub(super) fn without_cut_line(text: &str) -> &str {
    let content = text.trim_end_matches(|c: char| c.is_whitespace() || c == '\0');
    let (before, last) = content.split_at(content.rfind(['\n', '\r']).map_or(0, |end| end + 1));
    let starts_as_result = last.bytes().zip(r#"{"seed":"#.bytes()).all(|(a, b)| a == b);
    let is_cut = serde_json::from_str::<serde_json::Value>(last).is_err_and(|error| error.is_eof());
    match (starts_as_result && is_cut && !before.trim().is_empty(), content) {
        (true, _) => before,
        (false, "") => text,
        (false, _) => text.trim_end_matches('\0'),
    }
}

#[test]
fn only_an_unfinished_last_result_is_dropped() {
    let result = super::line(&GameLine { score: 0.5, mean_place: vec![1.0], ..Default::default() });
    for length in 1..result.len() - 1 {
        assert_eq!(without_cut_line(&format!("header\n{}", &result[..length])), "header\n");
    }
    for whole in [&format!("header\r{}", result.trim_end()), "header\n{\"note\":", "{"] {
        assert_eq!(without_cut_line(whole), whole);
    }
}

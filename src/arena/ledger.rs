//! The results of a match on disk, a line a game, so that it can resume and be added to.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::ArenaError;
use crate::board::Cause;

const FORMAT: u32 = 1;

/// One game. Each pair of values is the first side's, then the second's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    pub seed: u64,
    /// Whether the second side had the first seat.
    pub swapped: bool,
    pub turns: u32,
    /// The first side's: 1 for a win, 0 for a loss, a half where nobody won.
    pub score: f64,
    pub mean_place: [f64; 2],
    pub late: [u32; 2],
    pub deaths: [Vec<Cause>; 2],
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Header {
    format: u32,
    conditions: String,
}

/// A folder with `results.jsonl`, and the first side's lost games in `lost/`.
pub(crate) struct Ledger {
    folder: PathBuf,
    file: File,
    pub earlier: Vec<GameResult>,
}

impl Ledger {
    /// Results are only ever added to those of the same `conditions`.
    pub fn open(folder: &Path, conditions: String) -> Result<Self, ArenaError> {
        let path = folder.join("results.jsonl");
        let fault = |cause: &dyn ToString| ArenaError::file(&path, cause.to_string());
        fs::create_dir_all(folder.join("lost")).map_err(|error| ArenaError::file(folder, error))?;
        let mut file =
            File::options().create(true).append(true).open(&path).map_err(|it| fault(&it))?;
        let text = fs::read_to_string(&path).map_err(|error| fault(&error))?;
        // An interruption can leave half a line. That game is played again.
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let mut lines = whole
            .trim_start_matches('\u{feff}')
            .lines()
            .zip(1..)
            .filter(|(it, _)| !it.trim().is_empty());
        let header = Header { format: FORMAT, conditions };
        let first = lines.next().map(|(line, _)| serde_json::from_str::<Header>(line));
        match &first {
            Some(Ok(found)) if *found != header => {
                return Err(fault(&format!("holds another match: {:?}", found.conditions)));
            }
            Some(Err(error)) => return Err(fault(&format!("line 1: {error}"))),
            _ => {}
        }
        let read = |(line, number)| {
            serde_json::from_str(line).map_err(|it| fault(&format!("line {number}: {it}")))
        };
        let earlier = lines.map(read).collect::<Result<_, _>>()?;
        file.set_len(whole.len() as u64).map_err(|error| fault(&error))?;
        if first.is_none() {
            append(&mut file, &header).map_err(|error| fault(&error))?;
        }
        Ok(Self { folder: folder.into(), file, earlier })
    }

    pub fn add(&mut self, outcome: &GameResult, log: &str) -> Result<(), ArenaError> {
        if outcome.score == 0.0 {
            let name = format!("{}{}.jsonl", outcome.seed, if outcome.swapped { "b" } else { "a" });
            super::replace_file(&self.folder.join("lost").join(name), log)?;
        }
        append(&mut self.file, outcome).map_err(|error| ArenaError::file(&self.folder, error))
    }
}

fn append(file: &mut File, line: &impl Serialize) -> std::io::Result<()> {
    file.write_all((serde_json::to_string(line)? + "\n").as_bytes())
}

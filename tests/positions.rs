//! Asks the strongest snake about every text board in `tests/positions/`, or in the folder that
//! `KINGSNAKE_POSITIONS` names. Each board lists the moves that it accepts.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use kingsnake::board::TextBoard;
use kingsnake::brain::{Brain, Effort, Weights};

/// As in a review, so that a saved position gets the move that the page showed.
const NODES: u64 = 100_000;

fn check(path: &Path) -> Result<(), Box<dyn Error>> {
    let position: TextBoard = fs::read_to_string(path)?.parse()?;
    if position.accept.is_empty() {
        return Err("no `accept:` line".into());
    }
    let (brain, mut effort) = (Brain::strongest(&Weights::default()), Effort::nodes(NODES));
    let chosen = brain.decide(&position.board, position.you, &mut effort).direction();
    match position.accept.contains(&chosen) {
        true => Ok(()),
        false => Err(format!("played {chosen} in\n{position}").into()),
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let paths = visible.map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn every_position_gets_a_move_that_it_accepts() {
    let folder = std::env::var_os("KINGSNAKE_POSITIONS").unwrap_or("tests/positions".into());
    let files = files_under(folder.as_ref());
    assert!(!files.is_empty(), "no positions in {folder:?}");
    let failure = |path: &PathBuf| Some(format!("{}: {}", path.display(), check(path).err()?));
    let failures = Vec::from_iter(files.iter().filter_map(failure));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

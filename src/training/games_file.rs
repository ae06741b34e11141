//! A `.games` file. `docs/formats.md` has the layout.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::game::StoredGame;
use crate::files::{self, FileError};

const MAGIC: &[u8; 4] = b"KSGM";
const FORMAT: u8 = 1;
pub(super) const DAMAGED: &str =
    "damaged, or not the games of these seeds; delete it to play it again";

pub(super) fn write(path: &Path, games: &[StoredGame]) -> Result<(), FileError> {
    let body = postcard::to_stdvec(games).expect("games are plain numbers and lists");
    let checksum = crc32fast::hash(&body).to_le_bytes();
    files::create(path, [&MAGIC[..], &[FORMAT], &checksum, &body].concat())
}

pub(super) fn read(path: &Path) -> Result<Vec<StoredGame>, FileError> {
    let bytes = fs::read(path).map_err(|cause| FileError::new(path, cause))?;
    let games = match bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk::<5>) {
        Some(([FORMAT, checksum @ ..], body))
            if *checksum == crc32fast::hash(body).to_le_bytes() =>
        {
            postcard::from_bytes(body).ok()
        }
        Some(([format, ..], _)) if *format > FORMAT => {
            let cause =
                format!("has format {format}, and this Kingsnake reads {FORMAT}; upgrade it");
            return Err(FileError::new(path, cause));
        }
        _ => None,
    };
    games.ok_or_else(|| FileError::new(path, DAMAGED))
}

/// Those of each path, which is a `.games` file or a folder with some in or below it. A game that is
/// there twice counts once.
pub(crate) fn read_all(paths: &[PathBuf]) -> Result<Vec<StoredGame>, FileError> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            let file = entry.map_err(|cause| FileError::new(path, std::io::Error::from(cause)))?;
            // A Mac leaves `._NAME` beside each file that it copies to another disk.
            let is_hidden = file.file_name().as_encoded_bytes().starts_with(b".");
            if file.path().extension().is_some_and(|it| it == "games")
                && !is_hidden
                && file.file_type().is_file()
            {
                files.push(file.into_path());
            }
        }
        if files.len() == before {
            return Err(FileError::new(path, "no .games file; `train --data` writes them"));
        }
    }
    let mut games = BTreeSet::new();
    for file in files {
        games.extend(read(&file)?);
    }
    Ok(Vec::from_iter(games))
}

//! A `.games` file. `docs/reference/formats.md` has the layout.

use std::collections::BTreeSet;
use std::path::PathBuf;

use walkdir::WalkDir;

use super::game::StoredGame;

use crate::files::{FileError, Sealed};

pub(super) const GAMES: Sealed = Sealed {
    magic: b"KSGM",
    damaged: "damaged, or not the games of these seeds; delete it to play it again",
};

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
        games.extend(GAMES.read::<Vec<StoredGame>>(&file)?);
    }
    Ok(Vec::from_iter(games))
}

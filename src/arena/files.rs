//! Writing files without losing one: in one step, and never over a user's own.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{ArenaError, checksum};
use crate::record::decode_text;

/// Starts the comment by which a weights file is known to be as we wrote it.
const CHECKSUM: &str = "# checksum: ";

/// Replaces a file in one step, so that an interruption leaves the old one whole.
pub(crate) fn replace_file(path: &Path, content: impl AsRef<[u8]>) -> Result<(), ArenaError> {
    let draft = draft_of(path);
    let written = fs::write(&draft, content).and_then(|()| fs::rename(&draft, path));
    written.map_err(|error| {
        _ = fs::remove_file(&draft);
        ArenaError::file(path, error)
    })
}

fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension(format!("{}.part", std::process::id()))
}

/// The weights file that a command rewrites as it goes.
pub(crate) struct WeightsOutput {
    pub path: PathBuf,
    /// What an earlier run wrote there.
    pub earlier: Option<String>,
}

impl WeightsOutput {
    /// Fails unless `path` can be written, and holds nothing but what `command` wrote: a file
    /// that starts with `opening` and was not edited since.
    pub fn claim(path: &Path, command: &'static str, opening: &str) -> Result<Self, ArenaError> {
        if fs::metadata(path).is_ok_and(|facts| !facts.is_file()) {
            return Err(ArenaError::NotOurs { path: path.into(), command });
        }
        let text = match fs::read(path) {
            Ok(bytes) => decode_text(&bytes).into_owned(),
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            Err(error) => return Err(ArenaError::file(path, error)),
        };
        let earlier = Some(text).filter(|text| !text.trim().is_empty());
        let is_ours =
            |text: &str| text.starts_with(opening) && text.lines().any(|it| it == seal(text));
        if earlier.as_deref().is_some_and(|text| !is_ours(text)) {
            return Err(ArenaError::NotOurs { path: path.into(), command });
        }
        let draft = draft_of(path);
        let trial: io::Result<()> = fs::write(&draft, "").and_then(|()| fs::remove_file(&draft));
        trial.map_err(|error| match error.kind() {
            ErrorKind::NotFound => ArenaError::NoFolder(path.into()),
            _ => ArenaError::file(path, error),
        })?;
        Ok(Self { path: path.into(), earlier })
    }

    /// `comments` are whole lines, and start with the opening.
    pub fn write(&self, comments: &str, weights: &str) -> Result<(), ArenaError> {
        let seal = seal(&format!("{comments}{weights}"));
        replace_file(&self.path, format!("{comments}{seal}\n{weights}"))
    }
}

/// The line that vouches for the other lines of `text`.
fn seal(text: &str) -> String {
    let content: String = text.lines().filter(|line| !line.starts_with(CHECKSUM)).collect();
    format!("{CHECKSUM}{}", checksum(&content))
}

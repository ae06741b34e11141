//! The weights file that `tune` or `train` rewrites as it goes.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{ArenaError, checksum};
use crate::files;
use crate::record::decode_text;

/// Starts the comment by which a weights file is known to be as we wrote it.
const CHECKSUM: &str = "# checksum: ";

pub(crate) struct WeightsOutput {
    pub path: PathBuf,
    /// What it holds. Before the first write, that is from an earlier run.
    pub content: Option<String>,
}

impl WeightsOutput {
    /// Fails unless `path` can be written, and holds nothing but what `command` wrote: a file
    /// that starts with `opening` and was not edited since.
    pub fn claim(path: &Path, command: &'static str, opening: &str) -> Result<Self, ArenaError> {
        files::check_writable(path)?;
        let content = content_of(path)?;
        let is_ours =
            |text: &str| text.starts_with(opening) && text.lines().any(|it| it == seal(text));
        if content.as_deref().is_some_and(|text| !is_ours(text)) {
            return Err(ArenaError::NotOurs { path: path.into(), command });
        }
        Ok(Self { path: path.into(), content })
    }

    /// `comments` are whole lines, and start with the opening.
    pub fn write(&mut self, comments: &str, weights: &str) -> Result<(), ArenaError> {
        if content_of(&self.path)?.is_some_and(|now| Some(now) != self.content) {
            let cause = "something else wrote it during this run, so it is left as it is";
            return Err(ArenaError::file(&self.path, cause));
        }
        let text = format!("{comments}{}\n{weights}", seal(&format!("{comments}{weights}")));
        files::replace(&self.path, &text)?;
        self.content = Some(text);
        Ok(())
    }
}

/// `None` where there is nothing to lose.
fn content_of(path: &Path) -> Result<Option<String>, ArenaError> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(decode_text(&bytes).into_owned()).filter(|it| !it.trim().is_empty())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(ArenaError::file(path, error)),
    }
}

/// The line that vouches for the other lines of `text`.
fn seal(text: &str) -> String {
    let content: String = text.lines().filter(|line| !line.starts_with(CHECKSUM)).collect();
    format!("{CHECKSUM}{}", checksum(&content))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_runs_that_start_together_the_second_leaves_the_file_to_the_first() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("trained.toml");
        let [mut first, mut second] =
            [(); 2].map(|()| WeightsOutput::claim(&path, "train", "#").unwrap());
        first.write("#\n", "food = 1.0").unwrap();
        assert!(second.write("#\n", "food = 2.0").is_err());
        assert!(fs::read_to_string(&path).unwrap().ends_with("food = 1.0"));
        first.write("#\n", "food = 3.0").unwrap();
    }
}

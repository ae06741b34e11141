//! The weights file that `tune` or `train` rewrites as it goes.

use std::path::{Path, PathBuf};

use super::{FileError, check_writable, checksum, decode_text, read_if_present, replace};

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
    pub fn claim(path: &Path, command: &str, opening: &str) -> Result<Self, FileError> {
        check_writable(path)?;
        let content = content_of(path)?;
        let is_ours =
            |text: &str| text.starts_with(opening) && text.lines().any(|it| it == seal(text));
        if content.as_deref().is_some_and(|text| !is_ours(text)) {
            let cause = format!(
                "exists, and this version of `{command}` did not write it as it stands. \
                 Choose another --output; --weights starts from a file"
            );
            return Err(FileError::new(path, cause));
        }
        Ok(Self { path: path.into(), content })
    }

    /// `comments` are whole lines, and start with the opening.
    pub fn write(&mut self, comments: &str, weights: &str) -> Result<(), FileError> {
        if content_of(&self.path)?.is_some_and(|now| Some(now) != self.content) {
            let cause = "something else wrote it during this run, so it is left as it is";
            return Err(FileError::new(&self.path, cause));
        }
        let text = format!("{comments}{}\n{weights}", seal(&format!("{comments}{weights}")));
        replace(&self.path, &text)?;
        self.content = Some(text);
        Ok(())
    }
}

/// `None` where there is nothing to lose.
fn content_of(path: &Path) -> Result<Option<String>, FileError> {
    let text = read_if_present(path)?.map(|bytes| decode_text(&bytes).into_owned());
    Ok(text.filter(|text| !text.trim().is_empty()))
}

/// The line that vouches for the other lines of `text`.
fn seal(text: &str) -> String {
    let content: String = text.lines().filter(|line| !line.starts_with(CHECKSUM)).collect();
    format!("{CHECKSUM}{}", checksum(&content))
}

#[cfg(test)]
mod tests {
    use std::fs;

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

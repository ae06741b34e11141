//! Keeping the lesson of each loss as a test.

use std::fs;
use std::path::Path;

use super::{Entry, Tally};

use crate::files::{self, FileError};

/// The names of the tests that a folder's losses make.
#[derive(Default)]
pub(crate) struct SavedTests {
    pub written: Vec<String>,
    /// A file of that name was there, and is left as it is.
    pub present: Vec<String>,
}

impl Tally {
    pub fn save_tests(&self, folder: &Path) -> Result<SavedTests, FileError> {
        let mut saved = SavedTests::default();
        for (name, text) in self.games.iter().filter_map(Entry::test_file) {
            fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
            if files::check_vacant(&folder.join(&name)).is_ok() {
                files::create(&folder.join(&name), text)?;
                saved.written.push(name);
            } else {
                saved.present.push(name);
            }
        }
        Ok(saved)
    }
}

impl Entry {
    /// The name ends in a checksum of the position, since the games of two folders may share theirs.
    fn test_file(&self) -> Option<(String, String)> {
        let (test, lesson) = (self.test.as_ref()?, self.lesson()?);
        let stem = self.file.rsplit('/').next()?.split('.').next()?.chars();
        let stem =
            String::from_iter(stem.filter(|it| it.is_ascii_alphanumeric() || *it == '-').take(24));
        let mark = files::checksum(&String::from_iter(
            test.split_inclusive('\n').filter(|it| !it.starts_with("accept:")),
        ));
        let name =
            format!("{}-turn-{}-{}.txt", stem.trim_start_matches('-'), lesson.turn, &mark[..6]);
        let comment = format!("{}: {}", self.file, lesson.in_words());
        Some((name.trim_start_matches('-').into(), format!("# {comment}\n{test}")))
    }
}

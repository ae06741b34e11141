//! The file of `play --output`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::files::{self, FileError};

pub struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    pub fn create(path: &Path) -> Result<Self, FileError> {
        Ok(Self { file: files::create_stream(path)?, path: path.into() })
    }

    pub fn add(&mut self, lines: &str) -> Result<(), FileError> {
        self.file.write_all(lines.as_bytes()).map_err(|error| FileError::new(&self.path, error))
    }
}

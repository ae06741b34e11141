//! The file of `play --output`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::arena::ID_PREFIX;

pub struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    /// Fails if `path` holds anything but the log of an earlier `play`.
    pub fn check(path: &Path) -> Result<()> {
        let has_content = fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() > 0);
        let is_ours = || {
            let text = fs::read_to_string(path).unwrap_or_default();
            let header = text.lines().next().and_then(|line| serde_json::from_str(line).ok());
            header.is_some_and(|header: serde_json::Value| {
                let id = header["id"].as_str().unwrap_or_default();
                id.starts_with(ID_PREFIX) && header["kingsnake"]["you"].is_null()
            })
        };
        ensure!(
            !has_content || is_ours(),
            "{path:?} exists, and is not the log of an earlier `play`. Choose another --output"
        );
        Ok(())
    }

    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).with_context(|| format!("cannot write {path:?}"))?;
        Ok(Self { file, path: path.into() })
    }

    pub fn add(&mut self, lines: &str) -> Result<()> {
        let Self { file, path } = self;
        file.write_all(lines.as_bytes()).with_context(|| format!("cannot write {path:?}"))
    }
}

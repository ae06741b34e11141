//! What reviews have worked out, kept between runs. Every failure here only costs time.

use std::cmp::Reverse;
use std::env;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;

const MAX_BYTES: u64 = 250_000_000;
/// A file takes whole blocks of this size.
const BLOCK_BYTES: u64 = 4096;
const WRITES_BETWEEN_TRIMS: usize = 500;
const EXTENSION: &str = "judgement";

/// The default keeps nothing.
#[derive(Default)]
pub(crate) struct Cache {
    /// With the size and date of this program, since another build may judge otherwise.
    folder: Option<(PathBuf, (u64, SystemTime))>,
    writes: AtomicUsize,
}

impl Cache {
    /// A process whose environment names no home, such as a service, has none.
    pub fn of_user() -> Self {
        let has_home =
            ["HOME", "XDG_CACHE_HOME", "USERPROFILE"].map(env::var_os) != [None, None, None];
        let folder = match env::var_os("KINGSNAKE_CACHE") {
            Some(named) => (!named.is_empty() && named != "off").then(|| named.into()),
            None => (etcetera::choose_base_strategy().ok().filter(|_| has_home))
                .map(|usual| usual.cache_dir().join("kingsnake")),
        };
        let program = env::current_exe().and_then(fs::metadata);
        let build = program.and_then(|it| Ok((it.len(), it.modified()?)));
        Self { folder: folder.zip(build.ok()), ..Self::default() }
    }

    /// The value that was kept under `key`, or else what `make` gives. That is kept unless it is `None`.
    pub fn get<T: Serialize + DeserializeOwned>(
        &self,
        key: impl Hash,
        make: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let Some((folder, build)) = &self.folder else { return make() };
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((build, key));
        let path = folder.join(format!("{hash:016x}.{EXTENSION}"));
        if let Some(kept) = fs::read(&path).ok().and_then(|it| serde_json::from_slice(&it).ok()) {
            _ = File::options()
                .write(true)
                .open(&path)
                .map(|it| it.set_modified(SystemTime::now()));
            return Some(kept);
        }
        let value = make()?;
        // A file that is half written does not read back, so it counts as missing.
        let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
        _ = file.and_then(|mut file| file.write_all(&serde_json::to_vec(&value)?));
        if self.writes.fetch_add(1, Relaxed).is_multiple_of(WRITES_BETWEEN_TRIMS) {
            _ = trim(folder, MAX_BYTES);
        }
        Some(value)
    }
}

/// Deletes the judgements that were used longest ago, and no other file.
fn trim(folder: &Path, max_bytes: u64) -> io::Result<()> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let ours = paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION));
    let mut files = Vec::from_iter(ours.filter_map(|path| {
        let facts = path.metadata().ok()?;
        Some((Reverse(facts.modified().ok()?), facts.len().next_multiple_of(BLOCK_BYTES), path))
    }));
    files.sort();
    let mut total = 0;
    for (_, bytes, path) in files {
        total += bytes;
        if total > max_bytes {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_cache_drops_the_judgements_that_were_used_longest_ago_and_no_other_file() {
        let folder = tempfile::tempdir().unwrap();
        let names =
            ["notes.txt", "old.judgement", "new.judgement"].map(|it| folder.path().join(it));
        for (path, seconds) in names.iter().zip(1..) {
            std::fs::write(path, "{}").unwrap();
            let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds * 1000);
            std::fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
        }
        super::trim(folder.path(), 5000).unwrap();
        assert_eq!(names.map(|it| it.exists()), [true, false, true]);
    }
}

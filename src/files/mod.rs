//! Writing files without losing one: whole or not at all, and never over one that is not ours.

mod cache;
mod conditions;
mod sealed;
mod weights_output;

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

pub(crate) use cache::Cache;
pub(crate) use conditions::Conditions;
pub(crate) use sealed::Sealed;
pub(crate) use weights_output::WeightsOutput;

#[derive(Debug, thiserror::Error)]
#[error("{path:?}: {cause}")]
pub(crate) struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }
}

/// `bytes` as UTF-8, or as the UTF-16 that a byte order mark announces. The mark is dropped.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// `None` where there is no such file.
pub(crate) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|cause| FileError::new(path, cause)),
    }
}

/// The same on every machine and in every release.
pub(crate) fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

/// Makes a write past the limit on file size fail with an error. By default it kills the process.
pub(crate) fn survive_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
    Ok(())
}

/// Replaces a file that the caller knows to be its own. A crash leaves the old one, and no draft.
pub(crate) fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<(), FileError> {
    let mut draft = draft_of(path)?;
    let written = draft.write_all(content.as_ref()).and_then(|()| draft.commit());
    written.map_err(|error| FileError::new(path, error))
}

/// Writes a file where there is none, or an empty one.
pub(crate) fn create(path: &Path, content: impl AsRef<[u8]>) -> Result<(), FileError> {
    check_vacant(path).and_then(|()| replace(path, content))
}

/// Opens a device, or a file that is new or empty, for writing as the work goes.
pub(crate) fn create_stream(path: &Path) -> Result<File, FileError> {
    check_vacant(path)?;
    File::options().append(true).create(true).open(path).map_err(|error| not_opened(path, error))
}

/// Fails if writing there would destroy something.
pub(crate) fn check_vacant(path: &Path) -> Result<(), FileError> {
    if fs::metadata(path).is_ok_and(|facts| facts.is_file() && facts.len() > 0) {
        return Err(FileError::new(
            path,
            "exists already. Move it away, or choose another --output",
        ));
    }
    Ok(())
}

/// Fails if `replace` could not start. It writes nothing.
pub(crate) fn check_writable(path: &Path) -> Result<(), FileError> {
    draft_of(path).map(drop)
}

fn draft_of(path: &Path) -> Result<AtomicWriteFile, FileError> {
    // The draft is renamed over whatever is there, be it a link, a device or a protected file.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    match fs::symlink_metadata(&target) {
        Ok(facts) if !facts.is_file() => Err(FileError::new(path, "exists, and is no plain file")),
        Ok(facts) if facts.permissions().readonly() => Err(FileError::new(path, "is read-only")),
        _ => AtomicWriteFile::open(target).map_err(|error| not_opened(path, error)),
    }
}

fn not_opened(path: &Path, error: io::Error) -> FileError {
    match error.kind() {
        ErrorKind::NotFound => FileError::new(path, "its folder does not exist"),
        _ => FileError::new(path, error),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_replaced_file_keeps_its_link_and_its_mode() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        create(&file, "old").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();
        assert!(create(&link, "new").unwrap_err().to_string().contains("exists already"));
        replace(&link, "new").unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }

    #[test]
    fn only_a_plain_writable_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let [broken, protected] = ["broken", "protected"].map(|name| folder.path().join(name));
        symlink("nowhere", &broken).unwrap();
        fs::write(&protected, "mine").unwrap();
        fs::set_permissions(&protected, PermissionsExt::from_mode(0o444)).unwrap();
        assert!(replace(&broken, "new").is_err() && broken.is_symlink());
        assert!(replace(&protected, "new").is_err() && fs::read(&protected).unwrap() == b"mine");
    }
}

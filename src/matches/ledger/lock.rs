//! The lock that a match holds on its folder. The system lets it go when the process ends, however
//! it ends. Some network file systems have no locks, and one process needs none.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::files::FileError;
use crate::record::folder::LOCK_FILE;

/// A club night holds it alone, since each table depends on those before it. Other matches share it.
pub(super) fn claim(folder: &Path, is_night: bool) -> Result<File, FileError> {
    let file = File::options().create(true).read(true).append(true).open(folder.join(LOCK_FILE));
    let file = file.map_err(|error| FileError::new(folder, error))?;
    let in_use = "another club night is being played there. Wait for it, or choose another folder";
    match if is_night { file.try_lock() } else { file.try_lock_shared() } {
        Err(TryLockError::WouldBlock) if is_night => Err(FileError::new(folder, in_use)),
        _ => Ok(file),
    }
}

pub(super) fn is_held(folder: &Path) -> bool {
    let file = File::open(folder.join(LOCK_FILE));
    file.is_ok_and(|it| matches!(it.try_lock(), Err(TryLockError::WouldBlock)))
}

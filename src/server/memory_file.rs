//! Keeping the memory of rivals in a file, on a thread of its own so that no move waits for a disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use crate::files::{self, FileError};
use crate::rivals::Memory;

/// The least time between two writes, however many games end.
const PAUSE: Duration = Duration::from_secs(1);

pub(crate) struct MemoryFile {
    pub memory: Memory,
    path: PathBuf,
    wake: SyncSender<()>,
    /// Whether the last write failed. It is held throughout a write.
    has_failed: Mutex<bool>,
}

impl MemoryFile {
    /// Fails if the file is damaged, or its folder is missing. One that cannot be written is still read.
    pub fn open(path: &Path) -> Result<Arc<Self>, FileError> {
        let (memory, (wake, calls)) = (Memory::open(path)?, sync_channel(1));
        if path.parent().is_some_and(|folder| folder != "" && !folder.is_dir()) {
            return Err(FileError::new(path, "its folder does not exist"));
        }
        let file = Arc::new(Self { memory, path: path.into(), wake, has_failed: false.into() });
        let kept: Weak<Self> = Arc::downgrade(&file);
        let write = move || {
            for file in calls.iter().map_while(|()| kept.upgrade()) {
                file.save();
                std::thread::sleep(PAUSE);
            }
        };
        let thread = std::thread::Builder::new().name("memory".into()).spawn(write);
        thread.map(|_| file).map_err(|cause| FileError::new(path, cause))
    }

    pub(super) fn save_soon(&self) {
        _ = self.wake.try_send(());
    }

    /// Something else that has taken the file's place since the start is left alone.
    pub(super) fn save(&self) {
        let mut has_failed = self.has_failed.lock().unwrap_or_else(PoisonError::into_inner);
        let saved =
            Memory::open(&self.path).and_then(|_| files::replace(&self.path, self.memory.bytes()));
        if let Some(error) = saved.as_ref().err().filter(|_| !*has_failed) {
            tracing::warn!(%error, "cannot keep the memory of rivals; playing on");
        }
        *has_failed = saved.is_err();
    }
}

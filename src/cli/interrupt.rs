//! Ctrl-C, for a command that has something to say before it stops.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

#[derive(Debug, thiserror::Error)]
#[error("Interrupted. The games in flight were dropped.")]
pub struct Interrupted;

/// The first Ctrl-C sets the flag, and the second ends the process.
pub fn watch() -> Result<Arc<AtomicBool>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let flag = Arc::new(AtomicBool::new(false));
    let seen = flag.clone();
    std::thread::Builder::new().name("ctrl-c".into()).spawn(move || {
        while runtime.block_on(tokio::signal::ctrl_c()).is_ok() {
            if seen.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        }
    })?;
    Ok(flag)
}

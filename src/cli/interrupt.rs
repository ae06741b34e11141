//! Ctrl-C, for a command that has something to say before it stops.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

#[derive(Debug, thiserror::Error)]
#[error("Interrupted. The games in flight were dropped.")]
pub struct Interrupted;

/// The first Ctrl-C sets the flag, and the second ends the process.
pub fn watch() -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    flag::register_conditional_shutdown(SIGINT, 130, flag.clone())?;
    flag::register(SIGINT, flag.clone())?;
    Ok(flag)
}

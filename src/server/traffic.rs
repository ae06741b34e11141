//! Whether a game is on, for work that must wait until none is.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// With no move for this long, no game is on.
const QUIET: Duration = Duration::from_millis(1500);

/// When the last live move came. There is no lock, which a slow dev thread could be holding.
#[derive(Clone)]
pub(crate) struct Traffic {
    epoch: Instant,
    quiet_from_ms: Arc<AtomicU64>,
}

impl Traffic {
    pub fn none() -> Self {
        Self { epoch: Instant::now(), quiet_from_ms: Arc::default() }
    }

    pub(super) fn move_came_at(&self, arrival: Instant) {
        self.quiet_from_ms.store((arrival - self.epoch + QUIET).as_millis() as u64, Relaxed);
    }

    pub fn is_game_on(&self) -> bool {
        (self.epoch.elapsed().as_millis() as u64) < self.quiet_from_ms.load(Relaxed)
    }
}

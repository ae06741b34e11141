//! The signals that the server catches.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};

/// The signals that stop the server. They are caught from the moment that this is made.
pub(super) struct Shutdown {
    #[cfg(unix)]
    signals: [Signal; 2],
}

#[cfg(unix)]
impl Shutdown {
    pub fn on_signals() -> io::Result<Self> {
        Ok(Self { signals: [signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?] })
    }

    pub async fn asked(self) {
        let [mut terminate, mut interrupt] = self.signals;
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    }
}

#[cfg(not(unix))]
impl Shutdown {
    pub fn on_signals() -> io::Result<Self> {
        Ok(Self {})
    }

    pub async fn asked(self) {
        let _ = tokio::signal::ctrl_c().await;
    }
}

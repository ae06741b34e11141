//! The server's log, on standard error.

use std::io::IsTerminal;

use anyhow::{Result, anyhow};
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct LogArgs {
    /// How log lines are written
    #[arg(long, env = "KINGSNAKE_LOG_FORMAT", default_value = "text")]
    log_format: Format,
    /// off, error, warn, info or debug, which adds a line for each move [default: RUST_LOG, else info]
    #[arg(long, env = "KINGSNAKE_LOG_LEVEL", value_name = "LEVEL")]
    log_level: Option<LevelFilter>,
}

impl LogArgs {
    /// Lines are written by a thread of their own, and dropped if it falls behind, so that a log
    /// that nobody reads cannot stall a move. Dropping the guard flushes them.
    pub fn start(&self) -> Result<WorkerGuard> {
        let (writer, guard) =
            NonBlockingBuilder::default().buffered_lines_limit(4096).finish(std::io::stderr());
        let filter = match self.log_level {
            Some(level) => EnvFilter::default().add_directive(level.into()),
            None => EnvFilter::builder()
                .with_default_directive(LevelFilter::INFO.into())
                .from_env_lossy(),
        };
        let log = tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_target(false)
            .with_writer(writer);
        let started = match self.log_format {
            Format::Text => log.with_ansi(std::io::stderr().is_terminal()).try_init(),
            Format::Json => log.json().flatten_event(true).try_init(),
        };
        started.map(|()| guard).map_err(|error| anyhow!("cannot start the log: {error}"))
    }
}

//! The server's log, on standard error.

use std::io::{self, IsTerminal, Write};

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
        let builder = NonBlockingBuilder::default().buffered_lines_limit(4096);
        let (writer, guard) = match self.log_format {
            Format::Text => builder.finish(io::stderr()),
            Format::Json => builder.finish(AsciiJson(io::stderr())),
        };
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
            Format::Text => log.with_ansi(io::stderr().is_terminal()).try_init(),
            Format::Json => log.json().flatten_event(true).try_init(),
        };
        started.map(|()| guard).map_err(|error| anyhow!("cannot start the log: {error}"))
    }
}

/// Takes whole lines of JSON, and escapes all that is not printable ASCII. JSON allows characters
/// in a string that would command a terminal or reorder a line.
struct AsciiJson<W>(W);

impl<W: Write> Write for AsciiJson<W> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut escaped = Vec::with_capacity(line.len());
        for unit in String::from_utf8_lossy(line).encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte @ ..0x7f) => escaped.push(byte),
                _ => write!(escaped, "\\u{unit:04x}")?,
            }
        }
        self.0.write_all(&escaped).map(|()| line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

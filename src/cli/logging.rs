//! The server's log, on standard error.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::output::warn;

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
        let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(writer);
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        let log = tracing_subscriber::registry().with(lines).with(self.filter());
        log.try_init().map(|()| guard).context("cannot start the log")
    }

    fn filter(&self) -> Targets {
        let asked = std::env::var("RUST_LOG").ok().filter(|it| !it.is_empty());
        match (self.log_level, asked.map(|it| it.parse())) {
            (None, Some(Ok(targets))) => targets,
            (level, asked) => {
                if let (None, Some(Err(error))) = (level, asked) {
                    warn(format_args!("RUST_LOG is not used: {error}"));
                }
                Targets::new().with_default(level.unwrap_or(LevelFilter::INFO))
            }
        }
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

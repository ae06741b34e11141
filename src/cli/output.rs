//! Printing and progress bars.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

/// Prints `text` as it is. Unlike `print!`, this does not panic on a closed pipe.
pub fn show(text: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    write!(out, "{text}").and_then(|()| out.flush()).context("standard output")
}

pub fn show_json(value: &impl serde::Serialize) -> Result<()> {
    show(serde_json::to_string_pretty(value)? + "\n")
}

/// What a command prints while it writes a file. A failure to print waits until the file is done.
#[derive(Default)]
pub struct Commentary {
    failure: Option<anyhow::Error>,
}

impl Commentary {
    pub fn show(&mut self, text: impl Display) {
        if self.is_read() {
            self.failure = show(text).err();
        }
    }

    pub fn is_read(&self) -> bool {
        self.failure.is_none()
    }

    pub fn finish(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, this does not panic if nobody reads it.
pub fn remark(line: impl Display) {
    _ = writeln!(io::stderr().lock(), "{line}");
}

pub fn warn(warning: impl Display) {
    remark(format_args!("warning: {warning}"));
}

/// Whether the reader of our output has gone, as `head` does. That is no failure.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A bar on standard error, hidden where that is no terminal.
pub fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left");
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Names each file that was left out. Many with one cause, as the games that a snake sat out, share a line.
pub fn warn_of_skipped(skipped: &BTreeMap<String, String>) {
    let mut by_cause = BTreeMap::<_, Vec<_>>::new();
    for (file, reason) in skipped {
        by_cause.entry(reason.split(';').next()).or_default().push((file, reason));
    }
    for files in by_cause.values() {
        match &files[..] {
            [(file, reason), rest @ ..] if rest.len() >= 3 => {
                warn(format_args!("skipped {file} and {} more: {reason}", rest.len()))
            }
            few => few.iter().for_each(|(file, why)| warn(format_args!("skipped {file}: {why}"))),
        }
    }
}

//! A file of seats.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::cli::seats::split_name;
use crate::files::decode_text;
use crate::url::Url;

const MAX_BYTES: u64 = 1 << 20;

/// A line is a seat, or a comment after `#`. A name and its URL may be parted as a spreadsheet parts them.
pub fn read(path: &Path) -> Result<Vec<String>> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        let text = decode_text(&bytes);
        ensure!((bytes.len() as u64) < MAX_BYTES && !text.contains('\0'), "is no list of seats");
        let lines = text.split(['\n', '\r']).map(str::trim);
        let seats =
            Vec::from_iter(lines.filter(|it| !it.is_empty() && !it.starts_with('#')).map(seat));
        ensure!(!seats.is_empty(), "has no seat, such as ana=http://127.0.0.1:8001");
        Ok(seats)
    };
    read().with_context(|| format!("roster {path:?}"))
}

fn seat(line: &str) -> String {
    let line = line.split(" #").next().unwrap_or(line).trim();
    let parted = line.rfind([',', ';', '\t', ' ']).map(|at| (&line[..at], &line[at + 1..]));
    let bare = |cell: &str| cell.trim_matches([',', ';', '\t', ' ', '"']).to_owned();
    match parted.filter(|_| split_name(line).0.is_none()) {
        Some((name, url)) if Url::is_meant(&bare(url)) => format!("{}={}", bare(name), bare(url)),
        _ => line.into(),
    }
}

/// Results are kept by name.
pub fn check_names(seats: &[String]) -> Result<()> {
    let mut seen = BTreeSet::new();
    let mut names = seats.iter().filter_map(|seat| split_name(seat).0);
    names.try_for_each(|name| {
        ensure!(seen.insert(name), "two seats are named {name:?}");
        Ok(())
    })
}

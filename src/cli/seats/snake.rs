//! A snake as every command names it: `[NAME=]URL`, or `[NAME=]PRESET[:FILE][@nodes=N|@ms=N]`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::brain::{Brain, Limit, Presets};
use crate::cli::presets::load_brain;
use crate::url::Url;

#[derive(Clone)]
pub struct Snake {
    /// The one that it was given.
    pub name: Option<String>,
    /// What was typed after that, less the secrets of a URL.
    text: String,
    pub source: Source,
}

#[derive(Clone)]
pub enum Source {
    Url(Url),
    /// With no preset, it is the one that `serve` plays.
    BuiltIn {
        preset: Option<String>,
        file: Option<PathBuf>,
        budget: Option<Limit>,
    },
}

impl Snake {
    pub fn parse(typed: &str) -> Result<Self> {
        let (name, text) = split_name(typed);
        let (snake, budget) = split_budget(text)?;
        let source = if Url::is_meant(snake) {
            ensure!(budget.is_none(), "a snake at a URL decides for itself how long it thinks");
            Source::Url(Url::parse(snake)?)
        } else {
            let (preset, file) = split_file(snake);
            Source::BuiltIn {
                preset: preset.map(String::from),
                file: file.map(PathBuf::from),
                budget,
            }
        };
        Ok(Self { name: name.map(String::from), text: Url::masked(text), source })
    }

    /// `typed` as a snake, if it could hardly be anything else.
    pub fn recognised(typed: &str, presets: &Presets) -> Option<Self> {
        Self::parse(typed).ok().filter(|snake| match &snake.source {
            Source::BuiltIn { preset: Some(name), .. } => {
                presets.names().contains(&name.trim_matches('/'))
            }
            _ => true,
        })
    }

    /// Its given name, or else its text.
    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.text)
    }

    pub fn url(&self) -> Option<&Url> {
        let Source::Url(url) = &self.source else { return None };
        Some(url)
    }

    pub fn budget(&self) -> Option<Limit> {
        let Source::BuiltIn { budget, .. } = self.source else { return None };
        budget
    }

    /// For a snake at a URL, that of the default preset. `weights` is the file of a `--weights` flag.
    pub fn brain(&self, presets: &Presets, weights: Option<&Path>) -> Result<Brain> {
        let Source::BuiltIn { preset, file, .. } = &self.source else {
            ensure!(weights.is_none(), "--weights cannot change a snake at a URL");
            return load_brain(presets, None, None);
        };
        ensure!(
            file.is_none() || weights.is_none(),
            "--snake names a weights file, and so does --weights"
        );
        load_brain(presets, preset.as_deref(), file.as_deref().or(weights))
    }
}

/// Takes `NAME=` off. Any other `=` belongs to a budget, a URL or a file's name.
pub fn split_name(typed: &str) -> (Option<&str>, &str) {
    match typed.split_once('=') {
        Some((name, snake)) if !name.trim().is_empty() && !name.contains([':', '/', '@', '?']) => {
            (Some(name.trim()), snake.trim())
        }
        _ => (None, typed),
    }
}

/// Takes `@nodes=N` or `@ms=N` off. Any other `@` may belong to a URL or a file's name.
fn split_budget(text: &str) -> Result<(&str, Option<Limit>)> {
    let Some((snake, budget)) = text.rsplit_once('@') else { return Ok((text, None)) };
    let is_file = split_file(text).1.is_some_and(|file| Path::new(file).exists());
    let limit = match budget.split_once('=') {
        Some(("nodes", nodes)) => nodes.parse().ok().map(Limit::Nodes),
        Some(("ms", ms)) => ms.parse().ok().map(milliseconds),
        _ if is_file || Url::is_meant(text) => return Ok((text, None)),
        _ => None,
    };
    Ok((snake, Some(limit.context("expected @nodes=N or @ms=N, with a whole number")?)))
}

/// From `PRESET`, `FILE.toml` or `PRESET:FILE`.
fn split_file(snake: &str) -> (Option<&str>, Option<&str>) {
    let is_file = snake.to_ascii_lowercase().ends_with(".toml");
    match snake.split_once(':').filter(|_| !is_file || !Path::new(snake).is_file()) {
        Some((preset, file)) => (Some(preset), Some(file)),
        None if is_file => (None, Some(snake)),
        None => (Some(snake), None),
    }
}

pub fn milliseconds(ms: u32) -> Limit {
    Limit::Time(Duration::from_millis(ms.into()))
}

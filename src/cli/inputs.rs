//! Arguments that several commands share: games on file, weights and presets.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::output::warn;
use crate::brain::{Brain, PRESETS, Weights};
use crate::record::{Game, ReadError, decode_text, printable, read_bounded};

const MAX_WEIGHTS_BYTES: u64 = 8 << 20;

/// The weights in a file, or the defaults.
pub fn read_weights(path: Option<&Path>) -> Result<Weights> {
    let Some(path) = path else { return Ok(Weights::default()) };
    let read = || {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_WEIGHTS_BYTES).read_to_end(&mut bytes)?;
        ensure!((bytes.len() as u64) < MAX_WEIGHTS_BYTES, "larger than 8 MB");
        Ok(Weights::from_toml(&decode_text(&bytes))?)
    };
    read().with_context(|| format!("weights file {path:?}"))
}

/// The game in a file, or on standard input for `-`. Its warnings go to standard error.
pub fn read_game(path: &Path) -> Result<Game> {
    let game = if path.as_os_str() == "-" {
        read_bounded(std::io::stdin()).and_then(|bytes| Game::parse(&bytes))
    } else {
        Game::open(path)
    };
    if let Err(error @ ReadError::Binary) = game {
        return Err(anyhow!("{} is {error}", printable(&path.to_string_lossy())));
    }
    let game = game.with_context(|| format!("{path:?}"))?;
    game.warnings().iter().for_each(|warning| warn(format_args!("{path:?}: {warning}")));
    Ok(game)
}

pub fn preset(name: &str, weights: &Weights) -> Result<Brain> {
    let trimmed = name.trim_matches('/');
    let name_of_preset = if trimmed.is_empty() { crate::brain::STRONGEST } else { trimmed };
    Brain::preset(name_of_preset, weights).inspect(advise).ok_or_else(|| {
        let known: Vec<_> = PRESETS.iter().map(|(name, _)| *name).collect();
        anyhow!("no preset {name:?}; the presets are {}", known.join(", "))
    })
}

/// Warns of weights that hardly move this brain.
pub fn advise(brain: &Brain) {
    brain.advice().into_iter().for_each(warn);
}

/// Makes parallel work use `jobs` threads, or one for each core.
pub fn use_threads(jobs: Option<u16>) -> Result<()> {
    // Rayon reads 0 as its default.
    Ok(rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).build_global()?)
}

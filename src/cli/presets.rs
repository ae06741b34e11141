//! A preset as the command line names it, with its weights file.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::output::warn;
use crate::brain::{Brain, Presets, Weights};
use crate::files::decode_text;

/// Ten of the widest networks fit in this.
const MAX_WEIGHTS_BYTES: u64 = 32 << 20;

/// The preset of that name, or else the first, with what a weights file sets.
pub fn load_brain(presets: &Presets, name: Option<&str>, file: Option<&Path>) -> Result<Brain> {
    let name = name.map(|name| name.trim_matches('/'));
    let name = name.filter(|&name| !name.is_empty() && name != presets.first);
    // One file serves every preset, so the built-in ones allow the keys of a user's priorities.
    let plain = presets.brain.with_weights(&Weights::default());
    let usual = if name.is_some() { plain.weights() } else { presets.brain.weights() };
    let preset = presets.named(name, usual).ok_or_else(|| {
        // It may be a URL that lacks its scheme, and the rest a secret.
        let name = name.unwrap_or_default();
        let end = name.find([':', '/', '?']).filter(|_| name.contains([':', '.', '?']));
        let (name, known) = (&name[..end.unwrap_or(name.len())], presets.names().join(", "));
        anyhow!("no preset {name:?}; the built-in snakes are {known}, and a URL starts with http")
    })?;
    let brain = preset.with_weights(&read_weights(usual, file)?);
    brain.advice().into_iter().for_each(warn);
    Ok(brain)
}

/// `usual`, with whatever the file sets instead.
fn read_weights(usual: &Weights, path: Option<&Path>) -> Result<Weights> {
    let Some(path) = path else { return Ok(usual.clone()) };
    let read = || {
        let beside = |file: &str| {
            read_file(&path.with_file_name("").join(file)).map_err(|it| it.to_string())
        };
        let (weights, migrated) = usual.read(&decode_text(&read_file(path)?), &beside)?;
        migrated.iter().for_each(|changes| warn(format_args!("weights file {path:?}: {changes}")));
        anyhow::Ok(weights)
    };
    read().with_context(|| format!("weights file {path:?}"))
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_WEIGHTS_BYTES).read_to_end(&mut bytes)?;
    ensure!((bytes.len() as u64) < MAX_WEIGHTS_BYTES, "larger than 32 MB");
    Ok(bytes)
}

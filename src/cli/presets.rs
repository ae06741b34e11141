//! The snakes that a command can name: the built-in ones, and perhaps a user's own.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::output::warn;
use crate::brain::{Brain, PRESETS, STRONGEST, Weights};
use crate::record::decode_text;

const MAX_WEIGHTS_BYTES: u64 = 8 << 20;

pub struct Presets {
    /// The name of the snake that plays where a command names none.
    pub first: &'static str,
    brain: Brain,
}

impl Presets {
    pub fn built_in() -> Self {
        Self::with_first(STRONGEST, Brain::strongest(&Weights::default()))
    }

    pub fn with_first(first: &'static str, brain: Brain) -> Self {
        Self { first, brain }
    }

    /// The preset of that name, or else the first, with what a weights file sets.
    pub fn brain(&self, name: Option<&str>, file: Option<&Path>) -> Result<Brain> {
        let trimmed = name.map(|name| name.trim_matches('/')).filter(|name| !name.is_empty());
        let brain = match trimmed.filter(|&name| name != self.first) {
            None => self.brain.with_weights(&read_weights(self.brain.weights(), file)?),
            Some(name) => {
                let preset = Brain::preset(name, &Weights::default()).ok_or_else(|| {
                    let others = PRESETS.iter().map(|it| it.0).filter(|&it| it != self.first);
                    let known = Vec::from_iter([self.first].into_iter().chain(others));
                    // It may be a URL that lacks its scheme, and the rest a secret.
                    let end = name.find([':', '/', '?']).filter(|_| name.contains([':', '.', '?']));
                    let name = &name[..end.unwrap_or(name.len())];
                    let known = known.join(", ");
                    anyhow!(
                        "no preset {name:?}; the presets are {known}, and a URL starts with http"
                    )
                })?;
                preset.with_weights(&self.weights_of_built_in(file)?)
            }
        };
        brain.advice().into_iter().for_each(warn);
        Ok(brain)
    }

    /// Those of the first preset, where no file changes them.
    pub fn usual_weights(&self) -> &Weights {
        self.brain.weights()
    }

    /// One file serves every preset, so the built-in ones allow the keys of a user's priorities.
    fn weights_of_built_in(&self, file: Option<&Path>) -> Result<Weights> {
        read_weights(self.brain.with_weights(&Weights::default()).weights(), file)
    }
}

/// `usual`, with whatever the file sets instead.
pub fn read_weights(usual: &Weights, path: Option<&Path>) -> Result<Weights> {
    let Some(path) = path else { return Ok(usual.clone()) };
    let read = || {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_WEIGHTS_BYTES).read_to_end(&mut bytes)?;
        ensure!((bytes.len() as u64) < MAX_WEIGHTS_BYTES, "larger than 8 MB");
        let (weights, migrated) = usual.read(&decode_text(&bytes))?;
        migrated.iter().for_each(|changes| warn(format_args!("weights file {path:?}: {changes}")));
        Ok(weights)
    };
    read().with_context(|| format!("weights file {path:?}"))
}

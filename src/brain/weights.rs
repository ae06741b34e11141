//! The brain's numbers, and the TOML file that overrides them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::PRESETS;
use crate::search::{Networks, SearchWeights};

/// Every weight of every priority. `docs/brain.md` lists the keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// The names of priorities that are switched off.
    pub(crate) off: Vec<String>,
    /// Whether a snake that may eat holds its cells a turn longer.
    pub(crate) padding: bool,
    /// The factor for the classic priorities' points, where there is look-ahead too.
    pub(crate) instinct: f32,
    pub(crate) tunnel: f32,
    /// The room, in its own lengths, that a snake wants to get to before any rival.
    pub(crate) elbow_room: f32,
    pub(crate) food: f32,
    pub(crate) chase: f32,
    pub(crate) scary: Range,
    pub(crate) equal: Range,
    pub(crate) yummy: Range,
    pub(crate) lookahead: SearchWeights,
    /// Replacements for the shipped networks, as `kingsnake train` writes them.
    #[serde(default, skip_serializing_if = "Networks::is_empty")]
    pub(crate) networks: Networks,
}

/// The points for a cell that a rival may enter, from where it is unlikely to where it is certain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Range {
    unlikely: f32,
    certain: f32,
}

impl Range {
    pub fn at(self, chance: f32) -> f32 {
        self.unlikely + (self.certain - self.unlikely) * chance
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            off: Vec::new(),
            padding: true,
            instinct: 0.005,
            tunnel: -5.0,
            elbow_room: 2.0,
            food: 4.0,
            chase: 3.0,
            scary: Range { unlikely: -5.0, certain: -7.0 },
            equal: Range { unlikely: -4.0, certain: -6.0 },
            yummy: Range { unlikely: 1.0, certain: 5.0 },
            lookahead: SearchWeights::default(),
            networks: Networks::default(),
        }
    }
}

/// Why a text is not a weights file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WeightsError(String);

/// No weight is further from 0, so that no sum of them overflows.
const LIMIT: f64 = 10_000.0;

impl Weights {
    /// The defaults, with whatever `text` sets instead.
    pub fn from_toml(text: &str) -> Result<Self, WeightsError> {
        Self::default().overridden(text)
    }

    /// These weights, with whatever `text` sets instead.
    pub(crate) fn overridden(&self, text: &str) -> Result<Self, WeightsError> {
        let text = text.trim_start_matches('\u{feff}');
        let overrides: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = text[..error.span().map_or(0, |span| span.start)].split('\n').count();
            WeightsError(format!("line {line}: {}", error.message().escape_debug()))
        })?;
        let mut table = self.to_table();
        merge(&mut table, overrides, "")?;
        let weights = Self::from_table(table)?;
        let brains = PRESETS.iter().map(|(_, build)| build(&weights));
        let known: Vec<Arc<_>> =
            brains.flat_map(|brain| brain.priorities).map(|(it, _)| it).collect();
        match weights.off.iter().find(|name| known.iter().all(|it| it.name() != *name)) {
            Some(name) => Err(WeightsError(format!("off: no priority is named {name:?}"))),
            None => Ok(weights),
        }
    }

    /// A weights file that sets every key.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("weights are plain numbers and tables")
    }

    pub(crate) fn to_table(&self) -> Table {
        self.to_toml().parse().expect("what was just written is TOML")
    }

    pub(crate) fn from_table(table: Table) -> Result<Self, WeightsError> {
        serde_path_to_error::deserialize(table).map_err(|error| {
            let (path, cause) = (error.path().to_string(), error.inner().message());
            WeightsError(format!("{}: {}", path.escape_debug(), cause.escape_debug()))
        })
    }

    pub(super) fn is_off(&self, priority: &str) -> bool {
        self.off.iter().any(|name| name == priority)
    }
}

fn merge(table: &mut Table, overrides: Table, path: &str) -> Result<(), WeightsError> {
    for (key, value) in overrides {
        let name = format!("{path}{}", key.escape_debug());
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        if number.is_some_and(|number| !(-LIMIT..=LIMIT).contains(&number)) {
            return Err(WeightsError(format!("{name}: must be from -{LIMIT} to {LIMIT}")));
        }
        match (table.get_mut(&key), value) {
            (Some(Value::Table(inner)), Value::Table(value)) => {
                merge(inner, value, &format!("{name}."))?
            }
            (None, _) if name != "networks" => {
                return Err(WeightsError(format!("unknown key {name}")));
            }
            (_, value) => _ = table.insert(key, value),
        }
    }
    Ok(())
}

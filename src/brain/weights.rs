//! The brain's numbers, and the TOML file that overrides them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::PRESETS;
use crate::eval::{Model, Networks, Style};
use crate::search::Parameters;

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
    #[serde(default)]
    pub(crate) style: Style,
    /// The weights of the priorities that a user has added, by their names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) priorities: BTreeMap<String, BTreeMap<String, f32>>,
    pub(crate) lookahead: Parameters,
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
            style: Style::default(),
            priorities: BTreeMap::new(),
            lookahead: Parameters::default(),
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
    pub fn overridden(&self, text: &str) -> Result<Self, WeightsError> {
        let text = text.trim_start_matches('\u{feff}');
        let overrides: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = text[..error.span().map_or(0, |span| span.start)].split('\n').count();
            WeightsError(format!("line {line}: {}", error.message().escape_debug()))
        })?;
        let mut table = self.to_table();
        merge(&mut table, overrides, "")?;
        let weights = Self::from_table(table)?;
        weights.networks.check().map_err(|error| WeightsError(error.to_string()))?;
        let brains = PRESETS.iter().map(|(_, build)| build(&weights));
        let known: Vec<Arc<_>> =
            brains.flat_map(|brain| brain.priorities).map(|(it, _)| it).collect();
        let is_known = |name: &String| {
            weights.priorities.contains_key(name) || known.iter().any(|it| it.name() == name)
        };
        match weights.off.iter().find(|name| !is_known(name)) {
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

    /// What the evaluation needs of them.
    pub(crate) fn model(&self) -> Model<'_> {
        self.lookahead.model(&self.networks, self.style)
    }

    /// One line on the keys that are set here and hardly move the strongest snake, if there are any.
    pub(super) fn advice(&self) -> Option<String> {
        let usual = Self::default();
        let classic = [
            ("tunnel", self.tunnel != usual.tunnel, "[lookahead]'s weights for room"),
            ("elbow_room", self.elbow_room != usual.elbow_room, "[lookahead]'s weights for room"),
            ("chase", self.chase != usual.chase, "[lookahead]'s weights for tails"),
            ("food", self.food != usual.food, "style.appetite"),
            ("yummy", self.yummy != usual.yummy, "style.aggression"),
            ("scary", self.scary != usual.scary, "style.aggression"),
            ("equal", self.equal != usual.equal, "lookahead.draw"),
        ];
        let is_faint = self.instinct.abs() < 0.05;
        let faint =
            classic.into_iter().filter(|&(key, set, _)| is_faint && (set || self.is_off(key)));
        let unused = ("lookahead.give_way", true, "lookahead.boldness");
        let idle = faint.chain(self.lookahead.give_way.map(|_| unused));
        let (keys, mut remedies): (Vec<_>, Vec<_>) = idle.map(|(key, _, it)| (key, it)).unzip();
        remedies.dedup();
        let verb = if keys.len() == 1 { "moves" } else { "move" };
        (!keys.is_empty()).then(|| {
            let (keys, remedies) = (keys.join(", "), remedies.join(", "));
            format!(
                "{keys} hardly {verb} the `kingsnake` preset, which looks ahead; try {remedies}"
            )
        })
    }

    pub(super) fn is_off(&self, priority: &str) -> bool {
        self.off.iter().any(|name| name == priority)
    }
}

/// Keys that a file may set, and that the defaults do not list.
const UNLISTED: [&str; 2] = ["networks", "lookahead.give_way"];

/// In plain words, what `given` would have to be to stand in for `held`, unless it already is.
fn kind_wanted(held: &Value, given: &Value) -> Option<&'static str> {
    match (held, given) {
        (Value::Integer(_), Value::Integer(0..)) | (Value::Float(_), Value::Integer(_)) => None,
        (Value::Integer(_), _) => Some("a whole number, 0 or more"),
        _ if held.same_type(given) => None,
        (Value::Float(_), _) => Some("a number"),
        (Value::Boolean(_), _) => Some("true or false"),
        (Value::Array(_), _) => Some("a list in square brackets"),
        _ => Some("a table of keys"),
    }
}

fn merge(table: &mut Table, overrides: Table, path: &str) -> Result<(), WeightsError> {
    for (key, value) in overrides {
        let name = format!("{path}{}", key.escape_debug());
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        let limit = if path == "style." { 1.0 } else { LIMIT };
        if number.is_some_and(|number| !(-limit..=limit).contains(&number)) {
            return Err(WeightsError(format!("{name}: must be from -{limit} to {limit}")));
        }
        if let Some(kind) = table.get(&key).and_then(|held| kind_wanted(held, &value)) {
            return Err(WeightsError(format!("{name}: must be {kind}")));
        }
        match (table.get_mut(&key), value) {
            // A network is replaced whole.
            (Some(Value::Table(inner)), Value::Table(value)) if name == "networks" => {
                inner.extend(value)
            }
            (Some(Value::Table(inner)), Value::Table(value)) => {
                merge(inner, value, &format!("{name}."))?
            }
            (None, _) if !UNLISTED.contains(&&*name) => {
                return Err(WeightsError(format!("unknown key {name}")));
            }
            (_, value) => _ = table.insert(key, value),
        }
    }
    Ok(())
}

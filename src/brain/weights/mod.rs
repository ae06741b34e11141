//! The brain's numbers, and the TOML file that overrides them.

mod migration;
mod ranges;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::PRESETS;
use crate::eval::{Model, Networks, Style};
use crate::search::Parameters;
use migration::{migrate, number};
pub(crate) use ranges::Range;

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
    pub(crate) scary: ByChance,
    pub(crate) equal: ByChance,
    pub(crate) yummy: ByChance,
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
pub(crate) struct ByChance {
    unlikely: f32,
    certain: f32,
}

impl ByChance {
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
            scary: ByChance { unlikely: -5.0, certain: -7.0 },
            equal: ByChance { unlikely: -4.0, certain: -6.0 },
            yummy: ByChance { unlikely: 1.0, certain: 5.0 },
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

impl Weights {
    /// The defaults, with whatever `text` sets instead.
    pub fn from_toml(text: &str) -> Result<Self, WeightsError> {
        Self::default().overridden(text)
    }

    /// These weights, with whatever `text` sets instead.
    pub fn overridden(&self, text: &str) -> Result<Self, WeightsError> {
        Ok(self.read(text)?.0)
    }

    /// As [`Self::overridden`], with a line on what had to change in a file of an earlier release.
    pub(crate) fn read(&self, text: &str) -> Result<(Self, Option<String>), WeightsError> {
        let text = text.trim_start_matches('\u{feff}');
        let mut overrides: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = text[..error.span().map_or(0, |span| span.start)].split('\n').count();
            WeightsError(format!("line {line}: {}", error.message().escape_debug()))
        })?;
        let (migrated, mut table) = (migrate(&mut overrides), self.to_table());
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
            None => Ok((weights, migrated)),
        }
    }

    /// A weights file that sets every key.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("weights are plain numbers and tables")
    }

    /// A weights file that sets only the keys in which these differ from `usual`.
    pub(crate) fn changes_from(&self, usual: &Self) -> String {
        changes(self.to_table(), &usual.to_table()).to_string()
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
            ("equal", self.equal != usual.equal, "lookahead.contempt"),
        ];
        let is_faint = self.instinct.abs() < 0.05;
        let faint =
            classic.into_iter().filter(|&(key, set, _)| is_faint && (set || self.is_off(key)));
        let (keys, mut remedies): (Vec<_>, Vec<_>) = faint.map(|(key, _, it)| (key, it)).unzip();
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

fn changes(table: Table, usual: &Table) -> Table {
    let changed = |(key, value): (String, Value)| match (value, usual.get(&key)) {
        (value, Some(usual)) if value == *usual => None,
        // A network is replaced whole.
        (Value::Table(mut networks), Some(Value::Table(usual))) if key == "networks" => {
            networks.retain(|name, network| usual.get(name) != Some(network));
            Some((key, networks.into()))
        }
        (Value::Table(inner), Some(Value::Table(usual))) => {
            Some((key, changes(inner, usual).into()))
        }
        (value, _) => Some((key, value)),
    };
    table.into_iter().filter_map(changed).collect()
}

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
        let range @ Range { least, most, .. } = Range::of(&name, 0.0);
        if number(&value).is_some_and(|number| !range.contains(number)) {
            return Err(WeightsError(format!("{name}: must be from {least} to {most}")));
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
            (None, _) if name != "networks" => {
                return Err(WeightsError(format!("unknown key {name}")));
            }
            (_, value) => _ = table.insert(key, value),
        }
    }
    Ok(())
}

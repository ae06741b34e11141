//! The TOML file that overrides weights.

use toml::{Table, Value};

use super::migration::{migrate, number};
use super::{Range, Weights};
use crate::brain::PRESETS;
use crate::eval::Networks;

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
        let no_files =
            |_: &str| Err("only a weights file that --weights names can name a file".into());
        Ok(self.read(text, &no_files)?.0)
    }

    /// As [`Self::overridden`], with a line on what had to change in a file of an earlier release.
    /// `open` gives the bytes of a network's `file`.
    pub(crate) fn read(
        &self,
        text: &str,
        open: &dyn Fn(&str) -> Result<Vec<u8>, String>,
    ) -> Result<(Self, Option<String>), WeightsError> {
        let text = text.trim_start_matches('\u{feff}');
        let mut overrides: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = text[..error.span().map_or(0, |span| span.start)].split('\n').count();
            WeightsError(format!("line {line}: {}", error.message().escape_debug()))
        })?;
        if let Some(Value::Table(networks)) = overrides.get_mut("networks") {
            Networks::take_in_files(networks, open).map_err(WeightsError)?;
        }
        let (migrated, mut table) = (migrate(&mut overrides), self.to_table());
        merge(&mut table, overrides, "", self)?;
        let weights = Self::from_table(table)?;
        weights.networks.check().map_err(|error| WeightsError(error.to_string()))?;
        let brains = Vec::from_iter(PRESETS.iter().map(|(_, build)| build(&weights)));
        let is_known = |name: &String| {
            weights.priorities.contains_key(name)
                || brains.iter().flat_map(|it| it.rows()).any(|it| it == name)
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

fn merge(
    table: &mut Table,
    overrides: Table,
    path: &str,
    all: &Weights,
) -> Result<(), WeightsError> {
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
                merge(inner, value, &format!("{name}."), all)?
            }
            (None, _) if name != "networks" => {
                return Err(WeightsError(format!("unknown key {name}; {}", home_of(&key, all))));
            }
            (_, value) => _ = table.insert(key, value),
        }
    }
    Ok(())
}

/// In words, where `key` would be known.
fn home_of(key: &str, all: &Weights) -> String {
    let table = all.to_table();
    let mut homes = Vec::from_iter(table.contains_key(key).then(|| "before any table".to_owned()));
    let mut tables = Vec::from_iter(table.iter().map(|(name, value)| (name.clone(), value)));
    while let Some((path, value)) = tables.pop() {
        homes.extend(value.get(key).map(|_| format!("under [{path}]")));
        let inner = value.as_table().into_iter().flatten();
        tables.extend(inner.map(|(name, value)| (format!("{path}.{name}"), value)));
    }
    match homes.is_empty() {
        true => "`kingsnake weights` lists the keys".into(),
        false => format!("`{key}` belongs {}", homes.join(" or ")),
    }
}

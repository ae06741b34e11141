//! How far each weight may go, and the step in which `tune` tries it.

use serde::Serialize;
use toml::{Table, Value};

use super::Weights;

/// Of one weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Range {
    pub least: f64,
    pub most: f64,
    /// About the smallest change that shows in play.
    pub step: f64,
}

/// No weight is further from 0, so that no sum of them overflows.
pub(super) const LIMIT: f64 = 10_000.0;

/// A number or a switch that a form can set.
#[derive(Serialize)]
pub(crate) struct Tunable {
    /// The tables that hold it, and its key.
    pub path: Vec<String>,
    pub value: Value,
    is_whole: bool,
    least: f64,
    most: f64,
}

impl Weights {
    pub(crate) fn tunables(&self) -> Vec<Tunable> {
        let mut table = self.to_table();
        table.remove("networks");
        tunables(table, &[])
    }
}

fn tunables(table: Table, above: &[String]) -> Vec<Tunable> {
    let each = |(key, value)| {
        let path = [above, &[key]].concat();
        let Range { least, most, .. } = Range::of(&path.join("."), 0.0);
        match value {
            Value::Table(inner) => tunables(inner, &path),
            Value::Array(_) => Vec::new(),
            value => vec![Tunable { path, is_whole: value.is_integer(), value, least, most }],
        }
    };
    table.into_iter().flat_map(each).collect()
}

impl Range {
    /// For the weight at the dotted `key`, whose default is `usual`.
    pub fn of(key: &str, usual: f64) -> Self {
        let (least, most, step) = match Vec::from_iter(key.splitn(3, '.'))[..] {
            ["style", _] => (-1.0, 1.0, 0.2),
            ["lookahead", "contempt"] => (-0.45, 0.45, 0.05),
            ["lookahead", "boldness"] => (0.0, 100.0, 0.5),
            ["lookahead", "sharpness"] => (0.1, 10.0, 0.2),
            ["lookahead", "exploration"] => (0.0, 1.0, 0.1),
            ["lookahead", "new_food"] => (0.0, 4.0, 0.3),
            ["lookahead", "learned"] => (0.0, 2.0, 0.1),
            ["lookahead", "horizon"] => (0.0, 32.0, 1.0),
            ["lookahead", _, _] => (-LIMIT, LIMIT, 25.0 + usual.abs() / 4.0),
            ["instinct"] => (-LIMIT, LIMIT, 0.005),
            // Points. The scale of a user's own weight is known only by its default.
            _ if usual == 0.0 => (-LIMIT, LIMIT, 0.25),
            _ => (-LIMIT, LIMIT, usual.abs() / 3.0),
        };
        Self { least, most, step }
    }

    pub fn clamp(self, value: f64) -> f64 {
        value.clamp(self.least, self.most)
    }

    /// As a weight's `f32` has it, so that a file which holds an end of the range is read back.
    pub(super) fn contains(self, value: f64) -> bool {
        (self.least as f32..=self.most as f32).contains(&(value as f32))
    }
}

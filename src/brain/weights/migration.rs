//! Brings a weights file of an earlier release up to date.

use toml::{Table, Value};

use super::ranges::{LIMIT, Range};
use crate::eval::{self, Score};

/// Under `[lookahead]`. `tune` and `train` wrote every key, so one of these marks such a file.
const RETIRED: [&str; 20] = [
    "draw",
    "trade",
    "give_way",
    "trust",
    "place",
    "most_sharpness",
    "pace",
    "surprise",
    "doubt",
    "batch",
    "caution",
    "proof_share",
    "kill_turns",
    "desperate",
    "slip",
    "reach",
    "reach_per_turn",
    "clash_depth",
    "reduction",
    "reduction_share",
];
/// What such a file has where its user changed nothing. The other defaults are still the same.
const OLD_DEFAULTS: [(&str, f32); 5] = [
    ("draw", -100.0),
    ("draw", -900.0),
    ("boldness", 2.0),
    ("sharpness", 1.2),
    ("exploration", 0.2),
];
/// These had no range of their own.
const NARROWED: [&str; 5] = ["boldness", "sharpness", "exploration", "learned", "horizon"];

/// Returns a line on what it changed in `file`, if anything.
pub(super) fn migrate(file: &mut Table) -> Option<String> {
    let Value::Table(lookahead) = file.get_mut("lookahead")? else { return None };
    let is_retired = |key: &str| RETIRED.contains(&key);
    let (is_old, mut changes) = (lookahead.keys().any(|key| is_retired(key)), Vec::new());
    let defaults = drop_keys(lookahead, |key, value| {
        is_old && number(value).is_some_and(|value| OLD_DEFAULTS.contains(&(key, value as f32)))
    });
    if let Some(draw) = lookahead.get("draw").and_then(number).filter(|it| it.abs() <= LIMIT)
        && !lookahead.contains_key("contempt")
    {
        let contempt = (50.0 - 100.0 * f64::from(eval::chance(draw as Score))).round() / 100.0;
        let contempt = Range::of("lookahead.contempt", 0.0).clamp(contempt);
        lookahead.remove("draw");
        lookahead.insert("contempt".into(), contempt.into());
        changes.push(format!("draw = {draw} is now contempt = {contempt}"));
    }
    let retired = drop_keys(lookahead, |key, _| is_retired(key));
    changes.extend(retired.map(|keys| format!("dropped the retired keys {keys}")));
    changes.extend(defaults.map(|keys| format!("dropped the old defaults of {keys}")));
    changes.extend(hold_to_ranges(lookahead, "lookahead", |key| NARROWED.contains(&key)));
    // `tune` could take a style out of its range.
    if let Some(Value::Table(style)) = file.get_mut("style").filter(|_| is_old) {
        changes.extend(hold_to_ranges(style, "style", |_| true));
    }
    (!changes.is_empty()).then(|| format!("[lookahead] has changed: {}", changes.join("; ")))
}

/// Returns their names, if there are any.
fn drop_keys(table: &mut Table, is_dropped: impl Fn(&str, &Value) -> bool) -> Option<String> {
    let dropped = table.iter().filter(|(key, value)| is_dropped(key, value));
    let keys = Vec::from_iter(dropped.map(|(key, _)| key.clone()));
    table.retain(|key, _| !keys.iter().any(|it| it == key));
    (!keys.is_empty()).then(|| keys.join(", "))
}

fn hold_to_ranges(table: &mut Table, path: &str, applies: impl Fn(&str) -> bool) -> Vec<String> {
    let hold = |(key, value): (&String, &mut Value)| {
        let range = Range::of(&format!("{path}.{key}"), 0.0);
        let given = number(value).filter(|&it| it.abs() <= LIMIT && !range.contains(it))?;
        let held = range.clamp(given);
        let is_whole = value.is_integer() && held.fract() == 0.0;
        *value = if is_whole { (held as i64).into() } else { held.into() };
        Some(format!("{} = {given} is held to {held}", key.escape_debug()))
    };
    table.iter_mut().filter(|(key, _)| applies(key)).filter_map(hold).collect()
}

pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

//! Another snake's replies, read as loosely as the official CLI reads them.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::Customization;
use super::limits::MAX_TEXT_CHARS;
use crate::board::Direction;

/// The move in a reply to `/move`.
pub(crate) fn move_in_reply(body: &[u8]) -> Option<Direction> {
    Direction::named(fields(body)?.get("move")?.as_str()?)
}

/// The version in a reply to `GET /`, which is empty if it gives none. `None` if it is no JSON object.
pub(crate) fn version_in_info(body: &[u8]) -> Option<String> {
    Some(match fields(body)?.get("version") {
        Some(Value::String(version)) => version.clone(),
        other => other.map(Value::to_string).unwrap_or_default(),
    })
}

pub(crate) fn look_in_info(body: &[u8]) -> Customization {
    let fields = fields(body).unwrap_or_default();
    let text = |key| {
        fields
            .get(key)
            .and_then(Value::as_str)
            .unwrap_or_default()
            .chars()
            .take(MAX_TEXT_CHARS)
            .collect()
    };
    Customization { color: text("color"), head: text("head"), tail: text("tail") }
}

/// Keys may be in any case, and a badly encoded text spoils no other value.
fn fields(body: &[u8]) -> Option<Map<String, Value>> {
    let text = String::from_utf8_lossy(body);
    let fields: Option<BTreeMap<String, &RawValue>> = serde_json::from_str(&text).ok()?;
    let readable = fields.into_iter().flatten().filter_map(|(key, value)| {
        Some((key.to_lowercase(), serde_json::from_str::<Value>(value.get()).ok()?))
    });
    Some(readable.collect())
}

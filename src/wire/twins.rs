//! Objects that have one field twice.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::walk::{each_child, has_children};

/// Enough for `{"board": {"snakes": [{"body": [POINT]}]}}`.
const MAX_DEPTH: usize = 6;
/// No object of a game comes near it.
const MAX_FIELDS: usize = 1000;

/// A converter may leave `Body` beside the `body` that it adds. Then the API's spelling counts.
pub(super) fn from_json<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(json).or_else(|error| {
        if !error.to_string().starts_with("duplicate field") {
            return Err(error);
        }
        let mut copy = String::with_capacity(json.len());
        copy_without_twins(serde_json::from_slice(json)?, MAX_DEPTH, &mut copy);
        serde_json::from_str(&copy).map_err(|_| error)
    })
}

fn copy_without_twins(json: &RawValue, depth: usize, copy: &mut String) {
    if depth == 0 || !has_children(json) {
        return copy.push_str(json.get());
    }
    let (opening, closing) = if json.get().starts_with('[') { ('[', ']') } else { ('{', '}') };
    copy.push(opening);
    let mut comma = "";
    let mut add = |label: &str, value: &RawValue| {
        copy.extend([std::mem::replace(&mut comma, ","), label]);
        copy_without_twins(value, depth - 1, copy);
    };
    let mut fields = BTreeMap::new();
    each_child(json, |key, value| match key {
        None => add("", value),
        Some(key) if fields.len() < MAX_FIELDS => _ = fields.insert(key, value),
        Some(key) => add(&label(&key), value),
    });
    let plain = fields.keys().filter(|key| key.starts_with(char::is_lowercase));
    let mut plain = Vec::from_iter(plain.map(|key| key.to_lowercase()));
    plain.sort();
    for (key, value) in &fields {
        if !key.starts_with(char::is_uppercase) || plain.binary_search(&key.to_lowercase()).is_err()
        {
            add(&label(key), value);
        }
    }
    copy.push(closing);
}

fn label(key: &str) -> String {
    format!("{}:", Value::from(key))
}

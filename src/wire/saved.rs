//! Finding the parts of a game in an object that someone saved: an export of the arena, an event
//! of the viewer, or requests under a key of their own.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::limits::MAX_LINES;
use super::walk::{each_child, has_children};

/// Enough for `{"export": {"frames": {"Frames": [FRAME]}}}`.
const MAX_DEPTH: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Part {
    Request,
    /// One that is held as a string.
    QuotedRequest,
    EngineGame,
    EngineFrame,
}

/// The parts in `json`, each with its text. `None` if it has nothing to do with a game.
pub(super) fn parts(json: &RawValue) -> Option<Vec<(Part, &str)>> {
    let mut found = Vec::new();
    collect(json, MAX_DEPTH, &mut found);
    let is_event = || fields(json).contains_key("type");
    (!found.is_empty() || is_event()).then_some(found)
}

fn collect<'a>(json: &'a RawValue, depth: usize, found: &mut Vec<(Part, &'a str)>) {
    // The reader stops at the first part past its limit.
    if found.len() > MAX_LINES {
        return;
    } else if !has_children(json) {
        return found.extend(is_quoted_request(json).then_some((Part::QuotedRequest, json.get())));
    }
    let mut fields = fields(json);
    let has = |keys: &[&str]| keys.iter().all(|&key| fields.contains_key(key));
    if has_board(&fields) {
        return found.push((Part::Request, json.get()));
    } else if has(&["turn", "snakes"]) {
        return found.push((Part::EngineFrame, json.get()));
    } else if has(&["width", "height"]) && !has(&["snakes"]) {
        found.push((Part::EngineGame, json.get()));
    }
    // It is among the frames too.
    fields.remove("lastframe");
    let Some(depth) = depth.checked_sub(1) else { return };
    fields.into_values().for_each(|field| collect(field, depth, found));
    if json.get().starts_with('[') {
        each_child(json, |_, item| collect(item, depth, found));
    }
}

fn is_quoted_request(json: &RawValue) -> bool {
    let text = Some(json.get())
        .filter(|it| it.starts_with("\"{"))
        .and_then(|it| serde_json::from_str::<String>(it).ok());
    text.is_some_and(|text| {
        serde_json::from_str(&text).is_ok_and(|inner| has_board(&fields(inner)))
    })
}

fn has_board(fields: &BTreeMap<String, &RawValue>) -> bool {
    fields.get("board").is_some_and(|board| board.get().starts_with('{'))
}

/// The fields of an object, with `LastFrame` and `last_frame` both as `lastframe`. None of them
/// where it has more than a game has turns.
fn fields(json: &RawValue) -> BTreeMap<String, &RawValue> {
    let mut fields = BTreeMap::new();
    if json.get().starts_with('{') {
        each_child(json, |key, value| {
            if let Some(key) = key.filter(|_| fields.len() <= MAX_LINES) {
                fields.insert(key.to_lowercase().replace('_', ""), value);
            }
        });
    }
    if fields.len() > MAX_LINES { BTreeMap::new() } else { fields }
}

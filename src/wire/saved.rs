//! Finding the parts of a game in an object that someone saved: an export of the arena, an event
//! of the viewer, or requests under a key of their own.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

/// Enough for `{"export": {"frames": {"Frames": [FRAME]}}}`.
const MAX_DEPTH: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Part {
    Request,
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
    let mut fields = fields(json);
    let has = |keys: &[&str]| keys.iter().all(|&key| fields.contains_key(key));
    if fields.get("board").is_some_and(|board| board.get().starts_with('{')) {
        return found.push((Part::Request, json.get()));
    } else if has(&["turn", "snakes"]) {
        return found.push((Part::EngineFrame, json.get()));
    } else if has(&["width", "height"]) && !has(&["snakes"]) {
        found.push((Part::EngineGame, json.get()));
    }
    // It is among the frames too.
    fields.remove("lastframe");
    let items = serde_json::from_str::<Vec<&RawValue>>(json.get()).unwrap_or_default();
    let inside = fields.into_values().chain(items).filter(|it| it.get().starts_with(['{', '[']));
    if let Some(depth) = depth.checked_sub(1) {
        inside.for_each(|inner| collect(inner, depth, found));
    }
}

/// The fields of an object, with `LastFrame` and `last_frame` both as `lastframe`.
fn fields(json: &RawValue) -> BTreeMap<String, &RawValue> {
    let spelt = serde_json::from_str::<BTreeMap<String, &RawValue>>(json.get()).unwrap_or_default();
    spelt.into_iter().map(|(key, value)| (key.to_lowercase().replace('_', ""), value)).collect()
}

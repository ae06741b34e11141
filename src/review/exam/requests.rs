//! Tests that are `/move` requests, with the moves that they accept or forbid.

use std::fs::File;
use std::path::Path;

use serde_json::{Deserializer, Value};

use crate::board::Direction;
use crate::record::{Game, printable, read_text};

const ACCEPT: [&str; 2] = ["accept", "accepted"];
const FORBID: [&str; 2] = ["forbid", "forbidden"];

/// Those of a file with one, a list, or one a line. Each has a label that tells it from the others.
/// There are none unless some request of the file names moves, and then all must.
pub(super) fn requests_with_moves(path: &Path) -> Vec<(String, Result<Game, String>)> {
    let text = File::open(path).ok().and_then(|it| read_text(it).ok()).unwrap_or_default();
    let has_key = |key: &&str| text.contains(&format!("\"{key}\""));
    if !text.trim_start().starts_with(['{', '[']) || !ACCEPT.iter().chain(&FORBID).any(has_key) {
        return Vec::new();
    }
    let cases = Deserializer::from_str(&text).into_iter().flat_map(|value| match value {
        Ok(Value::Array(cases)) => cases.into_iter().map(Ok).collect(),
        one => vec![one.map_err(|error| error.to_string())],
    });
    let cases = Vec::from_iter(cases);
    let labelled = |(case, number): (&Result<Value, String>, usize)| {
        let name = case.as_ref().ok().and_then(|it| it["name"].as_str().or(it["id"].as_str()));
        let label = name.map(printable).or((cases.len() > 1).then(|| number.to_string()));
        (
            label.map_or(String::new(), |it| format!("#{it}")),
            case.clone().and_then(|it| test_of(&it)),
        )
    };
    cases.iter().zip(1..).map(labelled).collect()
}

fn test_of(case: &Value) -> Result<Game, String> {
    let (accepted, forbidden) = (moves(case, ACCEPT)?, moves(case, FORBID)?);
    if accepted.is_none() && forbidden.is_none() {
        return Err("it has no \"accept\" or \"forbid\" key".into());
    }
    let mut accept = accepted.unwrap_or(Direction::ALL.into());
    accept.retain(|way| !forbidden.iter().flatten().any(|it| it == way));
    if accept.is_empty() {
        return Err("it accepts no move".into());
    }
    let game = Game::parse(case.to_string().as_bytes()).map_err(|error| error.to_string())?;
    Ok(Game { accept, ..game })
}

/// One move, or a list of them, under either of the `keys`.
fn moves(case: &Value, keys: [&str; 2]) -> Result<Option<Vec<Direction>>, String> {
    let Some((key, given)) = keys.into_iter().find_map(|key| Some((key, case.get(key)?))) else {
        return Ok(None);
    };
    let direction = |name: &Value| {
        let way = name.as_str().and_then(|it| Direction::named(&it.to_lowercase()));
        way.ok_or_else(|| format!("{key}: {name} is not up, down, left or right"))
    };
    let names = given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice);
    names.iter().map(direction).collect::<Result<_, _>>().map(Some)
}

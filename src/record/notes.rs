//! What our recordings add to the official log, under the `kingsnake` key of a line.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fate::Outcome;
use crate::board::{Board, Direction};
use crate::brain::Decision;

/// Goes up only when an older reader would misread a newer file. New keys do not count.
pub(super) const FORMAT: u32 = 1;

/// The notes of one line. Each kind of line uses a few of them.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Notes {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<u32>,
    /// The id of the snake that made the recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub you: Option<String>,
    #[serde(flatten)]
    pub answer: Option<Answer>,
    /// By id, moves that the next turn cannot show because they were fatal.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub moves: BTreeMap<String, Direction>,
    /// The ids of the snakes whose reply to this turn was late.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub late: Vec<String>,
    /// The board came with `/end`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub end: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
}

/// What the server answered to a `/move`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Answer {
    #[serde(rename = "move")]
    pub direction: Direction,
    /// Written for other tools. A review asks the brain again, so it does not keep them.
    #[serde(skip_deserializing, skip_serializing_if = "Value::is_null")]
    pub scores: Value,
    /// 0 where there was no search.
    #[serde(default)]
    pub depth: u32,
    /// From the request's arrival to the answer.
    #[serde(default)]
    pub ms: u64,
}

impl Answer {
    pub fn of(decision: &Decision, board: &Board, took: Duration) -> Self {
        Self {
            direction: decision.direction,
            scores: serde_json::json!(decision.why(board))["scores"].take(),
            depth: decision.search.as_ref().map_or(0, |search| search.depth),
            ms: took.as_millis() as u64,
        }
    }
}

impl Notes {
    pub fn header(you: Option<String>) -> Self {
        Self { format: Some(FORMAT), you, ..Self::default() }
    }

    /// The object `official` with these notes in it, as a line of a file.
    pub fn line(&self, mut official: Value) -> String {
        let notes = serde_json::json!(self);
        if notes.as_object().is_some_and(|notes| !notes.is_empty()) {
            official["kingsnake"] = notes;
        }
        format!("{official}\n")
    }
}

//! Our own move, as a recording keeps it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::board::Direction;
use crate::brain::{Beliefs, Decision};
use crate::wire::count;

/// What the server answered to a `/move`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Answer {
    #[serde(rename = "move")]
    pub direction: Direction,
    /// Written for other tools. A review asks the brain again, so it does not keep them.
    #[serde(skip_deserializing, skip_serializing_if = "Value::is_null")]
    pub scores: Value,
    /// 0 where there was no search.
    #[serde(default, deserialize_with = "count")]
    pub depth: u32,
    /// From the request's arrival to the answer.
    #[serde(default, deserialize_with = "count")]
    pub ms: u64,
    /// By the seats of the request.
    #[serde(default, skip_serializing_if = "Beliefs::is_empty")]
    pub beliefs: Beliefs,
}

impl Answer {
    /// A move, of which nothing else is known.
    pub fn bare(direction: Direction) -> Self {
        Self { direction, scores: Value::Null, depth: 0, ms: 0, beliefs: Beliefs::default() }
    }

    pub fn of(decision: &Decision, beliefs: Beliefs, took: Duration) -> Self {
        Self {
            direction: decision.direction,
            scores: json!(decision.scores()),
            depth: decision.search.as_ref().map_or(0, |search| search.depth),
            ms: took.as_millis() as u64,
            beliefs,
        }
    }
}

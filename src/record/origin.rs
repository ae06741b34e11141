//! When a game was played, and by what.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::rules::Ladder;

/// What a header says of it. Any of it may be unknown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Origin {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<Timestamp>,
    /// That of the snake whose file it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// The part of the version that stands for its brain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brain: Option<String>,
    /// The ladder on which the arena listed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ladder: Option<Ladder>,
}

impl Origin {
    /// With what `other` knows and it does not.
    pub fn or(self, other: Self) -> Self {
        Self {
            date: self.date.or(other.date),
            version: self.version.or(other.version),
            brain: self.brain.or(other.brain),
            ladder: self.ladder.or(other.ladder),
        }
    }

    /// Its date in UTC, such as `2026-12-01`.
    pub fn day(&self) -> Option<String> {
        Some(self.date?.strftime("%F").to_string())
    }
}

//! Every shape in which senders post a request, before validation.

use std::fmt;

use serde::de::{Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::WireError;
use super::loose::Loose;
use crate::board::MAX_SNAKES;

#[derive(Deserialize)]
#[serde(expecting = "a JSON object with game, turn, board and you")]
pub(super) struct RawRequest {
    pub game: Option<RawGame>,
    #[serde(default)]
    pub turn: Loose,
    pub board: Option<RawBoard>,
    pub you: Option<RawSnake>,
    #[serde(default)]
    pub thoughts: Loose,
    /// Only on the first line of a log.
    pub ruleset: Option<IgnoredAny>,
    /// Only on the last line of a log.
    #[serde(default, rename = "isDraw")]
    pub is_draw: Loose,
    /// What our recordings add to a line.
    pub kingsnake: Option<Box<RawValue>>,
}

impl RawRequest {
    pub fn parse(json: &[u8]) -> Result<Self, WireError> {
        let json = json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json);
        serde_json::from_slice(json).map_err(|error| Self::fault(json, error))
    }

    /// Tracking the path to a field is slow, so it is only done to explain a failure.
    pub fn fault(json: &[u8], cause: impl ToString) -> WireError {
        let mut reader = serde_json::Deserializer::from_slice(json);
        let traced = serde_path_to_error::deserialize::<_, Self>(&mut reader);
        let path = traced.err().map(|traced| traced.path().to_string());
        let field = path.filter(|path| path.contains(char::is_alphabetic));
        WireError::new(field.as_deref().unwrap_or("request"), cause)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct RawGame {
    pub id: Loose,
    pub ruleset: Option<RawSettings>,
    pub map: Loose,
    pub timeout: Loose,
    pub source: Loose,
}

/// A `ruleset`, its `settings` or their `royale`: senders put the same keys at any of the levels.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
pub(super) struct RawSettings {
    pub name: Loose,
    pub food_spawn_chance: Loose,
    pub minimum_food: Loose,
    pub hazard_damage_per_turn: Loose,
    pub damage_per_turn: Loose,
    pub shrink_every_n_turns: Loose,
    pub hazard_map: Loose,
    settings: Option<Box<RawSettings>>,
    royale: Option<Box<RawSettings>>,
}

impl RawSettings {
    /// The value at the deepest level that has one.
    pub fn find<T>(&self, value: &impl Fn(&Self) -> Option<T>) -> Option<T> {
        let mut deeper = self.settings.iter().chain(&self.royale);
        deeper.find_map(|level| level.find(value)).or_else(|| value(self))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct RawBoard {
    pub width: Loose,
    pub height: Loose,
    pub food: Option<Vec<RawPoint>>,
    pub hazards: Option<Vec<RawPoint>>,
    pub snakes: Option<RawSnakes>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a snake")]
pub(super) struct RawSnake {
    pub id: Loose,
    #[serde(rename = "_id")]
    pub fork_id: Loose,
    #[serde(rename = "isDead")]
    pub is_dead: Loose,
    pub name: Loose,
    pub health: Loose,
    pub latency: Loose,
    pub body: Option<Vec<RawPoint>>,
    pub customizations: Option<RawLook>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct RawLook {
    pub color: Loose,
    pub head: Loose,
    pub tail: Loose,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(expecting = "a point with x and y")]
pub(super) struct RawPoint {
    #[serde(deserialize_with = "coordinate")]
    pub x: i16,
    #[serde(deserialize_with = "coordinate")]
    pub y: i16,
}

fn coordinate<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i16, D::Error> {
    let number = Loose::deserialize(deserializer)?.number();
    let number = number.ok_or_else(|| D::Error::custom("expected a whole number"))?;
    Ok(number.try_into().unwrap_or(i16::MAX))
}

/// A list of snakes that is refused at the limit, before the rest of it takes up memory.
#[derive(Default)]
pub(super) struct RawSnakes(pub Vec<RawSnake>);

impl<'de> Deserialize<'de> for RawSnakes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for RawSnakes {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of snakes")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(snake) = items.next_element()? {
            if self.0.len() == MAX_SNAKES {
                return Err(A::Error::custom(format!("more than {MAX_SNAKES} snakes")));
            }
            self.0.push(snake);
        }
        Ok(self)
    }
}

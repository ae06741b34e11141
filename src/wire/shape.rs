//! Every shape in which senders post a request, before validation. The capitalised spellings are
//! the engine's own, as its frames and its Go types have them.

use std::collections::HashSet;
use std::fmt;

use serde::de::{DeserializeOwned, Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::WireError;
use super::loose::Loose;
use crate::board::MAX_SNAKES;

#[derive(Default, Deserialize)]
#[serde(expecting = "a JSON object with game, turn, board and you")]
pub(super) struct RawRequest {
    #[serde(alias = "Game")]
    pub game: Option<RawGame>,
    #[serde(default, alias = "Turn")]
    pub turn: Loose,
    #[serde(alias = "Board")]
    pub board: Option<RawBoard>,
    #[serde(alias = "You")]
    pub you: Option<RawSnake>,
    #[serde(default)]
    pub thoughts: Loose,
    /// Only on the first line of a log.
    pub ruleset: Option<IgnoredAny>,
    /// Only in a saved game of the arena.
    pub frames: Option<IgnoredAny>,
    /// Only on the last line of a log.
    #[serde(default, rename = "isDraw")]
    pub is_draw: Loose,
    /// What our recordings add to a line.
    pub kingsnake: Option<Box<RawValue>>,
}

impl RawRequest {
    pub fn parse(json: &[u8]) -> Result<Self, WireError> {
        let json = json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json);
        from_json(json).map_err(|error| Self::fault(json, error))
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

/// A converter may leave `Body` beside the `body` that it adds. Then the API's spelling counts.
pub(super) fn from_json<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(json).or_else(|error| {
        if !error.to_string().starts_with("duplicate field") {
            return Err(error);
        }
        let mut value = serde_json::from_slice(json)?;
        drop_capitalised_twins(&mut value);
        serde_json::from_value(value).map_err(|_| error)
    })
}

fn drop_capitalised_twins(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_capitalised_twins),
        Value::Object(fields) => {
            let plain = fields.keys().filter(|key| key.starts_with(char::is_lowercase));
            let plain = HashSet::<String>::from_iter(plain.map(|key| key.to_lowercase()));
            fields.retain(|key, _| {
                !key.starts_with(char::is_uppercase) || !plain.contains(&key.to_lowercase())
            });
            fields.values_mut().for_each(drop_capitalised_twins);
        }
        _ => {}
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct RawGame {
    #[serde(alias = "ID", alias = "Id")]
    pub id: Loose,
    #[serde(alias = "Ruleset")]
    pub ruleset: Option<RawSettings>,
    #[serde(alias = "Map")]
    pub map: Loose,
    #[serde(alias = "Timeout")]
    pub timeout: Loose,
    #[serde(alias = "Source")]
    pub source: Loose,
    /// This and the rest are only in the engine's description of a game.
    #[serde(rename = "RulesetName", alias = "rulesetName")]
    pub ruleset_name: Loose,
    #[serde(rename = "SnakeTimeout", alias = "snakeTimeout")]
    pub snake_timeout: Loose,
    #[serde(alias = "Status")]
    pub status: Loose,
    #[serde(alias = "Width")]
    pub width: Loose,
    #[serde(alias = "Height")]
    pub height: Loose,
}

impl RawGame {
    pub fn named_ruleset(&self) -> Option<String> {
        self.ruleset.as_ref().and_then(|rules| rules.name.text()).or(self.ruleset_name.text())
    }
}

/// A `ruleset`, its `settings` or their `royale`: senders put the same keys at any of the levels.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
pub(super) struct RawSettings {
    #[serde(alias = "Name")]
    pub name: Loose,
    #[serde(alias = "FoodSpawnChance")]
    pub food_spawn_chance: Loose,
    #[serde(alias = "MinimumFood")]
    pub minimum_food: Loose,
    #[serde(alias = "HazardDamagePerTurn")]
    pub hazard_damage_per_turn: Loose,
    #[serde(alias = "DamagePerTurn")]
    pub damage_per_turn: Loose,
    #[serde(alias = "ShrinkEveryNTurns")]
    pub shrink_every_n_turns: Loose,
    #[serde(alias = "HazardMap")]
    pub hazard_map: Loose,
    #[serde(alias = "Settings")]
    settings: Option<Box<RawSettings>>,
    #[serde(alias = "Royale")]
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
    #[serde(alias = "Width")]
    pub width: Loose,
    #[serde(alias = "Height")]
    pub height: Loose,
    #[serde(alias = "Food")]
    pub food: Option<Vec<RawPoint>>,
    #[serde(alias = "Hazards")]
    pub hazards: Option<Vec<RawPoint>>,
    #[serde(alias = "Snakes")]
    pub snakes: Option<RawSnakes>,
    /// Only in a frame of the engine.
    #[serde(alias = "Turn")]
    pub turn: Loose,
}

impl RawBoard {
    pub fn snakes(&self) -> &[RawSnake] {
        self.snakes.as_ref().map_or(&[], |snakes| &snakes.0)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a snake")]
pub(super) struct RawSnake {
    #[serde(alias = "ID", alias = "Id")]
    pub id: Loose,
    #[serde(rename = "_id")]
    pub fork_id: Loose,
    #[serde(rename = "isDead")]
    pub is_dead: Loose,
    #[serde(alias = "Name")]
    pub name: Loose,
    #[serde(alias = "Health")]
    pub health: Loose,
    #[serde(alias = "Latency")]
    pub latency: Loose,
    #[serde(alias = "Body")]
    pub body: Option<Vec<RawPoint>>,
    pub customizations: Option<RawLook>,
    /// This and the rest are only in the engine's frames.
    #[serde(alias = "Death")]
    pub death: Option<RawDeath>,
    #[serde(rename = "EliminatedCause")]
    pub eliminated_cause: Loose,
    #[serde(rename = "Error")]
    pub error: Loose,
    #[serde(rename = "Color")]
    pub color: Loose,
    #[serde(rename = "HeadType")]
    pub head_type: Loose,
    #[serde(rename = "TailType")]
    pub tail_type: Loose,
}

impl RawSnake {
    pub fn id(&self) -> String {
        self.id.text().or_else(|| self.fork_id.text()).unwrap_or_default()
    }

    pub fn is_marked_dead(&self) -> bool {
        let starved = self.health.number().is_some_and(|health| health <= 0);
        let eliminated = self.death.is_some() || self.eliminated_cause.text().is_some();
        self.is_dead.is_true() || starved || eliminated
    }

    pub fn body(&self) -> &[RawPoint] {
        self.body.as_deref().unwrap_or_default()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct RawDeath {
    #[serde(alias = "Cause")]
    pub cause: Loose,
    #[serde(rename = "EliminatedBy", alias = "eliminatedBy", alias = "eliminated_by")]
    pub by: Loose,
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
    #[serde(alias = "X", deserialize_with = "coordinate")]
    pub x: i16,
    #[serde(alias = "Y", deserialize_with = "coordinate")]
    pub y: i16,
}

fn coordinate<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i16, D::Error> {
    let number = Loose::deserialize(deserializer)?.number();
    let number = number.ok_or_else(|| D::Error::custom("expected a whole number"))?;
    Ok(number.try_into().unwrap_or(i16::MAX))
}

/// A list of snakes that is refused at the limit, before the rest of it takes up memory.
#[derive(Default)]
pub(super) struct RawSnakes(Vec<RawSnake>);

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

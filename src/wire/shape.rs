//! Every shape in which senders post a request, before validation. The capitalised spellings are
//! the engine's own, as its frames and its Go types have them.

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::WireError;
use super::limits::{AtMost, MAX_FOOD};
use super::loose::{Loose, milliseconds, whole};
use super::twins::from_json;
use crate::board::{Cell, Grid, MAX_HAZARDS, MAX_LENGTH, MAX_SNAKES};

#[derive(Default, Deserialize)]
#[serde(expecting = "a JSON object with game, turn, board and you")]
pub(super) struct RawRequest {
    #[serde(alias = "Game")]
    pub game: Option<RawGame>,
    #[serde(default, alias = "Turn", deserialize_with = "whole")]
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
    /// Only on the last line of a log.
    #[serde(default, rename = "winnerId")]
    pub winner_id: Loose,
    /// Only in a snake's reply.
    #[serde(default, rename = "move")]
    pub direction: Loose,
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

#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct RawGame {
    #[serde(alias = "ID", alias = "Id")]
    pub id: Loose,
    #[serde(alias = "Ruleset")]
    pub ruleset: Option<RawSettings>,
    #[serde(alias = "Map")]
    pub map: Loose,
    #[serde(alias = "Timeout", deserialize_with = "milliseconds")]
    pub timeout: Loose,
    #[serde(alias = "Source")]
    pub source: Loose,
    /// This and the rest are only in the engine's description of a game.
    #[serde(rename = "RulesetName", alias = "rulesetName")]
    pub ruleset_name: Loose,
    #[serde(rename = "SnakeTimeout", alias = "snakeTimeout", deserialize_with = "milliseconds")]
    pub snake_timeout: Loose,
    #[serde(alias = "Status")]
    pub status: Loose,
    /// In microseconds.
    #[serde(rename = "Created")]
    pub created: Loose,
    #[serde(alias = "Width", deserialize_with = "whole")]
    pub width: Loose,
    #[serde(alias = "Height", deserialize_with = "whole")]
    pub height: Loose,
}

impl RawGame {
    pub fn named_ruleset(&self) -> Option<String> {
        self.ruleset.as_ref().and_then(|rules| rules.name.text()).or(self.ruleset_name.text())
    }
}

/// A `ruleset`, its `settings` or their `royale`: senders put the same keys at any of the levels.
#[derive(Clone, Default, Deserialize)]
#[serde(remote = "Self", default, rename_all = "camelCase", expecting = "an object")]
pub(super) struct RawSettings {
    #[serde(alias = "Name")]
    pub name: Loose,
    #[serde(alias = "FoodSpawnChance", deserialize_with = "whole")]
    pub food_spawn_chance: Loose,
    #[serde(alias = "MinimumFood", deserialize_with = "whole")]
    pub minimum_food: Loose,
    #[serde(alias = "HazardDamagePerTurn", deserialize_with = "whole")]
    pub hazard_damage_per_turn: Loose,
    #[serde(alias = "DamagePerTurn", deserialize_with = "whole")]
    pub damage_per_turn: Loose,
    #[serde(alias = "ShrinkEveryNTurns", deserialize_with = "whole")]
    pub shrink_every_n_turns: Loose,
    #[serde(alias = "HazardMap")]
    pub hazard_map: Loose,
    /// Only in fog of war.
    #[serde(alias = "ViewRadius")]
    pub view_radius: Loose,
    #[serde(alias = "Settings")]
    settings: Option<Box<RawSettings>>,
    #[serde(alias = "Royale")]
    royale: Option<Box<RawSettings>>,
}

impl<'de> Deserialize<'de> for RawSettings {
    /// Each setting comes from the deepest level that has it, and the levels are not kept.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut level = Self::deserialize(deserializer)?;
        for mut deeper in [level.royale.take(), level.settings.take()].into_iter().flatten() {
            for (ours, theirs) in level.values().into_iter().zip(deeper.values()) {
                if !theirs.is_absent() {
                    std::mem::swap(ours, theirs);
                }
            }
        }
        Ok(level)
    }
}

impl RawSettings {
    fn values(&mut self) -> [&mut Loose; 7] {
        [
            &mut self.food_spawn_chance,
            &mut self.minimum_food,
            &mut self.hazard_damage_per_turn,
            &mut self.damage_per_turn,
            &mut self.shrink_every_n_turns,
            &mut self.hazard_map,
            &mut self.view_radius,
        ]
    }
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct RawBoard {
    #[serde(alias = "Width", deserialize_with = "whole")]
    pub width: Loose,
    #[serde(alias = "Height", deserialize_with = "whole")]
    pub height: Loose,
    #[serde(alias = "Food")]
    pub food: Option<AtMost<MAX_FOOD, RawPoint>>,
    #[serde(alias = "Hazards")]
    pub hazards: Option<AtMost<MAX_HAZARDS, RawPoint>>,
    #[serde(alias = "Snakes")]
    pub snakes: Option<AtMost<MAX_SNAKES, RawSnake>>,
    /// Only in a frame of the engine.
    #[serde(alias = "Turn", deserialize_with = "whole")]
    pub turn: Loose,
}

impl RawBoard {
    pub fn snakes(&self) -> &[RawSnake] {
        self.snakes.as_deref().unwrap_or_default()
    }

    pub fn food(&self) -> &[RawPoint] {
        self.food.as_deref().unwrap_or_default()
    }

    pub fn hazards(&self) -> &[RawPoint] {
        self.hazards.as_deref().unwrap_or_default()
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
    #[serde(alias = "Health", deserialize_with = "whole")]
    pub health: Loose,
    #[serde(alias = "Latency")]
    pub latency: Loose,
    #[serde(alias = "Body")]
    pub body: Option<AtMost<MAX_LENGTH, RawPoint>>,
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

    /// A reply that timed out has at least the timeout, whichever way the sender says so.
    pub fn latency_ms(&self, timeout_ms: u64) -> Option<u64> {
        let measured = self.latency.number().filter(|&ms| ms > 0);
        let says_timeout = |field: &Loose| {
            let Loose::Text(text) = field else { return false };
            ["timeout", "Timeout", "timed out"].iter().any(|words| text.contains(words))
        };
        let timed_out = says_timeout(&self.latency) || says_timeout(&self.error);
        measured.map(|ms| ms.min(u32::MAX.into()) as u64).max(timed_out.then_some(timeout_ms))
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

#[derive(Clone, Copy, Debug, Hash, PartialEq, Deserialize)]
#[serde(expecting = "a point with x and y")]
pub(super) struct RawPoint {
    #[serde(alias = "X", deserialize_with = "coordinate")]
    pub x: i16,
    #[serde(alias = "Y", deserialize_with = "coordinate")]
    pub y: i16,
}

impl RawPoint {
    pub fn cell(&self, grid: &Grid) -> Option<Cell> {
        grid.cell(self.x.into(), self.y.into())
    }
}

fn coordinate<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i16, D::Error> {
    let number = whole(deserializer)?.number();
    let number = number.ok_or_else(|| D::Error::custom("expected a whole number"))?;
    Ok(number.try_into().unwrap_or(i16::MAX))
}

//! The game engine's own API: what the public arena sends, and what the official viewer reads.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::write::hazard_list;
use super::{Frame, Notice, WireError};
use crate::board::{Cause, Cell, Direction};

/// A game as the arena describes it at `/games/ID`.
pub(crate) struct EngineGame(Value);

/// A frame from the arena.
pub(crate) struct EngineFrame {
    pub frame: Frame,
    /// By id, the last move of each snake that is dead here.
    pub fatal_moves: BTreeMap<String, Direction>,
}

#[derive(Deserialize)]
struct Page {
    #[serde(alias = "Frames")]
    frames: Value,
}

impl EngineGame {
    pub fn parse(json: &[u8]) -> Result<Self, WireError> {
        let mut reply: Value =
            serde_json::from_slice(json).map_err(|error| WireError::new("Game", error))?;
        let game = reply.get_mut("Game").filter(|game| game.is_object());
        Ok(Self(game.ok_or_else(|| WireError::new("Game", "missing"))?.take()))
    }

    /// Older arenas do not say which rules a game had.
    pub fn names_its_rules(&self) -> bool {
        self.0["Ruleset"].is_object() || self.0["RulesetName"].is_string()
    }

    pub fn is_running(&self) -> bool {
        matches!(self.0["Status"].as_str(), Some("running" | "waiting"))
    }

    /// The frames in a reply from `/games/ID/frames`.
    pub fn page(&self, json: &[u8]) -> Result<Vec<EngineFrame>, WireError> {
        let page: Page =
            serde_json::from_slice(json).map_err(|error| WireError::new("Frames", error))?;
        items(&page.frames).map(|frame| self.frame(frame)).collect()
    }

    /// Rewords a frame as a request, so that one reader validates both.
    fn frame(&self, frame: &Value) -> Result<EngineFrame, WireError> {
        if !frame["Turn"].is_u64() || !frame["Snakes"].is_array() {
            return Err(WireError::new("Frames", "a frame needs Turn and Snakes"));
        }
        let points = |list: &Value| -> Value {
            items(list).map(|point| json!({"x": point["X"], "y": point["Y"]})).collect()
        };
        let (living, dead): (Vec<_>, Vec<_>) =
            items(&frame["Snakes"]).partition(|snake| snake["Death"].is_null());
        let snakes = living.iter().map(|snake| {
            let look =
                json!({"color": snake["Color"], "head": snake["HeadType"], "tail": snake["TailType"]});
            json!({
                "id": snake["ID"],
                "name": snake["Name"],
                "health": snake["Health"],
                "latency": snake["Latency"],
                "body": points(&snake["Body"]),
                "customizations": look,
            })
        });
        let game = &self.0;
        let name = game["Ruleset"].get("name").unwrap_or(&game["RulesetName"]);
        let request = json!({
            "game": {
                "id": game["ID"],
                "ruleset": {"name": name, "settings": game["Ruleset"]},
                "map": game["Map"],
                "timeout": game["SnakeTimeout"],
                "source": "arena",
            },
            "turn": frame["Turn"],
            "board": {
                "width": game["Width"],
                "height": game["Height"],
                "food": points(&frame["Food"]),
                "hazards": points(&frame["Hazards"]),
                "snakes": snakes.collect::<Value>(),
            },
        });
        let fatal_moves = dead
            .iter()
            .filter_map(|snake| Some((snake["ID"].as_str()?.into(), last_move(&snake["Body"])?)));
        let frame = Notice::parse(request.to_string().as_bytes())?.frame;
        Ok(EngineFrame { frame, fatal_moves: fatal_moves.collect() })
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// From the neck to the head, which may be off the board.
fn last_move(body: &Value) -> Option<Direction> {
    let along = |axis: &str| body[0][axis].as_i64()?.checked_sub(body[1][axis].as_i64()?);
    let offset = (along("X")?, along("Y")?);
    Direction::ALL.into_iter().find(|direction| direction.offset() == offset)
}

/// Turns the frames of one game into the official viewer's messages.
#[derive(Default)]
pub(crate) struct ViewerFeed {
    /// The viewer finds a turn by its place in the list, so frames are numbered from 0.
    frames_sent: usize,
    /// Every snake as it was last seen, because the viewer lists the dead too.
    snakes: Vec<Value>,
}

impl ViewerFeed {
    pub const GAME_END: &str = r#"{"Type":"game_end","Data":{}}"#;

    /// The reply to `/games/ID`.
    pub fn game_json(frame: &Frame) -> Value {
        let grid = frame.board.grid();
        json!({"Game": {
            "ID": frame.game.id,
            "Width": grid.width(),
            "Height": grid.height(),
            "RulesetName": frame.game.ruleset,
            "Map": frame.game.map,
            "SnakeTimeout": frame.game.timeout_ms,
        }})
    }

    /// Marks a snake as dead from the next frame on.
    pub fn bury(&mut self, id: &str, cause: Option<Cause>, by: Option<&str>) {
        let unburied = |snake: &&mut Value| snake["ID"] == id && snake["Death"].is_null();
        if let Some(snake) = self.snakes.iter_mut().find(unburied) {
            snake["Death"] = json!({
                "Cause": cause.map_or("", Cause::name),
                "Turn": self.frames_sent,
                "EliminatedBy": by.unwrap_or_default(),
            });
        }
    }

    /// The message for the next frame. Snakes that are dead on its board need no burying.
    pub fn message(&mut self, frame: &Frame) -> String {
        let board = &frame.board;
        for (snake, identity) in board.snakes().iter().zip(&frame.snakes) {
            if let Some(death) = snake.death() {
                let by = death.by.map(|seat| &*frame.snakes[usize::from(seat)].id);
                self.bury(&identity.id, Some(death.cause), by);
            }
        }
        let point = |cell: Cell| {
            let (x, y) = board.grid().xy(cell);
            json!({"X": x, "Y": y})
        };
        for (seat, snake) in board.living() {
            let identity = &frame.snakes[seat];
            let or_default = |kind: &str| if kind.is_empty() { "default" } else { kind }.to_owned();
            let known = self.snakes.iter().position(|snake| snake["ID"] == *identity.id);
            let seen = json!({
                "ID": identity.id,
                "Name": identity.name,
                "Author": "",
                "Color": identity.look.color_for(known.unwrap_or(self.snakes.len())),
                "HeadType": or_default(&identity.look.head),
                "TailType": or_default(&identity.look.tail),
                "Health": snake.health(),
                "Latency": identity.latency_ms.unwrap_or(0).to_string(),
                "Body": snake.body().map(point).collect::<Value>(),
                "Death": null,
            });
            match known {
                Some(place) => self.snakes[place] = seen,
                None => self.snakes.push(seen),
            }
        }
        let data = json!({
            "Turn": self.frames_sent,
            "Snakes": self.snakes,
            "Food": board.food().iter().map(point).collect::<Value>(),
            "Hazards": hazard_list(board).map(point).collect::<Value>(),
        });
        self.frames_sent += 1;
        json!({"Type": "frame", "Data": data}).to_string()
    }
}

//! What the official viewer reads.

use serde_json::{Value, json};

use super::Frame;
use super::write::hazard_list;
use crate::board::{Cause, Cell};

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

//! What the official viewer reads.

use serde::Serialize;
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
    snakes: Vec<ViewerSnake>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct ViewerFrame<'a> {
    turn: usize,
    snakes: &'a [ViewerSnake],
    food: Vec<Point>,
    hazards: Vec<Point>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct ViewerSnake {
    #[serde(rename = "ID")]
    id: String,
    name: String,
    author: &'static str,
    color: String,
    head_type: String,
    tail_type: String,
    health: i32,
    latency: String,
    body: Vec<Point>,
    death: Option<Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "UPPERCASE")]
struct Point {
    x: i64,
    y: i64,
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
        let unburied = |snake: &&mut ViewerSnake| snake.id == id && snake.death.is_none();
        if let Some(snake) = self.snakes.iter_mut().find(unburied) {
            snake.death = Some(json!({
                "Cause": cause.map_or("", Cause::name),
                "Turn": self.frames_sent,
                "EliminatedBy": by.unwrap_or_default(),
            }));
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
            Point { x, y }
        };
        for (seat, snake) in board.living() {
            let identity = &frame.snakes[seat];
            let or_default = |kind: &str| if kind.is_empty() { "default" } else { kind }.to_owned();
            let known = self.snakes.iter().position(|snake| snake.id == identity.id);
            let seen = ViewerSnake {
                id: identity.id.clone(),
                name: identity.name.clone(),
                author: "",
                color: identity.look.color_for(known.unwrap_or(self.snakes.len())).into(),
                head_type: or_default(&identity.look.head),
                tail_type: or_default(&identity.look.tail),
                health: snake.health(),
                latency: identity.latency_ms.unwrap_or(0).to_string(),
                body: snake.body().map(point).collect(),
                death: None,
            };
            match known {
                Some(place) => self.snakes[place] = seen,
                None => self.snakes.push(seen),
            }
        }
        let data = ViewerFrame {
            turn: self.frames_sent,
            snakes: &self.snakes,
            food: board.food().iter().map(point).collect(),
            hazards: hazard_list(board).map(point).collect(),
        };
        let data = serde_json::to_string(&data).expect("every key is a string");
        self.frames_sent += 1;
        format!(r#"{{"Type":"frame","Data":{data}}}"#)
    }
}

//! From a board to the JSON that the official engine writes, and our replies to it.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Frame;
use crate::board::{Board, Cell, Direction};

/// How a snake looks in the viewer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Customization {
    pub color: String,
    pub head: String,
    pub tail: String,
}

impl Customization {
    /// Its colour if that is `#rrggbb`, or else one that tells the seat from its neighbours.
    pub fn color_for(&self, seat: usize) -> &str {
        const PALETTE: [&str; 8] = [
            "#2f7de1", "#e0762b", "#1f9e78", "#b357c2", "#b39700", "#d1495b", "#3aa6b9", "#7d6b5d",
        ];
        let digits = self.color.strip_prefix('#').unwrap_or_default();
        let is_color = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        if is_color { &self.color } else { PALETTE[seat % PALETTE.len()] }
    }
}

/// The reply to `GET /`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Info {
    apiversion: &'static str,
    version: String,
    author: String,
    #[serde(flatten)]
    look: Customization,
}

impl Info {
    pub fn new(author: String, look: Customization, version: String) -> Self {
        Self { apiversion: "1", version, author, look }
    }
}

/// The reply to `/move`. The fields of `why` join it at the top level.
#[derive(Debug, Serialize)]
pub(crate) struct MoveReply<Thoughts> {
    #[serde(rename = "move")]
    pub direction: Direction,
    #[serde(flatten)]
    pub why: Option<Thoughts>,
}

/// The engine lists a cell once for each hazard on it.
pub(super) fn hazard_list(board: &Board) -> impl Iterator<Item = Cell> {
    let cells = board.hazards.cells().iter();
    cells.flat_map(|cell| std::iter::repeat_n(cell, board.hazards_at(cell).into()))
}

impl Frame {
    /// The `game` object, which is also the first line of a log.
    pub fn game_json(&self) -> Value {
        let (game, mode) = (&self.game, &self.board.mode);
        let settings = json!({
            "foodSpawnChance": mode.food_chance,
            "minimumFood": mode.minimum_food,
            "hazardDamagePerTurn": mode.hazard_damage,
            "hazardMap": "",
            "hazardMapAuthor": "",
            "royale": {"shrinkEveryNTurns": mode.shrink_every},
            "squad": {
                "allowBodyCollisions": false,
                "sharedElimination": false,
                "sharedHealth": false,
                "sharedLength": false,
            },
        });
        json!({
            "id": game.id,
            "ruleset": {"name": game.ruleset, "version": "kingsnake", "settings": settings},
            "map": game.map,
            "timeout": game.timeout_ms,
            "source": game.source,
        })
    }

    /// The request for the seat `you`, which may be dead. The list holds the living.
    pub fn request_json(&self, you: usize) -> RequestJson<'_> {
        let board = &self.board;
        RequestJson {
            board: BoardJson {
                food: self.points(board.food.iter()),
                hazards: self.points(hazard_list(board)),
                height: board.grid.height(),
                snakes: board.living().map(|(seat, _)| self.snake_json(seat)).collect(),
                width: board.grid.width(),
            },
            game: self.game_json(),
            turn: board.turn,
            you: (you < self.snakes.len()).then(|| self.snake_json(you)),
        }
    }

    /// The last line of a log, where this frame is the last.
    pub fn result_json(&self) -> Value {
        let mut survivors = self.board.living().map(|(seat, _)| &self.snakes[seat]);
        let winner = survivors.next().filter(|_| survivors.next().is_none());
        json!({
            "winnerId": winner.map_or("", |winner| &winner.id),
            "winnerName": winner.map_or("", |winner| &winner.name),
            "isDraw": winner.is_none() && !self.board.mode.solo && self.snakes.len() != 1,
        })
    }

    fn snake_json(&self, seat: usize) -> SnakeJson<'_> {
        let (snake, identity) = (&self.board.snakes[seat], &self.snakes[seat]);
        SnakeJson {
            body: self.points(snake.body()),
            customizations: &identity.look,
            head: self.point(snake.head()),
            health: snake.health(),
            id: &identity.id,
            latency: identity.latency_ms.unwrap_or(0).to_string(),
            length: snake.length(),
            name: &identity.name,
            shout: "",
            squad: "",
        }
    }

    fn points(&self, cells: impl Iterator<Item = Cell>) -> Vec<Point> {
        cells.map(|cell| self.point(cell)).collect()
    }

    fn point(&self, cell: Cell) -> Point {
        let (x, y) = self.board.grid.xy(cell);
        Point { x, y }
    }
}

/// It is no [`Value`], in which each point would take most of a kilobyte.
#[derive(Serialize)]
pub(crate) struct RequestJson<'a> {
    board: BoardJson<'a>,
    game: Value,
    turn: u32,
    you: Option<SnakeJson<'a>>,
}

impl fmt::Display for RequestJson<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

#[derive(Serialize)]
struct BoardJson<'a> {
    food: Vec<Point>,
    hazards: Vec<Point>,
    height: usize,
    snakes: Vec<SnakeJson<'a>>,
    width: usize,
}

#[derive(Serialize)]
struct SnakeJson<'a> {
    body: Vec<Point>,
    customizations: &'a Customization,
    head: Point,
    health: i32,
    id: &'a str,
    latency: String,
    length: usize,
    name: &'a str,
    shout: &'static str,
    squad: &'static str,
}

#[derive(Serialize)]
struct Point {
    x: i64,
    y: i64,
}

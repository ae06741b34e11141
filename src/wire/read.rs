//! From what was posted to a valid board.

use super::loose::Loose;
use super::shape::{RawBoard, RawGame, RawPoint, RawRequest, RawSettings, RawSnake};
use super::{Customization, Frame, GameInfo, Identity, Request, WireError};
use crate::board::{Board, Cell, FULL_HEALTH, Grid, MAX_SIDE, MAX_SNAKES, Mode, Snake};

/// Whose move a request asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seating {
    /// The snake in `you`, which must be there.
    Named,
    /// The same, or the first living snake where `you` is absent or dead.
    NamedOrFirst,
}

impl Request {
    pub(crate) fn read(json: &[u8], seating: Seating) -> Result<Self, WireError> {
        let mut raw = RawRequest::parse(json)?;
        let (you, wants_thoughts) = (raw.you.take(), raw.thoughts.is_true());
        let mut frame = Frame::from_raw(raw)?;
        let playable = |you: &RawSnake| living_snake(you, &frame.board.grid).is_some();
        let you = match (you, seating) {
            (Some(you), _) if seating == Seating::Named || playable(&you) => frame.seat(&you)?,
            (_, Seating::NamedOrFirst) if !frame.snakes.is_empty() => 0,
            _ => return Err(WireError::new("you", "missing")),
        };
        Ok(Self { frame, you, wants_thoughts })
    }
}

/// A `/start`, an `/end` or a line of a log, in which `you` may be dead or absent.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub frame: Frame,
    pub you_id: Option<String>,
}

impl Notice {
    pub fn parse(json: &[u8]) -> Result<Self, WireError> {
        let raw = RawRequest::parse(json)?;
        let you_id = raw.you.as_ref().map(|you| identity(you).id);
        Ok(Self { frame: Frame::from_raw(raw)?, you_id })
    }

    /// The seat of `you`, if it lives.
    pub fn seat(&self) -> Option<usize> {
        self.frame.snakes.iter().position(|snake| Some(&snake.id) == self.you_id.as_ref())
    }
}

impl Frame {
    pub(super) fn from_raw(raw: RawRequest) -> Result<Self, WireError> {
        let posted = raw.board.ok_or_else(|| WireError::new("board", "missing"))?;
        let (game, mode, wrapped) = game_and_mode(raw.game.unwrap_or_default());
        let grid = grid(&posted, wrapped)?;
        let mut board = Board::empty(grid.clone(), mode);
        board.turn = count(raw.turn.number()).unwrap_or(0);
        board.food = posted.food.iter().flatten().filter_map(|point| cell(point, &grid)).collect();
        for cell in posted.hazards.iter().flatten().filter_map(|point| cell(point, &grid)) {
            board.hazards.add(cell, 1);
        }
        let mut snakes = Vec::new();
        for raw in &posted.snakes.unwrap_or_default().0 {
            if let Some(snake) = living_snake(raw, &grid) {
                board.snakes.push(snake);
                snakes.push(identity(raw));
            }
        }
        Ok(Self { game, board, snakes })
    }

    /// Finds `you` among the snakes, or adds it.
    fn seat(&mut self, you: &RawSnake) -> Result<usize, WireError> {
        let fault = || WireError::new("you.body", "needs a head on the board");
        let (snake, identity) = (snake(you, &self.board.grid).ok_or_else(fault)?, identity(you));
        // Ids can repeat or be missing, so the head counts for more.
        let likeness = |seat: usize| {
            let same_id = !identity.id.is_empty() && self.snakes[seat].id == identity.id;
            (self.board.snakes[seat].head() == snake.head(), same_id)
        };
        let alike = (0..self.snakes.len()).filter(|&seat| likeness(seat) != (false, false));
        match alike.max_by_key(|&seat| likeness(seat)) {
            Some(seat) => {
                (self.board.snakes[seat], self.snakes[seat]) = (snake, identity);
                Ok(seat)
            }
            None if self.snakes.len() == MAX_SNAKES => Err(WireError::new(
                "board.snakes",
                format!("more than {MAX_SNAKES} snakes with you"),
            )),
            None => {
                self.board.snakes.push(snake);
                self.snakes.push(identity);
                Ok(self.snakes.len() - 1)
            }
        }
    }
}

fn count(number: Option<i64>) -> Option<u32> {
    number.map(|number| number.clamp(0, u32::MAX.into()) as u32)
}

fn game_and_mode(raw: RawGame) -> (GameInfo, Mode, bool) {
    let rules = raw.ruleset.unwrap_or_default();
    let number = |key: fn(&RawSettings) -> &Loose| rules.find(&|level| key(level).number());
    let map = raw.map.text().or_else(|| rules.find(&|level| level.hazard_map.text()));
    let timeout = raw.timeout.number().filter(|&timeout| timeout > 0);
    let game = GameInfo {
        id: raw.id.text().unwrap_or_default(),
        ruleset: rules.name.text().unwrap_or_else(|| "standard".into()),
        map: map.unwrap_or_else(|| "standard".into()),
        source: raw.source.text().unwrap_or_default(),
        timeout_ms: count(timeout).map_or(GameInfo::DEFAULT_TIMEOUT_MS, u64::from),
    };
    let (usual, wrapped) = Mode::named(&game.ruleset, &game.map);
    let damage = number(|at| &at.hazard_damage_per_turn).or(number(|at| &at.damage_per_turn));
    let most = i64::from(Mode::MAX_DAMAGE);
    let mode = Mode {
        hazard_damage: damage
            .map_or(usual.hazard_damage, |damage| damage.clamp(-most, most) as i32),
        shrink_every: count(number(|at| &at.shrink_every_n_turns)).unwrap_or(usual.shrink_every),
        food_chance: count(number(|at| &at.food_spawn_chance)).unwrap_or(usual.food_chance),
        minimum_food: count(number(|at| &at.minimum_food)).unwrap_or(usual.minimum_food),
        ..usual
    };
    (game, mode, wrapped)
}

fn grid(posted: &RawBoard, wrapped: bool) -> Result<Grid, WireError> {
    let side = |value: &Loose| value.number().and_then(|side| side.try_into().ok()).unwrap_or(0);
    let (width, height) = (side(&posted.width), side(&posted.height));
    Grid::new(width, height, wrapped).ok_or_else(|| {
        let field = if (1..=MAX_SIDE).contains(&width) { "board.height" } else { "board.width" };
        WireError::new(field, format!("must be a number from 1 to {MAX_SIDE}"))
    })
}

fn cell(point: &RawPoint, grid: &Grid) -> Option<Cell> {
    grid.cell(point.x.into(), point.y.into())
}

/// `None` without a head on the board. Other segments off the board still count as length.
fn snake(raw: &RawSnake, grid: &Grid) -> Option<Snake> {
    let points = raw.body.as_deref()?;
    cell(points.first()?, grid)?;
    let body: Vec<Cell> = points.iter().filter_map(|point| cell(point, grid)).collect();
    let health = raw.health.number().map_or(FULL_HEALTH, |health| health.clamp(0, 100) as i32);
    Some(Snake::new(grid, &body, points.len(), health))
}

fn living_snake(raw: &RawSnake, grid: &Grid) -> Option<Snake> {
    let dead = raw.is_dead.is_true() || raw.health.number().is_some_and(|health| health <= 0);
    snake(raw, grid).filter(|_| !dead)
}

fn identity(raw: &RawSnake) -> Identity {
    let text = |value: &Loose| value.text().unwrap_or_default();
    let look = raw.customizations.as_ref().map(|look| Customization {
        color: text(&look.color),
        head: text(&look.head),
        tail: text(&look.tail),
    });
    Identity {
        id: raw.id.text().or_else(|| raw.fork_id.text()).unwrap_or_default(),
        name: text(&raw.name),
        latency_ms: count(raw.latency.number()).filter(|&ms| ms > 0).map(u64::from),
        look: look.unwrap_or_default(),
    }
}

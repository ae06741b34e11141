//! From what was posted to a valid board.

use super::loose::Loose;
use super::shape::{RawBoard, RawGame, RawPoint, RawRequest, RawSettings, RawSnake};
use super::{Customization, Frame, GameInfo, Identity, LastMove, Request, WireError};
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
        let mut frame = Frame::as_listed(&raw)?;
        let playable = |you: &RawSnake| living_snake(you, &frame.board.grid).is_some();
        let you = match (you, seating) {
            (Some(you), _) if seating == Seating::Named || playable(&you) => frame.seat(&you)?,
            (_, Seating::NamedOrFirst) if !frame.snakes.is_empty() => 0,
            _ => return Err(WireError::new("you", "missing")),
        };
        let you = frame.drop_crashed(Some(you));
        Ok(Self { frame, you, wants_thoughts })
    }
}

/// A `/start`, an `/end` or a line of a log, in which `you` may be dead or absent.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub frame: Frame,
    pub you_id: Option<String>,
    /// Of the snakes that are dead here or whose reply failed, since the board cannot show that.
    pub last_moves: Vec<LastMove>,
}

impl Notice {
    pub fn parse(json: &[u8]) -> Result<Self, WireError> {
        Self::from_raw(&RawRequest::parse(json)?)
    }

    pub(super) fn from_raw(raw: &RawRequest) -> Result<Self, WireError> {
        let mut frame = Frame::as_listed(raw)?;
        frame.drop_crashed(None);
        let everyone = raw.board.iter().flat_map(RawBoard::snakes).chain(&raw.you);
        let last_moves = everyone.filter_map(|snake| LastMove::of(snake, &frame)).collect();
        Ok(Self { frame, you_id: raw.you.as_ref().map(RawSnake::id), last_moves })
    }

    /// The seat of `you`, if it lives.
    pub fn seat(&self) -> Option<usize> {
        self.frame.snakes.iter().position(|snake| Some(&snake.id) == self.you_id.as_ref())
    }
}

impl Frame {
    /// With every snake that its own fields do not show to be dead.
    fn as_listed(raw: &RawRequest) -> Result<Self, WireError> {
        let posted = raw.board.as_ref().ok_or_else(|| WireError::new("board", "missing"))?;
        let (game, mode, wrapped) = game_and_mode(raw.game.as_ref().unwrap_or(&RawGame::default()));
        let grid = grid(posted, wrapped)?;
        let mut board = Board::empty(grid.clone(), mode);
        board.turn = count(raw.turn.number()).unwrap_or(0);
        board.food = posted.food().iter().filter_map(|point| cell(point, &grid)).collect();
        for cell in posted.hazards().iter().filter_map(|point| cell(point, &grid)) {
            board.hazards.add(cell, 1);
        }
        let mut snakes = Vec::new();
        for raw in posted.snakes() {
            if let Some(mut snake) = living_snake(raw, &grid) {
                let identity = identity(raw, &game);
                snake.set_name(&identity.name);
                board.snakes.push(snake);
                snakes.push(identity);
            }
        }
        Ok(Self { game, board, snakes })
    }

    /// Older engines go on listing a snake that crashed, with its head inside what it hit. Drops
    /// those, but never the seat `you`, and returns the seat that `you` then has.
    fn drop_crashed(&mut self, you: Option<usize>) -> usize {
        let mut kept = Vec::from_iter(0..self.snakes.len());
        let snakes = &self.board.snakes;
        let hit = |seat: usize, other: usize| {
            let (snake, obstacle) = (&snakes[seat], &snakes[other]);
            let outsized = you == Some(other) || obstacle.length() >= snake.length();
            let lost_head_on = seat != other && obstacle.head() == snake.head() && outsized;
            you != Some(seat) && (lost_head_on || obstacle.trunk().contains(snake.head()))
        };
        // The living may be crossing a dead body, so those who hit a living one go first.
        let suspects = kept.iter().map(|&seat| kept.iter().any(|&other| hit(seat, other)));
        let suspects = Vec::from_iter(suspects);
        let is_solid = |seat: usize, other: usize| other == seat || !suspects[other];
        kept.retain(|&seat| {
            !(0..snakes.len()).any(|other| is_solid(seat, other) && hit(seat, other))
        });
        let left = kept.clone();
        kept.retain(|&seat| !left.iter().any(|&other| hit(seat, other)));
        if kept.len() < snakes.len() {
            self.board = self.board.reseated(&kept);
            self.snakes = kept.iter().map(|&seat| self.snakes[seat].clone()).collect();
        }
        kept.partition_point(|&seat| Some(seat) < you)
    }

    /// Finds `you` among the snakes, or adds it.
    fn seat(&mut self, you: &RawSnake) -> Result<usize, WireError> {
        let fault = || WireError::new("you.body", "needs a head on the board");
        let mut snake = snake(you, &self.board.grid).ok_or_else(fault)?;
        let identity = identity(you, &self.game);
        snake.set_name(&identity.name);
        // Ids can repeat or be missing, so the head counts for more.
        let likeness = |seat: usize| {
            let same_id = !identity.id.is_empty() && self.snakes[seat].id == identity.id;
            (self.board.snakes[seat].head() == snake.head(), same_id)
        };
        let alike = (0..self.snakes.len()).filter(|&seat| likeness(seat) != (false, false));
        match alike.max_by_key(|&seat| likeness(seat)) {
            Some(seat) => {
                // The official CLI gives our latency in the list, and always "0" in `you`.
                let latency_ms = identity.latency_ms.or(self.snakes[seat].latency_ms);
                self.board.snakes[seat] = snake;
                self.snakes[seat] = Identity { latency_ms, ..identity };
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

fn game_and_mode(raw: &RawGame) -> (GameInfo, Mode, bool) {
    let rules = raw.ruleset.as_ref();
    let number = |key: fn(&RawSettings) -> &Loose| key(rules?).number();
    let map = raw.map.text().or_else(|| rules?.hazard_map.text());
    let timeout =
        raw.timeout.number().or(raw.snake_timeout.number()).filter(|&timeout| timeout > 0);
    let game = GameInfo {
        id: raw.id.text().unwrap_or_default(),
        ruleset: raw.named_ruleset().unwrap_or_else(|| "standard".into()),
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
        tournament: game.source.eq_ignore_ascii_case(Mode::TOURNAMENT),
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

pub(super) fn cell(point: &RawPoint, grid: &Grid) -> Option<Cell> {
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
    snake(raw, grid).filter(|_| !raw.is_marked_dead())
}

fn identity(raw: &RawSnake, game: &GameInfo) -> Identity {
    let text = |value: &Loose| value.text().unwrap_or_default();
    let look = raw.customizations.as_ref().map(|look| Customization {
        color: text(&look.color),
        head: text(&look.head),
        tail: text(&look.tail),
    });
    let engine_look = || Customization {
        color: text(&raw.color),
        head: text(&raw.head_type),
        tail: text(&raw.tail_type),
    };
    Identity {
        id: raw.id(),
        name: text(&raw.name),
        latency_ms: latency_ms(raw, game),
        look: look.unwrap_or_else(engine_look),
    }
}

/// A reply that timed out has at least the timeout, whichever way the sender says so.
pub(super) fn latency_ms(raw: &RawSnake, game: &GameInfo) -> Option<u64> {
    let measured = count(raw.latency.number()).filter(|&ms| ms > 0).map(u64::from);
    let says_timeout = |field: &Loose| {
        let Loose::Text(text) = field else { return false };
        ["timeout", "Timeout", "timed out"].iter().any(|words| text.contains(words))
    };
    let timed_out = says_timeout(&raw.latency) || says_timeout(&raw.error);
    measured.max(timed_out.then_some(game.timeout_ms))
}

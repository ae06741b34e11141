//! From what was posted to a valid board.

use super::loose::Loose;
use super::shape::{RawBoard, RawGame, RawRequest, RawSettings, RawSnake};
use super::{Customization, Frame, GameInfo, Identity, WireError};
use crate::board::{Board, Cell, FULL_HEALTH, Grid, MAX_SIDE, MAX_SNAKES, Mode, Snake};

impl Frame {
    /// With every snake that its own fields do not show to be dead.
    pub(super) fn as_listed(raw: &RawRequest) -> Result<Self, WireError> {
        let posted = raw.board.as_ref().ok_or_else(|| WireError::new("board", "missing"))?;
        let rules = raw.game.as_ref().and_then(|game| game.ruleset.as_ref());
        if rules.is_some_and(|rules| rules.view_radius.number() > Some(0)) {
            let cause = "fog of war is an unofficial mode, which Kingsnake does not play";
            return Err(WireError::new("game.ruleset.settings.viewRadius", cause));
        }
        let (game, mode, wrapped) = game_and_mode(raw.game.as_ref().unwrap_or(&RawGame::default()));
        let grid = grid(posted, wrapped)?;
        let mut board = Board::empty(grid.clone(), mode);
        board.turn = count(raw.turn.number()).unwrap_or(0);
        board.food = posted.food().iter().filter_map(|point| point.cell(&grid)).collect();
        for cell in posted.hazards().iter().filter_map(|point| point.cell(&grid)) {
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

    /// The seat of `you`, if it is among the snakes. A dead snake's head may lie on another's.
    pub(super) fn seat_of(&self, you: &RawSnake) -> Option<usize> {
        let (id, you) = (you.id(), snake(you, &self.board.grid)?);
        let likeness = |seat: usize| {
            let same_body = self.board.snakes[seat].body().eq(you.body());
            (same_body, !id.is_empty() && self.snakes[seat].id == id)
        };
        let alike = (0..self.snakes.len()).filter(|&seat| likeness(seat) != (false, false));
        alike.max_by_key(|&seat| likeness(seat))
    }

    /// Finds `you` among the snakes, or adds it.
    pub(super) fn seat(&mut self, you: &RawSnake) -> Result<usize, WireError> {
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

/// `None` without a head on the board. Other segments off the board still count as length.
fn snake(raw: &RawSnake, grid: &Grid) -> Option<Snake> {
    let points = raw.body.as_deref()?;
    points.first()?.cell(grid)?;
    let body: Vec<Cell> = points.iter().filter_map(|point| point.cell(grid)).collect();
    let health = raw.health.number().map_or(FULL_HEALTH, |health| health.clamp(0, 100) as i32);
    Some(Snake::new(grid, &body, points.len(), health))
}

pub(super) fn living_snake(raw: &RawSnake, grid: &Grid) -> Option<Snake> {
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
        latency_ms: raw.latency_ms(game.timeout_ms),
        look: look.unwrap_or_else(engine_look),
    }
}

//! A game in the engine's own shape, as the public arena sends it: a description, and frames.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::limits::{AtMost, MAX_LINES};
use super::loose::Loose;
use super::shape::{RawBoard, RawGame, RawRequest, RawSnake};
use super::twins::from_json;
use super::{GameInfo, Listed, Notice, WireError};
use crate::board::Mode;

/// The sides of the official boards.
const USUAL_SIDES: [i64; 4] = [7, 11, 19, 25];

/// What the engine says of a game beside its frames.
#[derive(Default)]
pub(crate) struct EngineGame {
    game: RawGame,
    /// The turn of the last frame, where the engine told it.
    pub last_turn: Option<u32>,
}

#[derive(Deserialize)]
struct Description {
    #[serde(alias = "Game")]
    game: Option<RawGame>,
    #[serde(rename = "LastFrame")]
    last_frame: Option<RawBoard>,
}

#[derive(Deserialize)]
struct Page<'a> {
    #[serde(alias = "Frames", borrow)]
    frames: Option<AtMost<MAX_LINES, &'a RawValue>>,
}

impl EngineGame {
    /// The reply from `/games/ID`.
    pub fn parse(json: &[u8]) -> Result<Self, WireError> {
        let reply: Description = from_json(json).map_err(|error| WireError::new("Game", error))?;
        let last_turn = reply.last_frame.and_then(|frame| frame.turn.number()?.try_into().ok());
        Ok(Self { game: reply.game.ok_or_else(|| WireError::new("Game", "missing"))?, last_turn })
    }

    /// The `Game` object by itself.
    pub(super) fn bare(json: &str) -> Result<Self, WireError> {
        let game = from_json(json.as_bytes()).map_err(|error| WireError::new("Game", error))?;
        Ok(Self { game, last_turn: None })
    }

    /// The frames in a reply from `/games/ID/frames`, for [`Self::frame`].
    pub fn page(json: &[u8]) -> Result<Vec<&str>, WireError> {
        let page: Page =
            serde_json::from_slice(json).map_err(|error| WireError::new("Frames", error))?;
        Ok(page.frames.into_iter().flat_map(|frames| frames.0).map(RawValue::get).collect())
    }

    pub fn id(&self) -> Option<String> {
        self.game.id.text()
    }

    pub fn created(&self) -> Option<Timestamp> {
        Timestamp::from_microsecond(self.game.created.number().filter(|&it| it > 0)?).ok()
    }

    /// Older arenas do not say which rules a game had.
    pub fn names_its_rules(&self) -> bool {
        self.game.named_ruleset().is_some()
    }

    pub fn set_ruleset(&mut self, ruleset: &str) {
        self.game.ruleset_name = Loose::Text(ruleset.into());
    }

    pub fn set_map(&mut self, map: &str) {
        self.game.map = Loose::Text(map.into());
    }

    /// The food, damage and shrinking of `mode`, for a game that names no rules.
    pub fn set_settings(&mut self, mode: &Mode) {
        let settings = self.game.ruleset.get_or_insert_default();
        settings.food_spawn_chance = Loose::Number(mode.food_chance.into());
        settings.minimum_food = Loose::Number(mode.minimum_food.into());
        settings.hazard_damage_per_turn = Loose::Number(mode.hazard_damage.into());
        settings.shrink_every_n_turns = Loose::Number(mode.shrink_every.into());
    }

    /// Unless the engine names one.
    pub fn suggest_source(&mut self, source: &str) {
        self.game.source = Loose::Text(self.game.source.text().as_deref().unwrap_or(source).into());
    }

    pub fn is_running(&self) -> bool {
        matches!(
            self.game.status.text().as_deref(),
            Some("running" | "stopped" | "waiting" | "pending")
        )
    }

    /// The engine broke off, so the game has no result.
    pub fn is_aborted(&self) -> bool {
        matches!(self.game.status.text().as_deref(), Some("error" | "failed"))
    }

    /// Works out from `frames` what the description lacks, and says in words what it assumed.
    pub fn assume_the_rest<'a>(&mut self, frames: impl Iterator<Item = &'a str>) -> Vec<String> {
        let lacks_size = self.game.width.number().is_none();
        if !lacks_size && self.names_its_rules() {
            return Vec::new();
        }
        let mut clues = Clues::default();
        frames.filter_map(|json| raw_frame(json).ok()).for_each(|frame| clues.gather(&frame));
        let mut assumed = Vec::new();
        if lacks_size && !clues.frames_have_a_size {
            let fits = |&side: &i64| side > clues.furthest;
            let side = USUAL_SIDES.into_iter().find(fits).unwrap_or(clues.furthest + 1);
            (self.game.width, self.game.height) = (Loose::Number(side), Loose::Number(side));
            assumed.push(format!("it does not give the board's size; assumed {side}x{side}"));
        }
        if !self.names_its_rules() {
            let ruleset = clues.ruleset();
            self.set_ruleset(ruleset);
            assumed.push(format!("it does not name the rules; assumed {ruleset}"));
        }
        assumed
    }

    /// Reads a frame as a request, so that one reader validates both.
    pub fn frame(&self, json: &str) -> Result<Notice, WireError> {
        let mut board = raw_frame(json)?;
        if board.width.number().is_none() {
            (board.width, board.height) = (self.game.width.clone(), self.game.height.clone());
        }
        let source = self.game.source.text().unwrap_or(GameInfo::ARENA.into());
        let raw = RawRequest {
            game: Some(RawGame { source: Loose::Text(source.into()), ..self.game.clone() }),
            turn: board.turn.clone(),
            board: Some(board),
            ..RawRequest::default()
        };
        Ok(Listed::from_raw(&raw)?.living(None).0)
    }
}

fn raw_frame(json: &str) -> Result<RawBoard, WireError> {
    let frame: RawBoard =
        from_json(json.as_bytes()).map_err(|error| WireError::new("frame", error))?;
    if frame.turn.number().is_none() || frame.snakes.is_none() {
        return Err(WireError::new("frame", "needs Turn and Snakes"));
    }
    Ok(frame)
}

/// What frames give away of their game.
#[derive(Default)]
struct Clues {
    frames_have_a_size: bool,
    /// The largest coordinate on the board.
    furthest: i64,
    body_crosses_an_edge: bool,
    /// Past the first turns, a snake had full health and had grown on every turn.
    always_grew: bool,
    went_hungry: bool,
}

impl Clues {
    fn gather(&mut self, frame: &RawBoard) {
        self.frames_have_a_size |= frame.width.number().is_some();
        let living = || frame.snakes().iter().filter(|snake| !snake.is_marked_dead());
        let points = living().flat_map(RawSnake::body).chain(frame.food());
        // The official CLI lists a snail's coming trail above the board.
        let hazards = frame.hazards().iter().map(|point| point.x);
        let coordinates = points.flat_map(|point| [point.x, point.y]).chain(hazards);
        self.furthest = coordinates.map(i64::from).fold(self.furthest, i64::max);
        let turn = frame.turn.number().unwrap_or(0);
        for snake in living() {
            let mut links = snake.body().windows(2);
            self.body_crosses_an_edge |=
                links.any(|it| it[0].x.abs_diff(it[1].x).max(it[0].y.abs_diff(it[1].y)) > 1);
            self.went_hungry |= snake.health.number().is_some_and(|health| health < 100);
            self.always_grew |= turn > 2 && snake.body().len() as i64 > turn;
        }
    }

    fn ruleset(&self) -> &'static str {
        match (self.body_crosses_an_edge, self.always_grew && !self.went_hungry) {
            (true, true) => "wrapped_constrictor",
            (true, false) => "wrapped",
            (false, true) => "constrictor",
            (false, false) => "standard",
        }
    }
}

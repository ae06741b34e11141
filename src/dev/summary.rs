//! What a list says of a game.

use jiff::Timestamp;
use serde::Serialize;

use crate::board::Cause;
use crate::record::Game;
use crate::record::fate::Outcome;
use crate::review::{Glance, Watcher};

pub(super) const MAX_LISTED: usize = 500;

/// From the seat that a review would take. `docs/board.md` describes the JSON.
#[derive(Clone, Serialize)]
pub(super) struct Summary {
    /// Its id, where its file has other games too.
    game: Option<String>,
    pub outcome: Outcome,
    you: String,
    rivals: Vec<String>,
    ladder: String,
    date: Option<Timestamp>,
    version: Option<String>,
    place: Option<usize>,
    cause: Option<Cause>,
    inferred: bool,
    #[serde(flatten)]
    loss: Glance,
    turns: u32,
    warnings: Vec<String>,
    #[serde(skip)]
    pub is_probe: bool,
}

impl Summary {
    /// `None` for a game with no snake.
    pub fn of(game: &Game, needs_id: bool, watcher: &dyn Watcher) -> Option<Self> {
        let player = game.player(None).ok()?;
        let synopsis = game.synopsis(player);
        Some(Self {
            game: needs_id.then(|| game.info.id.clone()),
            outcome: synopsis.outcome,
            you: synopsis.you.name,
            rivals: synopsis.rivals.into_iter().map(|rival| rival.who.name).collect(),
            ladder: kind_of_game(game),
            date: synopsis.origin.date,
            version: synopsis.origin.version,
            place: synopsis.place,
            cause: synopsis.elimination.and_then(|death| death.cause),
            inferred: synopsis.elimination.is_some_and(|death| death.inferred),
            loss: Glance::of(game, player, watcher),
            turns: game.turns.last()?.number,
            warnings: game.warnings.clone(),
            is_probe: game.is_probe(player),
        })
    }
}

/// The game's ladder or, where it is on none, its rules and size.
pub(super) fn kind_of_game(game: &Game) -> String {
    let (ruleset, map) = (&*game.info.ruleset, &*game.info.map);
    let size = format!("{}×{}", game.grid.width(), game.grid.height());
    match game.ladder() {
        Some(ladder) => ladder.name().into(),
        None if ["standard", "empty", "", ruleset].contains(&map) => format!("{ruleset} {size}"),
        None if ruleset == "standard" => format!("{map} {size}"),
        None => format!("{ruleset} {map} {size}"),
    }
}

//! What a list says of a game.

use jiff::Timestamp;
use serde::Serialize;

use crate::board::Cause;
use crate::record::Game;
use crate::record::fate::Outcome;
use crate::review::{Glance, Watcher};

/// From one snake's seat. `docs/reference/json.md` describes the JSON.
#[derive(Clone, Serialize)]
pub(super) struct Summary {
    /// Its id, where its file has other games too.
    game: Option<String>,
    pub outcome: Outcome,
    you: String,
    letter: char,
    seat_is_guess: bool,
    rivals: Vec<String>,
    /// The rivals that finished ahead of it.
    ahead: Vec<String>,
    ladder: String,
    date: Option<Timestamp>,
    version: Option<String>,
    place: Option<usize>,
    outlasted: Option<f64>,
    cause: Option<Cause>,
    /// The rival that it ran into.
    by: Option<String>,
    inferred: bool,
    #[serde(flatten)]
    loss: Glance,
    /// Up to its own death.
    turns: u32,
    warnings: Vec<String>,
    #[serde(skip)]
    pub is_probe: bool,
}

impl Summary {
    /// For the snake called `you`, or the one that a review would take. `None` if there is none.
    pub fn of(
        game: &Game,
        you: Option<&str>,
        needs_id: bool,
        watcher: &dyn Watcher,
    ) -> Option<Self> {
        let (player, synopsis, _) = game.side(you).ok()?;
        let (death, ahead) = (synopsis.elimination, synopsis.rivals.iter().filter(|it| it.ahead));
        Some(Self {
            game: needs_id.then(|| game.info.id.clone()),
            letter: synopsis.you.letter,
            seat_is_guess: you.is_none() && game.seat_is_guess(),
            ahead: ahead.map(|rival| rival.who.name.clone()).collect(),
            outlasted: synopsis.outlasted,
            by: death.and_then(|it| it.by).filter(|&by| by != player).map(|by| game.who(by).name),
            outcome: synopsis.outcome,
            you: synopsis.you.name,
            rivals: synopsis.rivals.into_iter().map(|rival| rival.who.name).collect(),
            ladder: kind_of_game(game),
            date: synopsis.origin.date,
            version: synopsis.origin.version,
            place: synopsis.place,
            cause: death.and_then(|death| death.cause),
            inferred: death.is_some_and(|death| death.inferred),
            loss: Glance::of(game, player, watcher),
            turns: death.map_or(game.turns.last()?.number, |it| it.turn),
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

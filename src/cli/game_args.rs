//! The flags that say which game is played: the official CLI's, a ladder, or a saved position.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::value_parser;

use super::inputs::read_game;
use super::output::warn;
use crate::board::Mode;
use crate::rules::{Ladder, MAX_TURNS, Setup};

/// A ladder and a saved position each settle all of these.
pub const RULE_FLAGS: [&str; 8] = [
    "width",
    "height",
    "gametype",
    "map",
    "food_chance",
    "minimum_food",
    "hazard_damage",
    "shrink_every",
];
const ALL_LADDERS: &str = "all";

#[derive(clap::Args)]
pub struct GameArgs {
    /// Play as this ladder of the public arena does, with its settings and number of snakes
    #[arg(long, ignore_case = true, conflicts_with_all = RULE_FLAGS, value_parser = ladder_names())]
    ladder: Option<String>,
    /// The board's width
    #[arg(short = 'W', long, default_value_t = 11)]
    pub width: usize,
    /// The board's height
    #[arg(short = 'H', long, default_value_t = 11)]
    pub height: usize,
    /// standard, solo, royale, constrictor, wrapped or wrapped_constrictor
    #[arg(short, long, default_value = "standard")]
    pub gametype: String,
    /// standard, empty, royale or snail_mode
    #[arg(short, long, default_value = "standard")]
    pub map: String,
    /// The chance of new food each turn, in percent
    #[arg(long = "foodSpawnChance", value_name = "N", default_value_t = 15)]
    pub food_chance: u32,
    /// Food is topped up to this number
    #[arg(long = "minimumFood", value_name = "N", default_value_t = 1)]
    pub minimum_food: u32,
    /// Health lost in a hazard
    #[arg(long = "hazardDamagePerTurn", value_name = "N", default_value_t = 14, allow_negative_numbers = true, value_parser = value_parser!(i32).range(-100..=100))]
    pub hazard_damage: i32,
    /// Turns between two shrinks of a royale
    #[arg(long = "shrinkEveryNTurns", value_name = "N", default_value_t = 25, value_parser = value_parser!(u32).range(1..))]
    pub shrink_every: u32,
    /// Only first place counts: the snakes are told so, and `match` replays draws and judges by first places
    #[arg(long)]
    pub tournament: bool,
}

fn ladder_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Ladder::ALL.iter().map(|it| it.name()).chain([ALL_LADDERS]))
}

/// A kind of game that the flags ask for.
pub struct Kind {
    pub setup: Setup,
    pub ladder: Option<Ladder>,
}

impl GameArgs {
    /// One, but for `--ladder all`.
    pub fn kinds(&self) -> Result<Vec<Kind>> {
        let mut kinds = self.kinds_by_rules()?;
        kinds.iter_mut().for_each(|kind| kind.setup.mode.tournament = self.tournament);
        Ok(kinds)
    }

    fn kinds_by_rules(&self) -> Result<Vec<Kind>> {
        if let Some(name) = &self.ladder {
            let ladders = Ladder::named(name).map_or(Ladder::ALL.into(), |ladder| vec![ladder]);
            let kind = |ladder: Ladder| Kind { setup: ladder.setup(), ladder: Some(ladder) };
            return Ok(ladders.into_iter().map(kind).collect());
        }
        let mut setup = Setup::new(self.width, self.height, &self.gametype, &self.map)?;
        let mode = &mut setup.mode;
        (mode.food_chance, mode.minimum_food) = (self.food_chance, self.minimum_food);
        (mode.hazard_damage, mode.shrink_every) = (self.hazard_damage, self.shrink_every);
        Ok(vec![Kind { setup, ladder: None }])
    }
}

#[derive(clap::Args)]
pub struct FromArgs {
    /// Start from a text board, a /move request or a game, under its own rules
    #[arg(long, value_name = "FILE", conflicts_with_all = RULE_FLAGS, conflicts_with = "ladder")]
    from: Option<PathBuf>,
    /// Which of its games, by id, where it holds several
    #[arg(long, value_name = "ID", requires = "from")]
    game: Option<String>,
    /// The turn of that game [default: its first]
    #[arg(long, value_name = "N", requires = "from")]
    turn: Option<u32>,
    /// The snake in that file that the first player takes over, by name, id or letter [default: the file's own]
    #[arg(long, value_name = "NAME", requires = "from")]
    you: Option<String>,
}

/// A saved position to play on from.
pub struct Position {
    pub setup: Setup,
    /// For each snake on the board, which seat of the command line plays it.
    pub table: Vec<usize>,
    /// For each seat of the command line, the name of the snake that it plays.
    pub plays: Vec<String>,
}

impl FromArgs {
    pub fn position(&self, flags: &GameArgs) -> Result<Option<Position>> {
        let Some(path) = &self.from else { return Ok(None) };
        let game = read_game(path, self.game.as_deref(), self.you.as_deref())?;
        let (first, last) = (game.turns[0].number, game.turns[game.turns.len() - 1].number);
        let asked = self.turn.unwrap_or(first);
        let index = game.turns.iter().position(|turn| turn.number == asked);
        let index = index.with_context(|| {
            format!("{path:?} has no turn {asked}; it runs from {first} to {last}")
        })?;
        let mut frame = game.frame(index);
        frame.board.mode.tournament |= flags.tournament;
        let fewest = if game.mode.solo || game.roster.len() == 1 { 1 } else { 2 };
        let is_open = frame.snakes.len() >= fewest && asked < MAX_TURNS;
        ensure!(is_open, "{path:?}: the game is over at turn {asked}; choose an earlier --turn");
        let you = game.turns[index].seat(game.player(self.you.as_deref())?);
        ensure!(you.is_some() || self.you.is_none(), "that snake is dead by turn {asked}");
        let (you, map) = (you.unwrap_or(0), &frame.game.map);
        if !map.is_empty() && !Mode::MAPS.contains(&map.as_str()) {
            warn(format_args!("cannot generate the map {map:?}, so its hazards stay as they are"));
        }
        let mut table = Vec::from_iter(1..frame.snakes.len());
        table.insert(you, 0);
        let mut plays = Vec::from_iter(frame.snakes.into_iter().map(|snake| snake.name));
        plays[..=you].rotate_right(1);
        let setup = Setup::from_position(frame.board, &frame.game.ruleset, map);
        Ok(Some(Position { setup, table, plays }))
    }
}

//! Arguments that several commands share: games on file, weights, snakes, the game and the thinking limit.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::value_parser;

use super::output::warn;
use crate::arena::{Entrant, Limit};
use crate::brain::{Brain, PRESETS, Weights};
use crate::client;
use crate::record::{Game, read_bounded};
use crate::rules::Setup;

const MAX_WEIGHTS_BYTES: u64 = 8 << 20;

/// The weights in a file, or the defaults.
pub fn read_weights(path: Option<&Path>) -> Result<Weights> {
    let Some(path) = path else { return Ok(Weights::default()) };
    let read = || {
        let mut text = String::new();
        std::fs::File::open(path)?.take(MAX_WEIGHTS_BYTES).read_to_string(&mut text)?;
        ensure!((text.len() as u64) < MAX_WEIGHTS_BYTES, "larger than 8 MB");
        Ok(Weights::from_toml(&text)?)
    };
    read().with_context(|| format!("weights file {path:?}"))
}

/// The game in a file, or on standard input for `-`. Its warnings go to standard error.
pub fn read_game(path: &Path) -> Result<Game> {
    let game = if path.as_os_str() == "-" {
        read_bounded(std::io::stdin()).and_then(|bytes| Game::parse(&bytes))
    } else {
        Game::open(path)
    };
    let game = game.with_context(|| format!("{path:?}"))?;
    game.warnings().iter().for_each(|warning| warn(format_args!("{path:?}: {warning}")));
    Ok(game)
}

pub fn preset(name: &str, weights: &Weights) -> Result<Brain> {
    let trimmed = name.trim_matches('/');
    Brain::preset(if trimmed.is_empty() { crate::brain::STRONGEST } else { trimmed }, weights)
        .ok_or_else(|| {
            let known: Vec<_> = PRESETS.iter().map(|(name, _)| *name).collect();
            anyhow!("no preset {name:?}; the presets are {}", known.join(", "))
        })
}

/// A seat given as `PRESET`, `PRESET:weights.toml` or a URL.
pub fn entrant(seat: &str, name: &str, limit: Limit) -> Result<Entrant> {
    if seat.starts_with("http://") || seat.starts_with("https://") {
        return Ok(client::remote_entrant(name, seat));
    }
    let (name_of_preset, file) =
        seat.split_once(':').map_or((seat, None), |(it, file)| (it, Some(Path::new(file))));
    Ok(Entrant::built_in(name, preset(name_of_preset, &read_weights(file)?)?, limit))
}

/// Makes parallel work use `jobs` threads, or one for each core.
pub fn use_threads(jobs: Option<u16>) -> Result<()> {
    // Rayon reads 0 as its default.
    Ok(rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).build_global()?)
}

/// Whose seat to take in a game on file, and the brain to ask there.
#[derive(clap::Args)]
pub struct SeatArgs {
    /// Whose seat to take, by name, id or letter [default: the file's own, a Kingsnake, or the first]
    #[arg(long, value_name = "NAME")]
    pub you: Option<String>,
    /// The preset to ask
    #[arg(long, value_name = "PRESET", default_value = crate::brain::STRONGEST)]
    pub snake: String,
    /// A TOML file that overrides weights
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl SeatArgs {
    pub fn brain(&self) -> Result<Brain> {
        preset(&self.snake, &read_weights(self.weights.as_deref())?)
    }
}

/// The official CLI's flags for the kind of game.
#[derive(clap::Args)]
pub struct GameArgs {
    /// The board's width
    #[arg(short = 'W', long, default_value_t = 11)]
    width: usize,
    /// The board's height
    #[arg(short = 'H', long, default_value_t = 11)]
    height: usize,
    /// standard, solo, royale, constrictor, wrapped or wrapped_constrictor
    #[arg(short, long, default_value = "standard")]
    gametype: String,
    /// standard, empty, royale or snail_mode
    #[arg(short, long, default_value = "standard")]
    map: String,
    /// The chance of new food each turn, in percent
    #[arg(long = "foodSpawnChance", value_name = "N", default_value_t = 15)]
    food_chance: u32,
    /// Food is topped up to this number
    #[arg(long = "minimumFood", value_name = "N", default_value_t = 1)]
    minimum_food: u32,
    /// Health lost in a hazard
    #[arg(long = "hazardDamagePerTurn", value_name = "N", default_value_t = 14, allow_negative_numbers = true, value_parser = value_parser!(i32).range(-100..=100))]
    hazard_damage: i32,
    /// Turns between two shrinks of a royale
    #[arg(long = "shrinkEveryNTurns", value_name = "N", default_value_t = 25, value_parser = value_parser!(u32).range(1..))]
    shrink_every: u32,
}

impl GameArgs {
    pub fn setup(&self) -> Result<Setup> {
        let mut setup = Setup::new(self.width, self.height, &self.gametype, &self.map)?;
        let mode = &mut setup.mode;
        (mode.food_chance, mode.minimum_food) = (self.food_chance, self.minimum_food);
        (mode.hazard_damage, mode.shrink_every) = (self.hazard_damage, self.shrink_every);
        Ok(setup)
    }
}

#[derive(clap::Args)]
pub struct LimitArgs {
    /// Built-in snakes search this many nodes a move, which makes games exactly repeatable
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    nodes: u64,
    /// Built-in snakes think this long a move instead
    #[arg(long, value_name = "MS", conflicts_with = "nodes")]
    think_ms: Option<u32>,
}

impl LimitArgs {
    pub fn limit(&self) -> Limit {
        self.think_ms
            .map_or(Limit::Nodes(self.nodes), |ms| Limit::Time(Duration::from_millis(ms.into())))
    }
}

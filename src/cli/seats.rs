//! The snakes of `play` and `match`, and how long they may think.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::inputs::use_threads;
use super::output::warn;
use super::presets::{load_brain, preset_and_file};
use crate::brain::Presets;
use crate::brain::{LEVELS, Limit};
use crate::client;
use crate::matches::{Entrant, MatchError};
use crate::url::Url;
use crate::wire::GameInfo;

#[derive(clap::Args)]
pub struct LimitArgs {
    /// Built-in snakes with no budget of their own search this many nodes a move, which makes
    /// games exactly repeatable [default: 20000]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// They think this long a move instead
    #[arg(long, value_name = "MS", conflicts_with = "nodes")]
    think_ms: Option<u32>,
    /// The memory for the trees of each built-in seat [default: 64]
    #[arg(long, value_name = "MB", value_parser = super::hash::bytes)]
    pub hash: Option<usize>,
    /// Milliseconds for a reply [default: 500]
    #[arg(short, long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    pub timeout: Option<u32>,
}

impl LimitArgs {
    pub const DEFAULT_NODES: u64 = 20_000;

    pub fn limit(&self) -> Limit {
        self.think_ms.map_or(Limit::Nodes(self.nodes.unwrap_or(Self::DEFAULT_NODES)), milliseconds)
    }

    pub fn timeout_ms(&self) -> u64 {
        self.timeout.map_or(GameInfo::DEFAULT_TIMEOUT_MS, u64::from)
    }

    /// A snake for each of `seats`, where nobody else has a use for these flags.
    pub fn entrants(&self, presets: &Presets, seats: &[String]) -> Result<Vec<Entrant>> {
        let entrants = entrants(presets, seats, self)?;
        self.warn_if_unused(seats, entrants.iter().any(|it| !it.is_external()));
        Ok(entrants)
    }

    pub fn warn_if_unused(&self, seats: &[String], has_built_in: bool) {
        let takes_flags = |seat: &String| {
            let snake = split_name(seat).1;
            let is_lesser_level = |snake| {
                LEVELS[..LEVELS.len() - 1].contains(&preset_and_file(snake).0.unwrap_or(""))
            };
            !Url::is_meant(snake)
                && matches!(split_budget(snake), Ok((snake, None)) if !is_lesser_level(snake))
        };
        if !seats.iter().any(takes_flags) && (self.nodes.is_some() || self.think_ms.is_some()) {
            warn("--nodes and --think-ms change nothing here: each seat has a budget or a URL");
        }
        if self.hash.is_some() && !has_built_in {
            warn("--hash changes nothing here: each seat is at a URL");
        }
    }
}

/// A snake for each of `seats`. A built-in one with no budget of its own gets the `usual`.
pub fn entrants(presets: &Presets, seats: &[String], usual: &LimitArgs) -> Result<Vec<Entrant>> {
    Ok(each_seat(presets, seats, usual)?.iter().map(Seat::entrant).collect::<Result<_, _>>()?)
}

/// A seat as it was read, before anyone is called.
pub enum Seat {
    BuiltIn(Entrant),
    Remote { name: String, url: Url },
}

impl Seat {
    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(Entrant { name, .. }) | Self::Remote { name, .. } => name,
        }
    }

    pub fn is_remote(&self) -> bool {
        matches!(self, Self::Remote { .. })
    }

    /// Greets a snake at a URL.
    pub fn entrant(&self) -> Result<Entrant, MatchError> {
        match self {
            Self::BuiltIn(entrant) => Ok(entrant.clone()),
            Self::Remote { name, url } => client::remote_entrant(name, url),
        }
    }
}

pub fn each_seat(presets: &Presets, seats: &[String], usual: &LimitArgs) -> Result<Vec<Seat>> {
    let entrant = move |((seat, name), number): ((&String, String), usize)| {
        let place = || format!("seat {number}");
        let (snake, budget) = split_budget(split_name(seat).1).with_context(place)?;
        if Url::is_meant(snake) {
            ensure!(budget.is_none(), "seat {number}: a snake at a URL sets its own budget");
            return Ok(Seat::Remote { name, url: Url::parse(snake).with_context(place)? });
        }
        let (preset, file) = preset_and_file(snake);
        let brain = load_brain(presets, preset, file)?;
        let limit = budget.or(brain.own_nodes().map(Limit::Nodes)).unwrap_or(usual.limit());
        if matches!(limit, Limit::Time(time) if time.as_millis() >= usual.timeout_ms().into()) {
            warn(format_args!("{name:?} thinks as long as --timeout or longer, and will be late"));
        }
        let mut entrant =
            Entrant::built_in(preset.unwrap_or(presets.first), brain, limit, usual.hash);
        entrant.name = name;
        Ok(Seat::BuiltIn(entrant))
    };
    seats.iter().zip(names_of(seats)).zip(1..).map(entrant).collect()
}

/// A seat's name is the one that it is given, or else its text less the secrets of a URL.
pub fn names_of(seats: &[String]) -> Vec<String> {
    let (given, snakes): (Vec<_>, Vec<_>) = seats.iter().map(|seat| split_name(seat)).unzip();
    given
        .into_iter()
        .zip(Url::names(&snakes))
        .map(|(given, own)| given.map_or(own, String::from))
        .collect()
}

/// Takes `NAME=` off a seat. Any other `=` belongs to a budget, a URL or a file's name.
pub fn split_name(seat: &str) -> (Option<&str>, &str) {
    match seat.split_once('=') {
        Some((name, snake)) if !name.trim().is_empty() && !name.contains([':', '/', '@', '?']) => {
            (Some(name.trim()), snake.trim())
        }
        _ => (None, seat),
    }
}

/// Plays `jobs` games at once. By default that is one for each core, or just one with a snake at a
/// URL, which may have a single thread and would be late through no fault of its own.
pub fn use_threads_for(snakes: &[Entrant], jobs: Option<u16>) -> Result<()> {
    use_threads(jobs.or(snakes.iter().any(Entrant::is_external).then_some(1)))
}

fn milliseconds(ms: u32) -> Limit {
    Limit::Time(Duration::from_millis(ms.into()))
}

/// Takes `@nodes=N` or `@ms=N` off a seat. Any other `@` may belong to a URL or a file's name.
fn split_budget(seat: &str) -> Result<(&str, Option<Limit>)> {
    let Some((snake, budget)) = seat.rsplit_once('@') else { return Ok((seat, None)) };
    let is_file = seat.split_once(':').is_some_and(|(_, file)| Path::new(file).exists());
    let limit = match budget.split_once('=') {
        Some(("nodes", nodes)) => nodes.parse().ok().map(Limit::Nodes),
        Some(("ms", ms)) => ms.parse().ok().map(milliseconds),
        _ if is_file || Url::is_meant(seat) => return Ok((seat, None)),
        _ => None,
    };
    Ok((snake, Some(limit.context("a budget is @nodes=N or @ms=N, with a whole number")?)))
}

/// Fills `count` seats: the first snake takes one, and the others the rest in turn.
pub fn fill<Snake: Clone>(snakes: &[Snake], count: usize) -> Result<Vec<Snake>> {
    ensure!(snakes.len() <= count, "{} seats were given for a game of {count}", snakes.len());
    let others = if snakes.len() > 1 { &snakes[1..] } else { snakes };
    Ok(snakes.iter().take(1).chain(others.iter().cycle()).take(count).cloned().collect())
}

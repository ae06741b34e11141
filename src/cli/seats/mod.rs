//! The snakes that play games, and how long they may think.

mod snake;

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

pub use snake::{Snake, Source, split_name};

use super::inputs::use_threads;
use super::output::warn;
use crate::brain::{Limit, Presets};
use crate::client::Client;
use crate::matches::Entrant;
use crate::url::Url;
use crate::wire::GameInfo;
use snake::milliseconds;

/// A snake, and where the user named it.
pub struct Seat {
    pub snake: Snake,
    pub place: String,
}

impl Seat {
    /// Those of the command line.
    pub fn each_of<Text: AsRef<str>>(typed: &[Text]) -> Result<Vec<Self>> {
        let seat = |(typed, number): (&Text, usize)| {
            let place = format!("seat {number}");
            Ok(Self { snake: Snake::parse(typed.as_ref()).context(place.clone())?, place })
        };
        typed.iter().zip(1..).map(seat).collect()
    }

    /// Results are kept by name.
    pub fn check_names(seats: &[Self]) -> Result<()> {
        let mut seen = BTreeSet::new();
        for Self { snake, place } in seats {
            let Some(name) = &snake.name else { continue };
            ensure!(seen.insert(name), "{place}: two snakes are named {name:?}");
        }
        Ok(())
    }

    /// Each snake's label. URLs that differ and would print alike get their numbers.
    pub fn names(seats: &[Self]) -> Vec<String> {
        let urls = Vec::from_iter(seats.iter().map(|seat| seat.snake.url().cloned()));
        let name = |(Self { snake, .. }, of_url): (&Self, Option<String>)| {
            of_url.filter(|_| snake.name.is_none()).unwrap_or(snake.label().into())
        };
        seats.iter().zip(Url::names(&urls)).map(name).collect()
    }
}

#[derive(clap::Args)]
pub struct LimitArgs {
    /// The nodes that a built-in snake searches for each move, unless it has an @ of its own. The games
    /// then repeat exactly [default: 20000]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Let those snakes think this long for each move instead
    #[arg(long, value_name = "MS", conflicts_with = "nodes")]
    think_ms: Option<u32>,
    /// The memory that each built-in snake has for searching [default: 64]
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

    /// A snake for each of `seats`. Those at URLs have not been greeted yet.
    pub fn entrants(&self, presets: &Presets, seats: &[Seat]) -> Result<Vec<Entrant>> {
        let (entrants, takes_flags) = self.load(presets, seats)?;
        if !takes_flags && (self.nodes.is_some() || self.think_ms.is_some()) {
            warn(
                "--nodes and --think-ms change nothing here: each snake is at a URL, or has a limit after its @",
            );
        }
        if self.hash.is_some() && entrants.iter().all(|entrant| entrant.remote().is_some()) {
            warn("--hash changes nothing here: each snake is at a URL");
        }
        Ok(entrants)
    }

    /// The same with no warning of unused flags, and whether any has no budget of its own.
    pub fn load(&self, presets: &Presets, seats: &[Seat]) -> Result<(Vec<Entrant>, bool)> {
        let (mut entrants, mut takes_flags) = (Vec::new(), false);
        for (Seat { snake, place }, name) in seats.iter().zip(Seat::names(seats)) {
            let (preset, budget) = match &snake.source {
                Source::BuiltIn { preset, budget, .. } => (preset.as_deref(), *budget),
                Source::Url(url) => {
                    entrants.push(Entrant::elsewhere(&name, Client::new(url.clone())));
                    continue;
                }
            };
            let brain = snake.brain(presets, None).context(place.clone())?;
            let budget = budget.or(brain.own_nodes().map(Limit::Nodes));
            takes_flags |= budget.is_none()
                && (brain.looks_ahead() || !preset.is_some_and(|it| it.starts_with("level")));
            let limit = budget.unwrap_or(self.limit());
            if matches!(limit, Limit::Time(time) if time.as_millis() >= self.timeout_ms().into()) {
                warn(format_args!(
                    "{name:?} thinks as long as --timeout or longer, and will be late"
                ));
            }
            let mut entrant =
                Entrant::built_in(preset.unwrap_or(presets.first), brain, limit, self.hash);
            entrant.name = name;
            entrants.push(entrant);
        }
        Ok((entrants, takes_flags))
    }
}

/// Fails unless all of them are up.
pub fn greeted(entrants: Vec<Entrant>) -> Result<Vec<Entrant>> {
    entrants.iter().try_for_each(Entrant::greet)?;
    Ok(entrants)
}

/// Plays `jobs` games at once. By default that is one for each core, or just one with a snake at a
/// URL, which may have a single thread and would be late through no fault of its own.
pub fn use_threads_for(snakes: &[Entrant], jobs: Option<u16>) -> Result<()> {
    use_threads(jobs.or(snakes.iter().any(|it| it.remote().is_some()).then_some(1)))
}

/// Fills `count` seats: the first snake takes one, and the others the rest in turn.
pub fn fill(snakes: &[Entrant], count: usize) -> Result<Vec<Entrant>> {
    ensure!(snakes.len() <= count, "{} snakes were given for a game of {count}", snakes.len());
    let others = if snakes.len() > 1 { &snakes[1..] } else { snakes };
    Ok(snakes.iter().take(1).chain(others.iter().cycle()).take(count).cloned().collect())
}

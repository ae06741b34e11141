//! The snakes of `play` and `match`, and how much the built-in ones think.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::inputs::use_threads;
use super::output::warn;
use super::presets::Presets;
use crate::arena::{Entrant, Limit};
use crate::client;
use crate::url::Url;

const DEFAULT_NODES: u64 = 20_000;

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
}

impl LimitArgs {
    pub fn limit(&self) -> Limit {
        self.think_ms.map_or(Limit::Nodes(self.nodes.unwrap_or(DEFAULT_NODES)), milliseconds)
    }

    /// A snake for each of `seats`, where nobody else has a use for these flags.
    pub fn entrants(
        &self,
        presets: &Presets,
        seats: &[String],
        timeout_ms: u32,
    ) -> Result<Vec<Entrant>> {
        let entrants = entrants(presets, seats, self, timeout_ms)?;
        let takes_flags =
            |seat: &String| !Url::is_meant(seat) && matches!(split_budget(seat), Ok((_, None)));
        if !seats.iter().any(takes_flags) && (self.nodes.is_some() || self.think_ms.is_some()) {
            warn("--nodes and --think-ms change nothing here: each seat has a budget or a URL");
        }
        if self.hash.is_some() && entrants.iter().all(Entrant::is_external) {
            warn("--hash changes nothing here: each seat is at a URL");
        }
        Ok(entrants)
    }
}

/// A snake for each of `seats`. A built-in one with no budget of its own gets the `usual`.
pub fn entrants(
    presets: &Presets,
    seats: &[String],
    usual: &LimitArgs,
    timeout_ms: u32,
) -> Result<Vec<Entrant>> {
    let entrant = |((seat, name), number): ((&String, String), usize)| {
        let place = || format!("seat {number}");
        let (snake, budget) = split_budget(seat).with_context(place)?;
        if Url::is_meant(snake) {
            ensure!(budget.is_none(), "seat {number}: a snake at a URL sets its own budget");
            return Ok(client::remote_entrant(&name, &Url::parse(snake).with_context(place)?)?);
        }
        let (preset, file) = snake.split_once(':').map_or((snake, None), |(a, b)| (a, Some(b)));
        let brain = presets.brain(Some(preset), file.map(Path::new))?;
        let limit = budget.unwrap_or(usual.limit());
        if matches!(limit, Limit::Time(time) if time.as_millis() >= timeout_ms.into()) {
            warn(format_args!("{name:?} thinks as long as --timeout or longer, and will be late"));
        }
        let mut entrant = Entrant::built_in_within(preset, brain, limit, usual.hash);
        entrant.name = name;
        Ok(entrant)
    };
    seats.iter().zip(names_of(seats)).zip(1..).map(entrant).collect()
}

/// A seat's name is its text, less the secrets of a URL.
pub fn names_of(seats: &[String]) -> Vec<String> {
    Url::names(&Vec::from_iter(seats.iter().map(String::as_str)))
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

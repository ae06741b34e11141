//! The snakes of `play` and `match`, and how much the built-in ones think.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::output::warn;
use super::presets::Presets;
use crate::arena::{Entrant, Limit};
use crate::client;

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
}

impl LimitArgs {
    pub fn limit(&self) -> Limit {
        self.think_ms.map_or(Limit::Nodes(self.nodes.unwrap_or(DEFAULT_NODES)), milliseconds)
    }

    /// A snake for each of `seats`, under its text as its name.
    pub fn entrants(
        &self,
        presets: &Presets,
        seats: &[String],
        timeout_ms: u32,
    ) -> Result<Vec<Entrant>> {
        let (mut entrants, mut is_used) = (Vec::new(), false);
        for seat in seats {
            let (snake, budget) = split_budget(seat).with_context(|| format!("seat {seat:?}"))?;
            if is_url(snake) {
                ensure!(budget.is_none(), "seat {seat:?}: a snake at a URL sets its own budget");
                entrants.push(client::remote_entrant(seat, snake)?);
                continue;
            }
            is_used |= budget.is_none();
            let limit = budget.unwrap_or(self.limit());
            if matches!(limit, Limit::Time(time) if time.as_millis() >= timeout_ms.into()) {
                warn(format_args!(
                    "{seat:?} thinks as long as --timeout or longer, and will be late"
                ));
            }
            let (name, file) = snake.split_once(':').map_or((snake, None), |(a, b)| (a, Some(b)));
            let brain = presets.brain(Some(name), file.map(Path::new))?;
            let mut entrant = Entrant::built_in(name, brain, limit);
            entrant.name.clone_from(seat);
            entrants.push(entrant);
        }
        if !is_used && (self.nodes.is_some() || self.think_ms.is_some()) {
            warn("--nodes and --think-ms change nothing here: each seat has a budget or a URL");
        }
        Ok(entrants)
    }
}

pub fn is_url(seat: &str) -> bool {
    seat.starts_with("http://") || seat.starts_with("https://")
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
        _ if is_file || is_url(seat) => return Ok((seat, None)),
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

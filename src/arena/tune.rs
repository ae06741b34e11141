//! Tuning weights by play (SPSA): nudge all of them at random both ways, play the two versions
//! against each other, and move towards the winner.

use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use toml::{Table, Value};

use super::{ArenaError, Entrant, Limit, Pairing, replace_file};
use crate::brain::{Brain, Weights};
use crate::rules::Setup;

/// Seeds played in one round, each twice.
const PAIRS: u64 = 4;
/// The share of a nudge by which a round with a clean sweep moves a weight, at first.
const LEARNING_RATE: f64 = 0.4;
/// A weight is nudged by this share of its starting size, plus a little for those that start at 0.
const NUDGE: f64 = 0.25;
/// The comment in the output by which a run resumes.
const PROGRESS: &str = "# tuned rounds: ";

pub(crate) struct Tuning {
    pub setup: Setup,
    pub seats_each: usize,
    pub limit: Limit,
    pub start: Weights,
    /// Dotted paths of weights, or of tables of them.
    pub keys: Vec<String>,
    pub rounds: u64,
    pub seed: u64,
}

impl Tuning {
    /// Rewrites `out` after each round, and resumes from it if it is there.
    pub fn run(&self, out: &Path, on_round: &dyn Fn(u64)) -> Result<(), ArenaError> {
        let nudges = self.nudges()?;
        let (done, weights) = resume(out)?.unwrap_or_else(|| (0, self.start.clone()));
        let mut table = weights.to_table();
        for round in done..self.rounds {
            let first_seed = self.seed.wrapping_add(round * PAIRS);
            let mut rng = ChaCha8Rng::seed_from_u64(first_seed);
            let signs = nudges.iter().map(|&nudge| if rng.random() { nudge } else { -nudge });
            let direction: Vec<f64> = signs.collect();
            let side = |by: f64| -> Result<Entrant, ArenaError> {
                let weights = self.moved(&table, &direction, by)?;
                Ok(Entrant::built_in("", Brain::strongest(&weights), self.limit))
            };
            let (setup, sides) = (self.setup.clone(), [side(1.0)?, side(-1.0)?]);
            let pairing =
                Pairing { setup, sides, seats_each: self.seats_each, timeout_ms: u64::MAX };
            let games = (0..2 * PAIRS).into_par_iter();
            let scores = games.map(|game| {
                pairing
                    .play(first_seed.wrapping_add(game / 2), game % 2 == 1, None)
                    .map(|it| it.score)
            });
            let lead = scores.sum::<Result<f64, _>>()? / PAIRS as f64 - 1.0;
            let cooling = 1.0 + 4.0 * round as f64 / self.rounds as f64;
            let weights = self.moved(&table, &direction, lead * LEARNING_RATE / cooling)?;
            replace_file(out, &format!("{PROGRESS}{}\n{}", round + 1, weights.to_toml()))?;
            table = weights.to_table();
            on_round(round + 1);
        }
        Ok(())
    }

    fn nudges(&self) -> Result<Vec<f64>, ArenaError> {
        let mut table = self.start.to_table();
        if let Some(key) = self
            .keys
            .iter()
            .find(|&key| selected(&mut table, "", std::slice::from_ref(key)).is_empty())
        {
            return Err(ArenaError::Weights(format!("no fractional weight at {key:?}")));
        }
        let sizes: Vec<f64> =
            selected(&mut table, "", &self.keys).into_iter().map(|it| it.abs()).collect();
        let usual = sizes.iter().sum::<f64>() / sizes.len() as f64;
        Ok(sizes.into_iter().map(|size| NUDGE * (size + usual / 2.0).max(0.01)).collect())
    }

    fn moved(&self, table: &Table, direction: &[f64], by: f64) -> Result<Weights, ArenaError> {
        let mut table = table.clone();
        for (weight, step) in selected(&mut table, "", &self.keys).into_iter().zip(direction) {
            *weight += step * by;
        }
        Weights::from_table(table).map_err(|error| ArenaError::Weights(error.to_string()))
    }
}

/// The fractional weights at or under `keys`, in the order of their names.
fn selected<'a>(table: &'a mut Table, path: &str, keys: &[String]) -> Vec<&'a mut f64> {
    let mut weights = Vec::new();
    for (key, value) in table {
        let path = format!("{path}{key}.");
        match value {
            Value::Table(inner) => weights.extend(selected(inner, &path, keys)),
            Value::Float(weight) if keys.iter().any(|key| path.starts_with(&format!("{key}."))) => {
                weights.push(weight)
            }
            _ => {}
        }
    }
    weights
}

fn resume(out: &Path) -> Result<Option<(u64, Weights)>, ArenaError> {
    if !out.exists() {
        return Ok(None);
    }
    let text = std::fs::read_to_string(out).map_err(|error| ArenaError::file(out, error))?;
    let done = text.lines().next().and_then(|line| line.strip_prefix(PROGRESS)?.parse().ok());
    let done = done.ok_or_else(|| ArenaError::file(out, "exists, and `tune` did not write it"))?;
    Ok(Some((done, Weights::from_toml(&text).map_err(|error| ArenaError::file(out, error))?)))
}

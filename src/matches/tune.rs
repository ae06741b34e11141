//! Tuning weights by play (SPSA): nudge all of them at random both ways, play the two versions,
//! and move towards the one that places higher.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use toml::{Table, Value};

use super::entrant::hash_label;
use super::field::PAIRS;
use super::{Entrant, Field, MatchError, Seating};
use crate::brain::Limit;
use crate::brain::{Brain, Range, Weights};
use crate::eval;
use crate::files::{Conditions, WeightsOutput};
use crate::rules::Setup;

/// The share of its step by which a round with a clean sweep moves a weight, at first.
const LEARNING_RATE: f64 = 0.4;
/// The comments in the output by which a run resumes.
const PROGRESS: &str = "# tuned rounds: ";
const CONDITIONS: &str = "# conditions: ";
/// The evaluation's terms for each kind of game. No game reads more than two of these.
const TERM_TABLES: [&str; 5] = [
    "lookahead.duel",
    "lookahead.standard",
    "lookahead.royale",
    "lookahead.constrictor",
    "lookahead.other",
];

pub(crate) struct Tuning {
    /// Each round plays all of these, each with its number of seats for a side.
    pub games: Vec<(Setup, usize)>,
    pub field: Field,
    pub limit: Limit,
    pub hash_bytes: Option<usize>,
    /// With the weights to start from.
    pub brain: Brain,
    /// What the output is read over, so that it need hold only the changes.
    pub usual: Weights,
    /// Dotted paths of weights, or of tables of them. With none, each game's own terms are tuned.
    pub keys: Vec<String>,
    pub rounds: u64,
    pub seed: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TuneError {
    #[error("no fractional weight at {0:?}")]
    NoWeight(String),
    #[error("this game never reads {key:?}; its terms are in {read}")]
    Unread { key: String, read: String },
    #[error(
        "{path:?} is from another run: {difference}. \
         Choose another --output; --weights starts from a file"
    )]
    OtherRun { path: PathBuf, difference: String },
    #[error("{path:?} already has {done} rounds, which is more than --rounds")]
    PastRounds { path: PathBuf, done: u64 },
}

/// The weights that one of the games tunes.
#[derive(Default)]
struct Target {
    keys: Vec<String>,
    /// The tables of terms that the game does not read. Nudging those would only add noise.
    unread: Vec<&'static str>,
}

impl Tuning {
    /// Rewrites `out` after each round, and resumes from it. Returns the keys of each game.
    pub fn run(&self, out: &Path, on_round: &dyn Fn(u64)) -> Result<Vec<Vec<String>>, MatchError> {
        let mut output = WeightsOutput::claim(out, "tune", PROGRESS)?;
        let targets = self.targets()?;
        let conditions = self.conditions(&targets);
        let (done, mut weights) = self.resume(&output, &conditions)?;
        for round in done..self.rounds {
            for (game, target) in self.games.iter().zip(&targets) {
                if !target.keys.is_empty() {
                    weights = self.round(round, game, target, &weights)?;
                }
            }
            let comments =
                format!("{PROGRESS}{}\n{CONDITIONS}{}\n", round + 1, conditions.as_str());
            output.write(&comments, &weights.changes_from(&self.usual))?;
            on_round(round + 1);
        }
        Ok(targets.into_iter().map(|target| target.keys).collect())
    }

    fn round(
        &self,
        round: u64,
        game: &(Setup, usize),
        target: &Target,
        weights: &Weights,
    ) -> Result<Weights, MatchError> {
        let first_seed = self.seed.wrapping_add(round * PAIRS);
        let mut rng = ChaCha8Rng::seed_from_u64(first_seed);
        let signed = |step: f64| if rng.random() { step } else { -step };
        let direction = Vec::from_iter(target.steps(self.brain.weights()).into_iter().map(signed));
        let moved = |by: f64| target.moved(weights, direction.iter().map(|step| step * by));
        let side = |by| {
            moved(by).map(|it| {
                Entrant::built_in(
                    "tuned",
                    self.brain.with_weights(&it),
                    self.limit,
                    self.hash_bytes,
                )
            })
        };
        let lead = self.field.lead(&[side(1.0)?, side(-1.0)?], game, round, first_seed)?;
        let cooling = 1.0 + 4.0 * round as f64 / self.rounds as f64;
        moved(lead * LEARNING_RATE / cooling)
    }

    fn targets(&self) -> Result<Vec<Target>, MatchError> {
        if let Some(key) =
            self.keys.iter().find(|key| !Target::default().has(key, self.brain.weights()))
        {
            return Err(TuneError::NoWeight(key.clone()).into());
        }
        let (mut targets, mut all_read) = (Vec::new(), BTreeSet::new());
        for (setup, seats_each) in &self.games {
            // A game of many snakes ends as a duel.
            let read = [self.terms_of(setup, 2 * seats_each)?, self.terms_of(setup, 2)?];
            let unread = TERM_TABLES.into_iter().filter(|&table| read.iter().all(|it| it != table));
            let mut target = Target { keys: Vec::new(), unread: unread.collect() };
            target.keys = match &self.keys[..] {
                [] => vec![read[0].clone()],
                keys => keys
                    .iter()
                    .filter(|key| target.has(key, self.brain.weights()))
                    .cloned()
                    .collect(),
            };
            targets.push(target);
            all_read.extend(read);
        }
        match self.keys.iter().find(|key| targets.iter().all(|it| !it.keys.contains(key))) {
            Some(key) => {
                let read = Vec::from_iter(all_read).join(" and ");
                Err(TuneError::Unread { key: key.clone(), read }.into())
            }
            None => Ok(targets),
        }
    }

    /// The table of terms that judges a game of `snakes`.
    fn terms_of(&self, setup: &Setup, snakes: usize) -> Result<String, MatchError> {
        let (board, _) = setup.start(snakes, &mut ChaCha8Rng::seed_from_u64(0))?;
        // A table has the name of the network for crowds. Only the standard board's duels have their own.
        let names = eval::networks_for(&board, self.brain.weights().model());
        let table = names[usize::from(snakes > 2 || names != eval::STANDARD)];
        Ok(format!("lookahead.{table}"))
    }

    /// All that the flags decide but the number of rounds, which a later run may raise.
    fn conditions(&self, targets: &[Target]) -> Conditions {
        let games =
            self.games.iter().zip(targets).flat_map(|(&(ref setup, seats_each), target)| {
                let seating = Seating::HeadToHead { seats_each };
                [setup.to_string(), seating.to_string(), format!("keys {}", target.keys.join(" "))]
            });
        let start = format!("starting weights {}", self.brain.fingerprint());
        [self.limit.to_string(), format!("seed {}", self.seed), start]
            .into_iter()
            .chain(self.hash_bytes.map(hash_label))
            .chain(games)
            .chain(self.field.conditions())
            .collect()
    }

    fn resume(
        &self,
        output: &WeightsOutput,
        wanted: &Conditions,
    ) -> Result<(u64, Weights), MatchError> {
        let Some(text) = &output.content else { return Ok((0, self.brain.weights().clone())) };
        let comment = |start| text.lines().find_map(|line| line.strip_prefix(start)).unwrap_or("");
        let (path, done) = (output.path.clone(), comment(PROGRESS).parse().unwrap_or(0));
        match Conditions::from_iter([comment(CONDITIONS).to_owned()]).against(wanted) {
            Some(difference) => Err(TuneError::OtherRun { path, difference }.into()),
            None if done > self.rounds => Err(TuneError::PastRounds { path, done }.into()),
            None => {
                Ok((done, self.usual.overridden(text).map_err(|it| MatchError::file(&path, it))?))
            }
        }
    }
}

impl Target {
    /// Whether the game reads a fractional weight at or under `key`.
    fn has(&self, key: &str, weights: &Weights) -> bool {
        !Self { unread: self.unread.clone(), keys: vec![key.into()] }.steps(weights).is_empty()
    }

    fn steps(&self, start: &Weights) -> Vec<f64> {
        self.selected(&mut start.to_table(), "").into_iter().map(|(range, _)| range.step).collect()
    }

    fn moved(
        &self,
        weights: &Weights,
        steps: impl Iterator<Item = f64>,
    ) -> Result<Weights, MatchError> {
        let mut table = weights.to_table();
        for ((range, weight), step) in self.selected(&mut table, "").into_iter().zip(steps) {
            *weight = range.clamp(*weight + step);
        }
        Ok(Weights::from_table(table)?)
    }

    /// The fractional weights at or under the keys, in the order of their names.
    fn selected<'a>(&self, table: &'a mut Table, path: &str) -> Vec<(Range, &'a mut f64)> {
        let mut weights = Vec::new();
        for (key, value) in table {
            let path = format!("{path}{key}.");
            let is_under = |key: &str| path.starts_with(&format!("{key}."));
            match value {
                Value::Table(inner) if !self.unread.iter().any(|table| is_under(table)) => {
                    weights.extend(self.selected(inner, &path))
                }
                Value::Float(weight) if self.keys.iter().any(|key| is_under(key)) => {
                    weights.push((Range::of(path.trim_end_matches('.'), *weight), weight))
                }
                _ => {}
            }
        }
        weights
    }
}

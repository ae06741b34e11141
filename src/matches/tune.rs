//! Tuning weights by play (SPSA): nudge all of them at random both ways, play the two versions,
//! and move towards the one that places higher.

use std::collections::BTreeSet;
use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use toml::Value;

use super::{Entrant, Match, MatchError, Seating};
use crate::brain::{Brain, Limit, Range, Weights};
use crate::eval;
use crate::files::{Conditions, FileError, WeightsOutput};
use crate::rules::{Setup, Simulation};

/// Seeds played in one round, each by both versions.
const SEEDS: u64 = 4;
/// The share of its step by which a round with a clean sweep moves a weight, at first.
const LEARNING_RATE: f64 = 0.4;
/// The comments in the output by which a run resumes.
const PROGRESS: &str = "# tuned rounds: ";
const CONDITIONS: &str = "# conditions: ";

pub(crate) struct Tuning {
    /// Each round plays all of these, each with its number of seats for a side.
    pub games: Vec<(Setup, usize)>,
    /// They take the seeds in turn. `None` is the other version.
    pub rivals: Vec<Option<Entrant>>,
    /// In games against others.
    pub timeout_ms: u64,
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

/// What one of the games tunes.
struct Target<'a> {
    setup: &'a Setup,
    seats_each: usize,
    keys: Vec<String>,
    /// The path of each weight at or under those keys that the game reads.
    weights: Vec<(Vec<String>, Range)>,
}

impl Tuning {
    /// Rewrites `out` after each round, and resumes from it. Returns the keys of each game.
    pub fn run(&self, out: &Path, on_round: &dyn Fn(u64)) -> Result<Vec<Vec<String>>, MatchError> {
        let mut output = WeightsOutput::claim(out, "tune", PROGRESS)?;
        let targets = self.targets()?;
        let conditions = self.conditions(&targets);
        let resumed = self.resume(output.content.as_deref(), &conditions);
        let (done, mut weights) = resumed.map_err(|cause| FileError::new(out, cause))?;
        for round in done..self.rounds {
            for target in targets.iter().filter(|target| !target.weights.is_empty()) {
                weights = self.round(round, target, &weights)?;
            }
            let (done, conditions) = (round + 1, conditions.as_str());
            let comments = format!("{PROGRESS}{done}\n{CONDITIONS}{conditions}\n");
            output.write(&comments, &weights.changes_from(&self.usual))?;
            on_round(done);
        }
        Ok(targets.into_iter().map(|target| target.keys).collect())
    }

    fn round(&self, round: u64, target: &Target, weights: &Weights) -> Result<Weights, MatchError> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed.wrapping_add(round * SEEDS));
        let sign = |_| if rng.random() { 1.0 } else { -1.0 };
        let signs = Vec::from_iter(target.weights.iter().map(sign));
        let moved = |by: f64| moved(weights, &target.weights, signs.iter().map(|sign| sign * by));
        let entrant = |brain| Entrant::built_in("tuned", brain, self.limit, self.hash_bytes);
        let version = |by| moved(by).map(|it| entrant(self.brain.with_weights(&it)));
        let versions = [version(1.0)?, version(-1.0)?];
        let seeds = (round * SEEDS..(round + 1) * SEEDS).into_par_iter();
        let leads = seeds.map(|number| self.lead(&versions, target, number));
        let lead = leads.collect::<Result<Vec<_>, _>>()?.iter().sum::<f64>() / SEEDS as f64;
        let cooling = 1.0 + 4.0 * round as f64 / self.rounds as f64;
        moved(lead * LEARNING_RATE / cooling)
    }

    /// How far the first of `both` versions leads by place on the run's `n`th seed, from -1 to 1. Each
    /// plays it from the same seats, so that its luck cancels.
    fn lead(&self, both: &[Entrant; 2], target: &Target, n: u64) -> Result<f64, MatchError> {
        let rival = self.rivals[n as usize % self.rivals.len()].as_ref();
        let side = |seat: usize| if rival.is_some() { seat.min(1) } else { seat % 2 };
        let seating = Seating::Fixed((0..2 * target.seats_each).map(side).collect());
        // Far from the last seed, which a match must not pass.
        let seed = self.seed.wrapping_add(n) & (u64::MAX >> 1);
        let mut plan = Match::new(target.setup.clone(), seating, seed, 1);
        plan.timeout_ms = rival.map_or(plan.timeout_ms, |_| self.timeout_ms);
        let play =
            |at: usize| plan.play(&[&both[at], rival.unwrap_or(&both[1 - at])].map(Entrant::clone));
        let (first, second) = rayon::join(|| play(0), || play(1));
        let games = [first?.summary(None), second?.summary(None)];
        // Nothing is learnt from a rival that never moves.
        games[0].check().or(games[1].check())?;
        let [first, second] = games.map(|it| it.shares()[0].mean.unwrap_or(0.5));
        Ok(first - second)
    }

    fn targets(&self) -> Result<Vec<Target<'_>>, MatchError> {
        let all = Vec::from_iter(self.brain.weights().tunables().into_iter().filter_map(|it| {
            let range = Range::of(&it.path.join("."), it.value.as_float()?);
            Some((it.path, range))
        }));
        let is_under =
            |path: &[String], key: &str| (path.join(".") + ".").starts_with(&format!("{key}."));
        let (mut targets, mut all_read) = (Vec::new(), BTreeSet::new());
        for &(ref setup, seats_each) in &self.games {
            // A game of many snakes ends as a duel.
            let read = [self.terms_of(setup, 2 * seats_each)?, self.terms_of(setup, 2)?];
            let mut keys =
                if self.keys.is_empty() { read[..1].to_vec() } else { self.keys.clone() };
            let mut weights = all.clone();
            // To nudge the terms of other games would only add noise.
            let is_term = |path: &[String]| path.len() > 2 && path[0] == "lookahead";
            weights.retain(|(path, _)| !is_term(path) || read.iter().any(|it| is_under(path, it)));
            weights.retain(|(path, _)| keys.iter().any(|key| is_under(path, key)));
            keys.retain(|key| weights.iter().any(|(path, _)| is_under(path, key)));
            targets.push(Target { setup, seats_each, keys, weights });
            all_read.extend(read);
        }
        match self.keys.iter().find(|key| targets.iter().all(|it| !it.keys.contains(key))) {
            Some(key) if all.iter().any(|(path, _)| is_under(path, key)) => {
                Err(MatchError::UnreadWeight(key.clone(), Vec::from_iter(all_read).join(" and ")))
            }
            Some(key) => Err(MatchError::NoWeight(key.clone())),
            None => Ok(targets),
        }
    }

    /// The table of terms that judges a game of `snakes`.
    fn terms_of(&self, setup: &Setup, snakes: usize) -> Result<String, MatchError> {
        let game = Simulation::start(setup, snakes, 0)?;
        // A table has the name of the network for crowds. Only the standard board's duels have their own.
        let names = eval::networks_for(game.board(), self.brain.weights().model());
        Ok(format!("lookahead.{}", names[usize::from(snakes > 2 || names != eval::STANDARD)]))
    }

    /// All that the flags decide but the number of rounds, which a later run may raise.
    fn conditions(&self, targets: &[Target]) -> Conditions {
        let start = format!("starting weights {}", self.brain.fingerprint());
        let mut facts = vec![self.limit.to_string(), format!("seed {}", self.seed), start];
        facts.extend(self.hash_bytes.map(|bytes| format!("hash {} MB", bytes >> 20)));
        for &Target { setup, seats_each, ref keys, .. } in targets {
            let seating = Seating::HeadToHead { seats_each }.to_string();
            facts.extend([setup.to_string(), seating, format!("keys {}", keys.join(" "))]);
        }
        if !matches!(self.rivals[..], [None]) {
            let rivals =
                self.rivals.iter().map(|it| it.as_ref().map_or("itself", Entrant::description));
            facts.extend(rivals.map(|rival| format!("against {rival}")));
            facts.push(format!("timeout {} ms", self.timeout_ms));
        }
        facts.into_iter().collect()
    }

    /// The rounds and the weights of the output, whose `text` this is.
    fn resume(&self, text: Option<&str>, wanted: &Conditions) -> Result<(u64, Weights), String> {
        let Some(text) = text else { return Ok((0, self.brain.weights().clone())) };
        let comment = |start| text.lines().find_map(|line| line.strip_prefix(start)).unwrap_or("");
        let done = comment(PROGRESS).parse().unwrap_or(0);
        let advice = "Choose another --output; --weights starts from a file";
        match Conditions::from_iter([comment(CONDITIONS).to_owned()]).against(wanted) {
            Some(difference) => Err(format!("is from another run: {difference}. {advice}")),
            None if done > self.rounds => {
                Err(format!("already has {done} rounds, which is more than --rounds"))
            }
            None => Ok((done, self.usual.overridden(text).map_err(|it| it.to_string())?)),
        }
    }
}

/// Moves each of the `chosen` by so many of its steps, within its range.
fn moved(
    weights: &Weights,
    chosen: &[(Vec<String>, Range)],
    steps: impl Iterator<Item = f64>,
) -> Result<Weights, MatchError> {
    let mut table = weights.to_table();
    for ((path, range), steps) in chosen.iter().zip(steps) {
        let weight = path[1..].iter().fold(&mut table[&path[0]], |value, key| &mut value[key]);
        *weight = Value::Float(range.clamp(weight.as_float().unwrap_or(0.0) + steps * range.step));
    }
    Ok(Weights::from_table(table)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_stops_at_either_end_of_a_weights_range() {
        let chosen = [(vec!["style".into(), "centre".into()], Range::of("style.centre", 0.0))];
        let at = |value: f64| Weights::from_toml(&format!("style.centre = {value:?}")).unwrap();
        for (from, steps, to) in [(0.75, 2.5, 1.0), (-0.75, -2.5, -1.0), (0.75, -2.5, 0.25)] {
            assert_eq!(moved(&at(from), &chosen, [steps].into_iter()).unwrap(), at(to));
        }
    }
}

//! Fitting every network that some stored games met.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::error::TrainingError;
use super::examples::{Example, Sampling, examples};
use super::game::StoredGame;
use super::learner::{Learner, Loss};
use super::recipe::Recipe;
use crate::board::Board;
use crate::brain::Weights;
use crate::eval::{self, BLOCK, Model, Network};

/// One game in so many is held out of the fit, to measure it by.
const HELD_OUT: u64 = 25;
/// A pass goes through the games so many times, for other positions each time, so that a batch
/// comes from many games.
const SWEEPS: usize = 4;
/// The positions that are shuffled together.
const POOL: usize = 1 << 17;
/// The games that are replayed side by side.
const REPLAYED: usize = 64;
const BATCH: usize = 1024;
/// A fit to few positions has smaller batches, since fewer steps than this would be rounded away.
const LEAST_STEPS: usize = 64;
/// The positions that show which units are dead, and how large their sums get.
const SAMPLE: usize = 8192;
/// Adam's running averages start at 0, so this many first steps are kept short, or the first quarter of fewer.
const WARM_UP: f32 = 100.0;

/// By network, the [`Learner::state`] that its last fit ended in.
pub(crate) type States = BTreeMap<String, Vec<f32>>;

/// How networks are fitted.
#[derive(Clone)]
pub(crate) struct Fit {
    /// The names of those to fit. With none, all that the games meet.
    pub only: Vec<String>,
    /// Of the first layer. With none, a network keeps its own.
    pub width: Option<usize>,
    pub passes: u32,
    /// It falls from this to 0. With none, each network has that of its recipe.
    pub learning_rate: Option<f32>,
    /// How much of a turn's label comes from the next turn's, or likewise the recipe's.
    pub lambda: Option<f32>,
    pub seed: u64,
    /// Whether a network that the weights lack starts from their `duel` or `standard` or at random,
    /// and not from the shipped one.
    pub from_nothing: bool,
}

/// How the fit of one network went.
pub(crate) struct Fitted {
    pub network: &'static str,
    /// In one pass.
    pub positions: usize,
    /// On the games that were held out, or where there are none on some that were fitted.
    pub loss: Loss,
}

/// The games that may have positions for one network.
#[derive(Default)]
struct Dataset<'a> {
    crowds: bool,
    fitted: Vec<&'a StoredGame>,
    held_out: Vec<&'a StoredGame>,
}

impl Fit {
    /// Puts the new networks in `weights`, or none of them. It goes on from the `states`, and leaves its own.
    pub fn run<'a>(
        &self,
        games: impl Iterator<Item = &'a StoredGame>,
        weights: &mut Weights,
        states: &mut States,
    ) -> Result<Vec<Fitted>, TrainingError> {
        let mut by_network = BTreeMap::<_, Dataset>::new();
        for game in games {
            let start = game.start().ok_or(TrainingError::UnreadableGame(game.seed))?;
            let names = eval::networks_for(&start, weights.model());
            for (index, name) in names.into_iter().enumerate().take(start.snakes.len() - 1) {
                if !self.takes(name) {
                    continue;
                }
                let dataset = by_network.entry(name).or_default();
                dataset.crowds = index == 1;
                match game.seed % HELD_OUT == HELD_OUT - 1 {
                    true => dataset.held_out.push(game),
                    false => dataset.fitted.push(game),
                }
            }
        }
        if let Some(name) = self.only.iter().find(|name| !by_network.contains_key(name.as_str())) {
            return Err(TrainingError::NotMet(name.clone()));
        }
        let jobs = by_network.into_iter().par_bridge();
        let fits = jobs.map(|(name, dataset)| self.one(name, dataset, weights, states.get(name)));
        let mut fits = Vec::from_iter(fits.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
        fits.sort_by_key(|(.., fitted)| fitted.network);
        let insert = |(network, state, fitted): (_, _, Fitted)| {
            states.insert(fitted.network.into(), state);
            weights.networks.insert(fitted.network, Arc::new(network));
            fitted
        };
        Ok(fits.into_iter().map(insert).collect())
    }

    pub(super) fn takes(&self, network: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|name| name == network)
    }

    /// The network that a fit of that name starts from.
    pub(super) fn start<'a>(
        &self,
        name: &str,
        crowds: bool,
        weights: &'a Weights,
    ) -> Option<&'a Arc<Network>> {
        let networks = &weights.networks;
        match self.from_nothing {
            true => networks.own(name).or(networks.own(eval::STANDARD[usize::from(crowds)])),
            false => networks.get(name),
        }
    }

    /// `None` where the games have no position for it.
    fn one(
        &self,
        name: &'static str,
        Dataset { crowds, mut fitted, mut held_out }: Dataset,
        weights: &Weights,
        state: Option<&Vec<f32>>,
    ) -> Result<Option<(Network, Vec<f32>, Fitted)>, TrainingError> {
        let (rng, model) = (&mut ChaCha8Rng::seed_from_u64(self.seed), weights.model());
        let recipe = Recipe::of(name);
        let (rate, lambda) = (
            self.learning_rate.unwrap_or(recipe.learning_rate),
            self.lambda.unwrap_or(recipe.lambda),
        );
        if fitted.is_empty() {
            fitted.append(&mut held_out);
        }
        let start = self.start(name, crowds, weights).map(AsRef::as_ref);
        let own_width = start.map_or(BLOCK, Network::width);
        let width = self.width.unwrap_or(own_width);
        if width < own_width {
            return Err(TrainingError::Narrower(name, own_width));
        }
        let (mut learner, mut pool, mut sample) =
            (Learner::new(start, width), Vec::new(), Vec::new());
        state.inspect(|state| learner.resume(state));
        let visits = self.passes as usize * SWEEPS * fitted.len();
        let (mut visited, mut learnt_to, mut positions, mut taken) = (0, 0, 0, 0);
        let mut batch_size = BATCH;
        for sweep in 0..self.passes as usize * SWEEPS {
            fitted.shuffle(rng);
            let sampling = Sampling { crowds, first: sweep % SWEEPS, step: SWEEPS, lambda };
            for games in fitted.chunks(REPLAYED) {
                pool.extend(examples_of(games, model, sampling)?);
                visited += games.len();
                if pool.len() < POOL && visited < visits {
                    continue;
                }
                pool.shuffle(rng);
                if positions == 0 {
                    batch_size = (pool.len() / LEAST_STEPS).clamp(1, BATCH);
                    sample = pool[..SAMPLE.min(pool.len())].to_vec();
                    learner.revive(&sample, rng);
                }
                let steps = pool.len().div_ceil(batch_size);
                for (step, batch) in pool.chunks(batch_size).enumerate() {
                    let done =
                        learnt_to as f32 + ((visited - learnt_to) * step) as f32 / steps as f32;
                    taken += 1;
                    learner.step(batch, scheduled(rate, taken, done / visits as f32));
                }
                (learnt_to, positions) = (visited, positions + pool.len());
                pool.clear();
            }
        }
        let sampling = Sampling { crowds, first: 0, step: 3, lambda };
        pool.extend(examples_of(&held_out, model, sampling)?);
        let loss = learner.loss(if pool.is_empty() { &sample } else { &pool });
        learner.bring_into_range(&sample);
        let network = learner.rounded().ok_or(TrainingError::Diverged(name))?;
        let fitted = Fitted { network: name, positions: positions / self.passes as usize, loss };
        Ok((positions > 0).then(|| (network, learner.state(), fitted)))
    }
}

/// The learning rate of the `step`th step, when a share of the fit is `done`.
fn scheduled(rate: f32, step: u32, done: f32) -> f32 {
    rate * (1.0 - done) * (step as f32 / WARM_UP).max(4.0 * done).min(1.0)
}

fn examples_of(
    games: &[&StoredGame],
    model: Model,
    sampling: Sampling,
) -> Result<impl Iterator<Item = Example>, TrainingError> {
    let of_one = |stored: &&StoredGame| {
        let read: Option<(Board, _)> = stored.start().zip(stored.game());
        let (start, game) = read.ok_or(TrainingError::UnreadableGame(stored.seed))?;
        Ok(examples(&start, &game, model, sampling))
    };
    let all: Result<Vec<_>, TrainingError> = games.par_iter().map(of_one).collect();
    Ok(all?.into_iter().flatten())
}

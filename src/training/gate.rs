//! The match that accepts a network: it plays the best one so far, and is kept only if it is not worse.

use std::fmt;
use std::sync::Arc;

use super::error::TrainingError;
use super::plan::{Met, Training};
use crate::brain::{Brain, Limit, Weights};
use crate::eval::Network;
use crate::matches::{Entrant, Match, Seating};

/// With fewer, a search of four snakes hardly gets past its first turn.
const LEAST_NODES: u64 = 400;

pub(crate) struct Gate {
    /// The weights that the training was given, with each network that has been accepted.
    pub accepted: Weights,
    /// The networks that the first new ones play.
    first: Weights,
    networks: Vec<Met>,
    /// With none, every network is accepted.
    games: u64,
    nodes: u64,
    seed: u64,
}

/// How one new network did.
pub(crate) struct Trial {
    network: &'static str,
    games: usize,
    /// The share of its rivals that it outlasted, and the interval of that.
    share: f64,
    interval: [f64; 2],
}

impl Gate {
    pub fn new(training: &Training, accepted: Weights, games: u64) -> Result<Self, TrainingError> {
        let networks = training.networks()?;
        let (first, nodes) = (training.weights.clone(), training.nodes.max(LEAST_NODES));
        // Far from the seeds of the training's own games.
        let seed = !training.fit.seed >> 2;
        Ok(Self { accepted, first, networks, games, nodes, seed })
    }

    /// Tries each network of `fitted` that is new, on the seeds of that `generation`.
    pub fn try_networks(
        &mut self,
        fitted: &Weights,
        generation: u32,
    ) -> Result<Vec<Trial>, TrainingError> {
        let mut trials = Vec::new();
        for met in &self.networks {
            let best = self.accepted.networks.own(met.name).or(self.first.networks.own(met.name));
            let (Some(new), Some(old)) = (fitted.networks.own(met.name), best) else { continue };
            if new.layers == old.layers {
                continue;
            }
            let trial =
                (self.games > 0).then(|| self.play(met, [new, old], generation)).transpose()?;
            if trial.as_ref().is_none_or(Trial::is_passed) {
                self.accepted.networks.insert(met.name, new.clone());
            }
            trials.extend(trial);
        }
        Ok(trials)
    }

    /// One seat of the first of the `networks` against the second in all the others.
    fn play(
        &self,
        met: &Met,
        networks: [&Arc<Network>; 2],
        generation: u32,
    ) -> Result<Trial, TrainingError> {
        let entrants = networks.map(|network| {
            let mut weights = self.accepted.clone();
            weights.networks.insert(met.name, network.clone());
            Entrant::built_in(met.name, Brain::strongest(&weights), Limit::Nodes(self.nodes), None)
        });
        let seating = Seating::OneAgainstRest { seats: met.snakes };
        let seed = self.seed + u64::from(generation) * self.games;
        let plan = Match::new(met.setup.clone(), seating, seed, self.games);
        let summary = plan.play(&entrants)?.summary(None);
        let [share, _] = summary.shares();
        let (share, interval) = share.mean.zip(share.interval).expect("games were played");
        Ok(Trial { network: met.name, games: summary.games, share, interval })
    }
}

impl Trial {
    fn is_passed(&self) -> bool {
        self.share >= 0.5
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { network, games, share, interval: [low, high] } = self;
        let [share, low, high] = [share, low, high].map(|it| 100.0 * it);
        write!(
            f,
            "{network}: outlasted {share:.1}% ({low:.1} to {high:.1}) in {games} games against the old network, "
        )?;
        f.write_str(if self.is_passed() {
            "so the new one is written"
        } else {
            "so the old one stays"
        })
    }
}

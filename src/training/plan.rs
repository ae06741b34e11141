//! What a training plays and fits.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::error::TrainingError;
use super::fit::Fit;
use super::learner::Learner;
use crate::board::{Board, TextBoard};
use crate::brain::Weights;
use crate::eval::{self, BLOCK};
use crate::files::{Conditions, checksum};
use crate::rules::{Setup, SetupError, Simulation};

/// Of so many rounds of the setups, the first gives way to the positions to start from, if there are
/// any, and the second has the usual opening. The others get the random turns.
const ROUNDS_PER_CYCLE: u64 = 4;

pub(crate) struct Training {
    /// Games take these in turn, each with its number of snakes.
    pub setups: Vec<(Setup, usize)>,
    /// Positions from other games, with two to four snakes, all alive.
    pub starts: Vec<Board>,
    /// The most turns of random moves that a game opens with.
    pub random_turns: u32,
    pub weights: Weights,
    /// What a weights file is read over, so that it need hold only the changes.
    pub usual: Weights,
    pub nodes: u64,
    /// In each generation.
    pub games: u64,
    /// Its seed is also that of the first game.
    pub fit: Fit,
}

/// A network that the games meet, and a game to try it in.
pub(super) struct Met {
    pub name: &'static str,
    pub setup: Setup,
    pub snakes: usize,
}

impl Training {
    /// Each network that its games meet, once.
    pub(super) fn networks(&self) -> Result<Vec<Met>, SetupError> {
        let of_start = |start: &Board| {
            let (grid, mode) = (start.grid.clone(), start.mode);
            let (ruleset, map) = mode.names(grid.is_wrapped());
            let setup =
                Setup { grid, mode, ruleset: ruleset.into(), map: map.into(), position: None };
            let [fresh, own] = [Simulation::start(&setup, start.snakes.len(), 0)?.board(), start]
                .map(|it| eval::networks_for(it, self.weights.model()));
            // A map's own hazards are on the position alone.
            let setup = if fresh == own {
                setup
            } else {
                Setup::from_position(start.clone(), ruleset, map)
            };
            Ok::<_, SetupError>((setup, start.snakes.len()))
        };
        let mut met = Vec::<Met>::new();
        for game in self.setups.iter().cloned().map(Ok).chain(self.starts.iter().map(of_start)) {
            let (setup, snakes) = game?;
            let names = eval::networks_for(
                Simulation::start(&setup, snakes, 0)?.board(),
                self.weights.model(),
            );
            for (name, snakes) in names.into_iter().zip([2, snakes]).take(snakes - 1) {
                if met.iter().all(|it| it.name != name) {
                    met.push(Met { name, setup: setup.clone(), snakes });
                }
            }
        }
        Ok(met)
    }

    /// Takes every network that it needs into its weights, so that none changes with the program. One
    /// that starts from nothing plays by the terms alone.
    pub fn pin_networks(&mut self) -> Result<(), TrainingError> {
        let met = self.networks()?;
        if let Some(name) = self.fit.only.iter().find(|name| met.iter().all(|it| it.name != *name))
        {
            return Err(TrainingError::NotMet(name.clone()));
        }
        for Met { name, snakes, .. } in met {
            let blank = || Arc::new(Learner::new(None, BLOCK).rounded().expect("0 is a number"));
            let network = self.fit.start(name, snakes > 2, &self.weights).cloned();
            self.weights.networks.insert(name, network.unwrap_or_else(blank));
        }
        Ok(())
    }

    /// All that decides the games and the fits. A later run may ask for more generations.
    pub fn conditions(&self) -> Conditions {
        let Self {
            nodes,
            games,
            fit: Fit { seed, learning_rate, lambda, passes, width, only, .. },
            ..
        } = self;
        let starts = self.starts.iter().map(|board| TextBoard::new(board.clone(), 0).to_string());
        let facts = [
            format!("{games} games"),
            format!("{nodes} nodes"),
            format!("{} random turns", self.random_turns),
            format!("seed {seed}"),
            learning_rate
                .map_or("their own learning rates".into(), |it| format!("learning rate {it}")),
            lambda.map_or("their own lambdas".into(), |it| format!("lambda {it}")),
            format!("{passes} passes"),
            if only.is_empty() {
                "all networks".into()
            } else {
                format!("only {}", only.join(","))
            },
            width.map_or("their own units".into(), |width| format!("{width} units")),
            format!(
                "{} positions from losses, {}",
                self.starts.len(),
                checksum(&String::from_iter(starts))
            ),
        ];
        let setups =
            self.setups.iter().map(|(setup, snakes)| format!("{snakes} snakes on {setup}"));
        let weights = format!("starting weights {}", checksum(&self.weights.to_toml()));
        facts.into_iter().chain(setups).chain([weights]).collect()
    }

    pub(super) fn opening(&self, seed: u64) -> Result<Simulation, SetupError> {
        let (round, place) = (seed / self.setups.len() as u64, seed % self.setups.len() as u64);
        if round.is_multiple_of(ROUNDS_PER_CYCLE) && !self.starts.is_empty() {
            let nth = round / ROUNDS_PER_CYCLE * self.setups.len() as u64 + place;
            let start = &self.starts[(nth % self.starts.len() as u64) as usize];
            return Ok(Simulation::from_board(start.clone(), seed));
        }
        let (setup, snakes) = &self.setups[place as usize];
        let mut game = Simulation::start(setup, *snakes, seed)?;
        // Good players open alike, so their games alone would teach nothing of a stranger's opening.
        let most = if round % ROUNDS_PER_CYCLE == 1 { 0 } else { self.random_turns };
        for _ in 0..ChaCha8Rng::seed_from_u64(seed.rotate_left(32)).random_range(most.min(1)..=most)
        {
            if let Some(moves) = game.random_moves() {
                game.play_turn(|_, seat| moves[seat]);
            }
        }
        Ok(game)
    }
}

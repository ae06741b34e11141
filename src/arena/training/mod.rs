//! Training the evaluation's networks by self-play.
//!
//! Each generation plays games, labels their positions with what a short search and the rest of the
//! game made of them, and fits the networks to the labels of the latest generations.

mod examples;
mod fit;
mod folder;
mod generation;
mod gradient;
mod self_play;

use std::ops::Range;
use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::{ArenaError, Conditions, checksum};
use crate::brain::Weights;
use crate::eval::{self, Style};
use crate::rules::{Setup, Simulation};
use crate::search::Parameters;
pub(crate) use folder::DataFolder;
pub(crate) use generation::Fitted;
use generation::{MEMORY, Memory};
use self_play::{Game, Player};

/// The games of one file, which is the work that an interruption can lose.
const GAMES_PER_FILE: u64 = 200;

pub(crate) struct Training {
    /// Games take these in turn, each with its number of snakes.
    pub setups: Vec<(Setup, usize)>,
    pub weights: Weights,
    /// What a weights file is read over, so that it need hold only the changes.
    pub usual: Weights,
    pub nodes: u64,
    /// In each generation.
    pub games: u64,
    pub seed: u64,
    pub learning_rate: f32,
}

/// Which of the files of a generation one machine plays.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    /// From 0.
    pub index: usize,
    pub of: usize,
}

/// A training that is under way.
pub(crate) struct Run<'a> {
    training: Training,
    folder: Option<&'a DataFolder>,
    memory: Memory,
    /// The generations that are fitted.
    pub done: u32,
}

impl Training {
    /// Leaves the shipped networks out. One that the weights lack starts as a copy of theirs for the
    /// standard board, and else knows nothing.
    pub fn forget_shipped(&mut self) -> Result<(), ArenaError> {
        let rng = &mut ChaCha8Rng::seed_from_u64(self.seed);
        for (setup, snakes) in &self.setups {
            let game = Simulation::start(setup, *snakes, 0)?;
            let names = eval::networks_for(game.board(), self.weights.model());
            let networks = &mut self.weights.networks;
            for (name, parent) in names.into_iter().zip(eval::STANDARD).take(snakes - 1) {
                let known = networks.own(name).or(networks.own(parent)).cloned();
                networks.insert(name, known.unwrap_or_else(|| Arc::new(fit::untrained(rng))));
            }
        }
        Ok(())
    }

    /// All that decides the games and the fits. A later run may ask for more generations.
    pub fn conditions(&self) -> Conditions {
        let Self { nodes, games, seed, learning_rate, .. } = self;
        let start = checksum(&(self.weights.to_toml() + self.shipped_in_use()));
        let facts = [
            format!("{games} games"),
            format!("{nodes} nodes"),
            format!("seed {seed}"),
            format!("learning rate {learning_rate}"),
        ];
        let setups =
            self.setups.iter().map(|(setup, snakes)| format!("{snakes} snakes on {setup}"));
        facts.into_iter().chain(setups).chain([format!("starting weights {start}")]).collect()
    }

    fn shipped_in_use(&self) -> &'static str {
        let is_own = |(setup, snakes): &(Setup, usize)| {
            Simulation::start(setup, *snakes, 0).is_ok_and(|game| {
                let names = eval::networks_for(game.board(), self.weights.model());
                names.iter().take(snakes - 1).all(|name| self.weights.networks.own(name).is_some())
            })
        };
        if self.setups.iter().all(is_own) { "" } else { eval::SHIPPED_TEXT }
    }

    fn setup_of(&self, seed: u64) -> &(Setup, usize) {
        &self.setups[(seed % self.setups.len() as u64) as usize]
    }
}

impl<'a> Run<'a> {
    /// Carries on from the last checkpoint in `folder`, of no more than `generations`.
    pub fn resume(
        training: Training,
        folder: Option<&'a DataFolder>,
        generations: u32,
    ) -> Result<Self, ArenaError> {
        let mut run = Self { training, folder, memory: Memory::default(), done: 0 };
        let checkpoint = folder
            .map(|it| it.last_checkpoint(generations, &run.training.usual))
            .transpose()?
            .flatten();
        if let Some((done, weights)) = checkpoint {
            (run.done, run.training.weights) = (done, weights);
        }
        Ok(run)
    }

    pub fn weights(&self) -> &Weights {
        &self.training.weights
    }

    pub fn weights_file(&self) -> String {
        self.training.weights.changes_from(&self.training.usual)
    }

    /// Plays this machine's `share` of the next generation's files, and fits nothing.
    pub fn play_share(
        &self,
        share: Share,
        on_games: &(dyn Fn(u64) + Sync),
    ) -> Result<(), ArenaError> {
        let mut own = self.files(self.done).skip(share.index).step_by(share.of);
        own.try_for_each(|games| self.games(games, on_games).map(drop))
    }

    /// Plays and fits the next generation.
    pub fn generation(
        &mut self,
        on_games: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Fitted>, ArenaError> {
        // After a resumption, the earlier generations come back from their files.
        let earlier = if self.memory.is_empty() { MEMORY as u32 - 1 } else { 0 };
        for generation in self.done.saturating_sub(earlier)..=self.done {
            let mut examples = Vec::new();
            for games in self.files(generation) {
                let games =
                    self.games(games, if generation == self.done { on_games } else { &|_| () })?;
                let replay = |game: &Game| {
                    examples::examples(
                        game,
                        self.training.setup_of(game.seed),
                        self.weights().model(),
                    )
                };
                examples.extend(games.par_iter().map(replay).collect::<Result<Vec<_>, _>>()?);
            }
            self.memory.add(examples);
        }
        self.done += 1;
        let Training { weights, learning_rate, seed, .. } = &mut self.training;
        let seed = seed.wrapping_add(self.done.into());
        let fits = self.memory.fit(&mut weights.networks, *learning_rate, seed);
        self.folder
            .map_or(Ok(()), |folder| folder.write_checkpoint(self.done, &self.weights_file()))?;
        Ok(fits)
    }

    /// The games of each file of a generation, counted from the first seed.
    fn files(&self, generation: u32) -> impl Iterator<Item = Range<u64>> + use<> {
        let (first, games) = (u64::from(generation) * self.training.games, self.training.games);
        let starts = (0..games).step_by(GAMES_PER_FILE as usize);
        starts.map(move |start| first + start..first + games.min(start + GAMES_PER_FILE))
    }

    /// From their file, or else played now.
    fn games(
        &self,
        games: Range<u64>,
        on_games: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Game>, ArenaError> {
        let Training { weights, nodes, seed, .. } = &self.training;
        let seeds = (seed.wrapping_add(games.start), seed.wrapping_add(games.end - 1));
        if let Some(stored) = self.folder.map(|it| it.read_games(seeds)).transpose()?.flatten() {
            on_games(stored.len() as u64);
            return Ok(stored);
        }
        // A label is the result alone, with no seat's tastes in it.
        let model = eval::Model { style: Style::default(), ..weights.model() };
        let parameters = &Parameters { contempt: 0.0, ..weights.lookahead.clone() };
        let player = Player { model, parameters, nodes: *nodes };
        let play = |game: u64| {
            let seed = seed.wrapping_add(game);
            let (setup, snakes) = self.training.setup_of(seed);
            player.play(setup, *snakes, seed).inspect(|_| on_games(1))
        };
        let played = games.into_par_iter().map(play).collect::<Result<Vec<_>, _>>()?;
        self.folder.map_or(Ok(()), |folder| folder.write_games(seeds, &played))?;
        Ok(played)
    }
}

#[cfg(test)]
mod tests;

//! Generations of self-play, each followed by a fit to the latest games.

use std::collections::VecDeque;
use std::ops::Range;

use rayon::prelude::*;

use super::error::TrainingError;
use super::fit::{Fit, Fitted, States};
use super::folder::DataFolder;
use super::game::StoredGame;
use super::plan::Training;
use super::self_play::SelfPlay;
use crate::brain::{Brain, Weights};
use crate::eval::{self, Style};
use crate::rules::SetupError;

/// The games of one file, which is the work that an interruption can lose.
const GAMES_PER_FILE: u64 = 200;
/// The generations whose games are fitted together.
const MEMORY: u32 = 4;
/// One game in so many has a guest: each of these levels in turn, with the run's first networks.
const GUEST_EVERY: u64 = 7;
const GUEST_LEVELS: [usize; 4] = [3, 5, 7, 10];

/// Which of the files of a generation one machine plays.
#[derive(Clone, Copy)]
pub(crate) struct Shard {
    /// From 0.
    pub index: usize,
    pub of: usize,
}

/// A training that is under way.
pub(crate) struct Run<'a> {
    training: Training,
    folder: Option<&'a DataFolder>,
    /// The games of the latest generations. The newest is last.
    memory: VecDeque<Vec<StoredGame>>,
    /// Those that played the first generation.
    first_weights: Weights,
    states: States,
    /// The generations that are fitted.
    pub done: u32,
}

impl<'a> Run<'a> {
    /// Carries on from the last checkpoint in `folder`, of no more than `generations`.
    pub fn resume(
        training: Training,
        folder: Option<&'a DataFolder>,
        generations: u32,
    ) -> Result<Self, TrainingError> {
        let first_weights = training.weights.clone();
        let (memory, states) = Default::default();
        let mut run = Self { training, folder, memory, first_weights, states, done: 0 };
        let checkpoint = folder
            .map(|it| it.last_checkpoint(generations, &run.training.usual))
            .transpose()?
            .flatten();
        if let Some((folder, (done, weights))) = folder.zip(checkpoint) {
            (run.done, run.training.weights, run.states) = (done, weights, folder.states(done)?);
        }
        Ok(run)
    }

    pub fn weights(&self) -> &Weights {
        &self.training.weights
    }

    /// Plays this machine's `shard` of the next generation's files, and fits nothing.
    pub fn play_shard(
        &self,
        shard: Shard,
        on_games: &(dyn Fn(u64) + Sync),
    ) -> Result<(), TrainingError> {
        let files = self.files(self.done).count();
        if shard.index >= files {
            return Err(TrainingError::EmptyShare { files, games: GAMES_PER_FILE });
        }
        let mut own = self.files(self.done).skip(shard.index).step_by(shard.of);
        own.try_for_each(|games| self.games(self.done, games, on_games).map(drop))
    }

    /// Plays and fits the next generation.
    pub fn generation(
        &mut self,
        on_games: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Fitted>, TrainingError> {
        // After a resumption, the earlier generations come back from their files.
        let earlier = if self.memory.is_empty() { MEMORY - 1 } else { 0 };
        for generation in self.done.saturating_sub(earlier)..=self.done {
            let on_games = if generation == self.done { on_games } else { &|_| () };
            let mut games = Vec::new();
            for file in self.files(generation) {
                games.extend(self.games(generation, file, on_games)?);
            }
            self.memory.push_back(games);
        }
        self.memory.drain(..self.memory.len().saturating_sub(MEMORY as usize));
        self.done += 1;
        let Training { weights, usual, fit, .. } = &mut self.training;
        let fit = Fit { seed: fit.seed.wrapping_add(self.done.into()), ..fit.clone() };
        let fits = fit.run(self.memory.iter().flatten(), weights, &mut self.states)?;
        self.folder.map_or(Ok(()), |folder| {
            folder.write_checkpoint(self.done, &weights.changes_from(usual), &self.states)
        })?;
        Ok(fits)
    }

    /// The games of each file of a generation, counted from the first seed.
    fn files(&self, generation: u32) -> impl Iterator<Item = Range<u64>> + use<> {
        let (first, games) = (u64::from(generation) * self.training.games, self.training.games);
        let starts = (0..games).step_by(GAMES_PER_FILE as usize);
        starts.map(move |start| first + start..first + games.min(start + GAMES_PER_FILE))
    }

    /// From their file, or else played now, by the weights that `generation` started from.
    fn games(
        &self,
        generation: u32,
        games: Range<u64>,
        on_games: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<StoredGame>, TrainingError> {
        let Training { usual, nodes, fit: Fit { seed, .. }, .. } = &self.training;
        let seeds = (seed.wrapping_add(games.start), seed.wrapping_add(games.end - 1));
        if let Some(stored) = self.folder.map(|it| it.read_games(seeds)).transpose()?.flatten() {
            on_games(stored.len() as u64);
            return Ok(stored);
        }
        let weights = &match self.folder.filter(|_| generation < self.done) {
            None => self.weights().clone(),
            Some(_) if generation == 0 => self.first_weights.clone(),
            Some(folder) => folder.checkpoint(generation, usual)?,
        };
        // A style is added to what the networks have learnt, so they must not learn it too.
        let model = eval::Model { style: Style::default(), ..weights.model() };
        let parameters = &weights.lookahead;
        let play = |game: u64| {
            let seed = seed.wrapping_add(game);
            let opening = self.training.opening(seed)?;
            let [of_duels, _] = eval::networks_for(opening.board(), model);
            let fewest = if self.training.fit.takes(of_duels) { 2 } else { 3 };
            let level = GUEST_LEVELS[(seed / GUEST_EVERY) as usize % GUEST_LEVELS.len()];
            let guest = (seed % GUEST_EVERY == 0).then(|| Brain::level(level, &self.first_weights));
            let played =
                SelfPlay { model, parameters, nodes: *nodes, fewest, guest }.play(opening, seed);
            on_games(1);
            Ok(played)
        };
        let played = games.into_par_iter().map(play).collect::<Result<Vec<_>, SetupError>>()?;
        self.folder.map_or(Ok(()), |folder| folder.write_games(seeds, &played))?;
        Ok(played)
    }
}

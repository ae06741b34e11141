//! Generations of self-play, each followed by a fit to the latest games.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::error::TrainingError;
use super::fit::{Fit, Fitted};
use super::folder::DataFolder;
use super::game::StoredGame;
use super::learner::Learner;
use super::self_play::{SelfPlay, after_random_turns};
use crate::board::{Board, TextBoard};
use crate::brain::Weights;
use crate::eval::{self, BLOCK, Style};
use crate::files::{Conditions, checksum};
use crate::rules::{Setup, SetupError, Simulation};

/// The games of one file, which is the work that an interruption can lose.
const GAMES_PER_FILE: u64 = 200;
/// The generations whose games are fitted together.
const MEMORY: u32 = 4;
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
    /// The games of the latest generations. The newest is last.
    memory: VecDeque<Vec<StoredGame>>,
    /// Those that played the first generation.
    first_weights: Weights,
    /// The generations that are fitted.
    pub done: u32,
}

impl Training {
    /// The networks that its games meet, each with whether it is for crowds.
    fn networks(&self) -> Result<Vec<(&'static str, bool)>, SetupError> {
        let openings =
            self.setups.iter().map(|(setup, snakes)| Simulation::start(setup, *snakes, 0));
        let openings = openings.collect::<Result<Vec<_>, _>>()?;
        let met = |board: &Board| {
            let names = eval::networks_for(board, self.weights.model());
            names.into_iter().zip([false, true]).take(board.snakes.len() - 1)
        };
        Ok(openings.iter().map(Simulation::board).chain(&self.starts).flat_map(met).collect())
    }

    /// Takes every network that it needs into its weights, so that none changes with the program. One
    /// that starts from nothing plays by the terms alone.
    pub fn pin_networks(&mut self) -> Result<(), TrainingError> {
        let met = self.networks()?;
        if let Some(name) = self.fit.only.iter().find(|name| met.iter().all(|it| it.0 != *name)) {
            return Err(TrainingError::NotMet(name.clone()));
        }
        for (name, crowds) in met {
            let blank = || Arc::new(Learner::new(None, BLOCK).rounded().expect("0 is a number"));
            let network = self.fit.start(name, crowds, &self.weights).cloned();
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
            format!("learning rate {learning_rate}"),
            format!("lambda {lambda}"),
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

    fn opening(&self, seed: u64) -> Result<Simulation, SetupError> {
        let (round, place) = (seed / self.setups.len() as u64, seed % self.setups.len() as u64);
        if round.is_multiple_of(ROUNDS_PER_CYCLE) && !self.starts.is_empty() {
            let nth = round / ROUNDS_PER_CYCLE * self.setups.len() as u64 + place;
            let start = &self.starts[(nth % self.starts.len() as u64) as usize];
            return Ok(Simulation::from_board(start.clone(), seed));
        }
        let (setup, snakes) = &self.setups[place as usize];
        let game = Simulation::start(setup, *snakes, seed)?;
        let is_usual = round % ROUNDS_PER_CYCLE == 1;
        Ok(if is_usual { game } else { after_random_turns(game, self.random_turns, seed) })
    }
}

impl<'a> Run<'a> {
    /// Carries on from the last checkpoint in `folder`, of no more than `generations`.
    pub fn resume(
        training: Training,
        folder: Option<&'a DataFolder>,
        generations: u32,
    ) -> Result<Self, TrainingError> {
        let first_weights = training.weights.clone();
        let mut run = Self { training, folder, memory: VecDeque::new(), first_weights, done: 0 };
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
    ) -> Result<(), TrainingError> {
        let files = self.files(self.done).count();
        if share.index >= files {
            return Err(TrainingError::EmptyShare { files, games: GAMES_PER_FILE });
        }
        let mut own = self.files(self.done).skip(share.index).step_by(share.of);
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
        let Training { weights, fit, .. } = &mut self.training;
        let fit = Fit { seed: fit.seed.wrapping_add(self.done.into()), ..fit.clone() };
        let fits = fit.run(self.memory.iter().flatten(), weights)?;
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
            let played = SelfPlay { model, parameters, nodes: *nodes, fewest }.play(opening, seed);
            on_games(1);
            Ok(played)
        };
        let played = games.into_par_iter().map(play).collect::<Result<Vec<_>, SetupError>>()?;
        self.folder.map_or(Ok(()), |folder| folder.write_games(seeds, &played))?;
        Ok(played)
    }
}

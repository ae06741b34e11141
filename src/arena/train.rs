//! Training the evaluation's networks by self-play.
//!
//! Each generation plays games, labels positions with what the search and the rest of the game
//! made of them, and fits the networks to those labels.

use std::collections::BTreeMap;

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::ArenaError;
use super::fit::{Example, fit};
use crate::board::{Board, Direction};
use crate::brain::Weights;
use crate::eval;
use crate::rules::{self, Setup};
use crate::search::{self, Query, Table, Value};

/// How much of a position's label comes from later in the game, and not from its own search.
const HINDSIGHT: f32 = 0.85;
/// How often a snake plays a random move that is not proven to lose, so that games differ.
const EXPLORATION: f64 = 0.02;
/// How often a position a few random turns off the game is labelled too. The search meets far
/// more such positions than well-played ones.
const DETOURS: f64 = 0.5;
/// A game that is still going by then has nothing more to teach.
const MAX_TURNS: u32 = 900;
/// The generations whose examples are fitted together.
const MEMORY: usize = 3;

pub(crate) struct Training {
    /// Games take these in turn, each with its number of snakes.
    pub setups: Vec<(Setup, usize)>,
    pub weights: Weights,
    pub nodes: u64,
    pub games: u64,
    pub seed: u64,
    /// The newest last.
    pub examples: Vec<Vec<Example>>,
}

/// One snake's view of one position.
struct View {
    seat: usize,
    best: Direction,
    /// The moves that are not proven to lose.
    open: Vec<Direction>,
    example: Example,
}

impl Training {
    /// Plays and fits one generation. Returns each network's examples and mean loss.
    pub fn generation(
        &mut self,
        on_game: &(dyn Fn() + Sync),
    ) -> Result<Vec<(&'static str, usize, f32)>, ArenaError> {
        let mut player = self.weights.clone();
        // The label is the chance of winning alone.
        (player.lookahead.place, player.style) = (0.0, eval::Style::default());
        // Guessing the rivals' moves would take most of so small a budget.
        player.lookahead.trust = 0.0;
        let games = (0..self.games).into_par_iter().map(|game| {
            let seed = self.seed.wrapping_add(game);
            self.play(&player, seed).inspect(|_| on_game())
        });
        let fresh = games.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        self.seed = self.seed.wrapping_add(self.games);
        self.examples.push(fresh);
        self.examples.drain(..self.examples.len().saturating_sub(MEMORY));
        let mut by_network: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for example in self.examples.iter().flatten() {
            by_network.entry(example.sample.network).or_default().push(example);
        }
        let fits = by_network.into_par_iter().map(|(name, examples)| {
            let count = examples.len();
            let start = self.weights.networks.get(name).cloned();
            (name, count, fit(start, examples, &mut ChaCha8Rng::seed_from_u64(self.seed)))
        });
        let mut losses = Vec::new();
        for (name, count, (network, loss)) in fits.collect::<Vec<_>>() {
            self.weights.networks.0.insert(name.into(), network);
            losses.push((name, count, loss));
        }
        Ok(losses)
    }

    fn play(&self, weights: &Weights, seed: u64) -> Result<Vec<Example>, ArenaError> {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (setup, snakes) = &self.setups[seed as usize % self.setups.len()];
        let (mut board, mut spawner) = setup.start(*snakes, rng)?;
        let table = &mut Table::for_nodes(self.nodes * 4);
        let (mut examples, mut turns) = (Vec::new(), Vec::new());
        while board.living().count() > 1 && board.turn < MAX_TURNS {
            if let Some(detour) = rng.random_bool(DETOURS).then(|| detour(&board, rng)).flatten() {
                examples
                    .extend(self.views(&detour, weights, table).into_iter().map(|it| it.example));
            }
            let views = self.views(&board, weights, table);
            let (mut moves, mut explored) = (vec![Direction::Up; *snakes], false);
            for view in &views {
                // Games of constrictor have no chance in them but this.
                let chance =
                    if board.mode.constrictor && board.turn < 4 { 0.5 } else { EXPLORATION };
                let random = view.open.iter().choose(rng).filter(|_| rng.random_bool(chance));
                moves[view.seat] = *random.unwrap_or(&view.best);
                explored |= moves[view.seat] != view.best;
            }
            turns.push((views, explored));
            rules::play_turn(&mut board, &moves);
            spawner.after_turn(&mut board, rng);
        }
        let survivors = board.living().count();
        let shares = board
            .snakes
            .iter()
            .map(|snake| if snake.is_alive() { 1.0 / survivors as f32 } else { 0.0 });
        let mut later: Vec<f32> = shares.collect();
        let mut trusted = survivors == 1;
        for (views, explored) in turns.into_iter().rev() {
            // What follows a random move says nothing of the position before it.
            let hindsight = if trusted && !explored { HINDSIGHT } else { 0.0 };
            for View { seat, mut example, .. } in views {
                example.chance += hindsight * (later[seat] - example.chance);
                later[seat] = example.chance;
                examples.push(example);
            }
            trusted = true;
        }
        Ok(examples)
    }

    fn views(&self, board: &Board, weights: &Weights, table: &mut Table) -> Vec<View> {
        let view = |(you, _)| {
            let mut bias = [None; 4];
            open_moves(board, you).for_each(|direction| bias[direction.index()] = Some(0));
            let (parameters, model) = (&weights.lookahead, weights.model());
            let query = Query { board, you, parameters, model, bias, explained: false };
            let report = search::search(&query, table, &mut |nodes| nodes >= self.nodes);
            let chance = |direction: Direction| {
                Some(match report.as_ref()?.outlooks[direction.index()].as_ref()?.value {
                    Value::Win { .. } => 1.0,
                    Value::Loss { .. } => 0.0,
                    Value::Estimate(score) | Value::AtMost(score) => eval::chance(score),
                })
            };
            let best = report.as_ref().map_or(Direction::Up, |report| report.best);
            let open = Direction::ALL.into_iter().filter(|&way| chance(way) > Some(0.0)).collect();
            let sample = eval::sample(board, you, model);
            let example = Example { sample, chance: chance(best).unwrap_or(0.0) };
            View { seat: you, best, open, example }
        };
        let mut views: Vec<View> = board.living().map(view).collect();
        // Each search expects the worst of its rivals, but one of the snakes will win.
        let total: f32 = views.iter().map(|view| view.example.chance + 1e-3).sum();
        views
            .iter_mut()
            .for_each(|view| view.example.chance = (view.example.chance + 1e-3) / total);
        views
    }
}

fn open_moves(board: &Board, seat: usize) -> impl Iterator<Item = Direction> {
    rules::open_moves(board, &board.snakes[seat]).map(|(direction, _)| direction)
}

fn detour(board: &Board, rng: &mut impl Rng) -> Option<Board> {
    let mut board = board.clone();
    for _ in 0..rng.random_range(1..=5) {
        let seats = 0..board.snakes.len();
        let moves: Vec<_> = seats
            .map(|seat| open_moves(&board, seat).choose(rng).unwrap_or(Direction::Up))
            .collect();
        rules::play_turn(&mut board, &moves);
    }
    (board.living().count() > 1).then_some(board)
}

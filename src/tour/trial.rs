//! Classic games, played to measure a player.

use std::time::Instant;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::Algorithm;
use crate::board::{Board, Cell, Grid};
use crate::rules::classic::{self, Ending};

/// How a player did over many games.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Tally {
    pub player: &'static str,
    pub games: usize,
    pub wins: usize,
    pub stalled: usize,
    pub deaths: usize,
    pub mean_score: f64,
    pub best_score: usize,
    pub worst_score: usize,
    pub mean_moves: f64,
    pub seconds_per_game: f64,
}

/// Plays `games` games from random starts, showing every position to `watch`.
pub(crate) fn tally(
    player: Algorithm,
    grid: &Grid,
    games: usize,
    seed: u64,
    mut watch: impl FnMut(&Board),
) -> Tally {
    let (started, rng) = (Instant::now(), &mut ChaCha8Rng::seed_from_u64(seed));
    let (mut endings, mut scores, mut moves) = (Vec::new(), Vec::new(), 0.0);
    for _ in 0..games {
        let head = Cell::from_index(rng.random_range(0..grid.area()));
        let mut board = classic::start(grid, head, rng);
        endings.push(play_out(player, &mut board, rng, &mut watch));
        scores.push(classic::score(&board));
        moves += f64::from(board.turn);
    }
    let count = |ending: Ending| endings.iter().filter(|&&other| other == ending).count();
    let mean = |total: f64| total / games.max(1) as f64;
    Tally {
        player: player.name(),
        games,
        wins: count(Ending::Won),
        stalled: count(Ending::Stalled),
        deaths: count(Ending::Died),
        mean_score: mean(scores.iter().sum::<usize>() as f64),
        best_score: scores.iter().copied().max().unwrap_or(0),
        worst_score: scores.iter().copied().min().unwrap_or(0),
        mean_moves: mean(moves),
        seconds_per_game: mean(started.elapsed().as_secs_f64()),
    }
}

/// Nothing changes between two fruits but the snake, so each route is followed to its end.
pub(super) fn play_out(
    player: Algorithm,
    board: &mut Board,
    rng: &mut impl Rng,
    mut watch: impl FnMut(&Board),
) -> Ending {
    let mut route = Vec::new().into_iter();
    loop {
        watch(board);
        if let Some(ending) = classic::ending(board) {
            return ending;
        }
        if route.len() == 0 {
            route = player.route(board, 0).into_iter();
        }
        let Some(to) = route.next() else { return Ending::Died };
        classic::play_move(board, to, rng);
    }
}

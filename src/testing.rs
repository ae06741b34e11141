//! Boards and seeds for the unit tests.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::{Board, Direction, Grid, Mode, Snake, TextBoard};

pub fn text(drawn: &str) -> TextBoard {
    drawn.parse().unwrap_or_else(|error| panic!("{error}"))
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A move for each of up to four seats.
pub fn any_moves() -> impl Strategy<Value = Vec<Direction>> {
    prop::collection::vec(prop::sample::select(&Direction::ALL), 4)
}

/// A board of any mode, up to 11x11, with up to four snakes.
pub fn any_board() -> impl Strategy<Value = Board> {
    (3..=11usize, 3..=11usize, 1..=4usize, any::<u64>())
        .prop_map(|(width, height, snakes, seed)| random_board(width, height, snakes, seed))
}

/// Up to `snakes` random walks, among food and hazards, under random rules.
pub fn random_board(width: usize, height: usize, snakes: usize, seed: u64) -> Board {
    let rng = &mut rng(seed);
    let ruleset = Mode::RULESETS.iter().choose(rng).unwrap();
    let map = Mode::MAPS.iter().choose(rng).filter(|_| *ruleset != "royale").unwrap_or(&"");
    let (mut mode, wrapped) = Mode::named(ruleset, map);
    mode.hazard_damage = [14, 14, 100, -10][rng.random_range(0..4)];
    let grid = Grid::new(width, height, wrapped).unwrap();
    let mut board = Board::empty(grid.clone(), mode);
    board.turn = rng.random_range(0..200);
    for _ in 0..snakes {
        let taken = board.occupied();
        let mut body =
            Vec::from_iter(grid.cells().filter(|&cell| !taken.contains(cell)).choose(rng));
        let Some(&head) = body.first() else { break };
        for _ in 0..rng.random_range(2..=grid.area() / 4 + 1) {
            let beside = grid.neighbours(*body.last().unwrap_or(&head)).map(|(_, cell)| cell);
            let next =
                beside.filter(|cell| !taken.contains(*cell) && !body.contains(cell)).choose(rng);
            body.extend(next);
        }
        let length = body.len().max(3) + usize::from(mode.constrictor || rng.random_bool(0.2));
        let health =
            if rng.random_bool(0.2) { rng.random_range(1..4) } else { rng.random_range(1..=100) };
        board.snakes.push(Snake::new(&grid, &body, length, health));
    }
    let (taken, hazardous) = (board.occupied(), rng.random_bool(0.5));
    for cell in grid.cells() {
        if !taken.contains(cell) && rng.random_bool(0.08) {
            board.food.insert(cell);
        }
        if hazardous && rng.random_bool(0.2) {
            board.hazards.add(cell, rng.random_range(1..=2));
        }
    }
    board
}

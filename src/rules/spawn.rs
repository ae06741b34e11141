//! What chance adds after a turn: food, and the shrinking of a royale.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::board::{Board, Cell};

/// The engine's part of a local game, between two turns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spawner {
    /// The `empty` map spawns no food.
    pub barren: bool,
    /// Rows and columns lost on the left, right, bottom and top.
    pub(super) shrunk: [i64; 4],
}

impl Spawner {
    /// For a game that goes on from `board`. A royale has shrunk to where the safe cells are.
    pub fn new<const WORDS: usize>(board: &Board<WORDS>, barren: bool) -> Self {
        let grid = &board.grid;
        let (right, top) = (grid.width() as i64 - 1, grid.height() as i64 - 1);
        let safe = grid.cells().filter(|&cell| board.hazards_at(cell) == 0).map(|it| grid.xy(it));
        let margins = safe.map(|(x, y)| [x, right - x, y, top - y]);
        let least = margins.reduce(|a, b| std::array::from_fn(|side| a[side].min(b[side])));
        Self { barren, shrunk: least.unwrap_or_default() }
    }

    /// Call after each turn.
    pub fn after_turn(&mut self, board: &mut Board, rng: &mut impl Rng) {
        if !self.barren {
            let (mode, have) = (board.mode, board.food.len() as u32);
            // The engine's comparison makes a chance of 15 come up 14 times in 100.
            let lucky = 100 - rng.random_range(0..100) < mode.food_chance;
            let wanted = mode.minimum_food.saturating_sub(have).max(lucky.into());
            scatter_food(board, wanted as usize, rng);
        }
        if board.mode.royale && board.turn.checked_rem(board.mode.shrink_every) == Some(0) {
            self.shrink(board, rng.random_range(0..4));
        }
    }

    /// Takes a row or a column from one of the four sides.
    pub fn shrink<const WORDS: usize>(&mut self, board: &mut Board<WORDS>, side: usize) {
        self.shrunk[side] += 1;
        let [left, right, bottom, top] = self.shrunk;
        let columns = left..board.grid.width() as i64 - right;
        let rows = bottom..board.grid.height() as i64 - top;
        for cell in board.grid.cells() {
            let (x, y) = board.grid.xy(cell);
            if board.hazards_at(cell) == 0 && !(columns.contains(&x) && rows.contains(&y)) {
                board.hazards.set(cell, 1);
            }
        }
    }
}

/// Puts food on `count` random cells that hold no food or snake and are not beside a head.
pub(super) fn scatter_food(board: &mut Board, count: usize, rng: &mut impl Rng) {
    if count == 0 {
        return;
    }
    let mut taken = board.occupied() | board.food;
    for (_, snake) in board.living() {
        // The engine does not look across a wrapped edge.
        let (x, y) = board.grid.xy(snake.head());
        let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        beside
            .iter()
            .filter_map(|&(x, y)| board.grid.cell(x, y))
            .for_each(|cell| taken.insert(cell));
    }
    let free: Vec<Cell> = board.grid.cells().filter(|&cell| !taken.contains(cell)).collect();
    free.choose_multiple(rng, count).for_each(|&cell| board.food.insert(cell));
}

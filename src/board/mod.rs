//! The one model of a game in progress: grid, snakes, food and hazards.
//!
//! [`Board`] is generic over the number of 64-bit words in a [`CellSet`]. The default fits every
//! grid, and is all that a priority needs. The search copies a board to the narrowest set that
//! fits it, and the same code then runs on 128 bits for 11x11.

mod cell;
mod cell_set;
mod grid;
mod hazards;
mod mode;
mod snake;
mod symmetry;
mod text;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use cell::{Cell, Direction};
pub use cell_set::CellSet;
pub use grid::Grid;
pub use mode::Mode;
pub use snake::{Cause, Death, Snake};
pub(crate) use symmetry::Canonical;
pub use text::{TextBoard, TextError};
pub(crate) use text::{letter, picture};

use hazards::Hazards;
use snake::SnakeState;

/// The most cells on one side of a grid.
pub const MAX_SIDE: usize = 50;
/// The most snakes on a board.
pub const MAX_SNAKES: usize = 32;
/// The most segments of a snake: four times the cells of the largest board.
pub(crate) const MAX_LENGTH: usize = 10_000;
/// The most hazards on a board that is read, with each of a stack counted. A snail that fills 19x19
/// leaves about 65,000, and no engine's request has room for more than this.
pub(crate) const MAX_HAZARDS: usize = 150_000;
/// The health of a snake that has just eaten.
pub const FULL_HEALTH: i32 = 100;
/// The words in a [`CellSet`] that fits any grid.
pub const ANY_SIZE: usize = (MAX_SIDE * MAX_SIDE).div_ceil(64);
/// How many turns a [`Checkpoint`] can take back.
pub(crate) const MAX_UNDO: usize = 128;

/// Calls a function with the narrowest set of cells that fits: up to 11x11, 19x19 or 25x25, or any.
macro_rules! at_narrowest {
    ($board:expr, $function:ident $arguments:tt) => {
        match $board.grid.area().div_ceil(64) {
            ..=2 => $function::<2> $arguments,
            3..=6 => $function::<6> $arguments,
            7..=10 => $function::<10> $arguments,
            _ => $function::<{ crate::board::ANY_SIZE }> $arguments,
        }
    };
}
pub(crate) use at_narrowest;

/// Adds a word to a hash, more quickly than the standard hasher.
#[inline(always)]
pub(crate) fn mix_hash(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// Everything that decides what the next turn does.
#[derive(Clone, Debug, PartialEq)]
pub struct Board<const WORDS: usize = ANY_SIZE> {
    pub(crate) grid: Grid,
    pub(crate) mode: Mode,
    pub(crate) turn: u32,
    pub(crate) snakes: Vec<Snake<WORDS>>,
    pub(crate) food: CellSet<WORDS>,
    pub(crate) hazards: Hazards<WORDS>,
}

impl<const WORDS: usize> Board<WORDS> {
    pub(crate) fn empty(grid: Grid, mode: Mode) -> Self {
        debug_assert!(grid.area() <= WORDS * 64);
        let hazards = Hazards::none(&grid);
        Self { grid, mode, turn: 0, snakes: Vec::new(), food: CellSet::EMPTY, hazards }
    }

    /// The size and shape of the board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rules in force.
    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    /// The number of turns played.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// All snakes by seat. A snake that dies keeps its seat.
    pub fn snakes(&self) -> &[Snake<WORDS>] {
        &self.snakes
    }

    /// The living snakes, each with its seat.
    pub fn living(&self) -> impl Iterator<Item = (usize, &Snake<WORDS>)> {
        self.snakes.iter().enumerate().filter(|(_, snake)| snake.is_alive())
    }

    /// The living snakes other than the one in seat `you`.
    pub fn rivals(&self, you: usize) -> impl Iterator<Item = &Snake<WORDS>> {
        self.living().filter(move |&(seat, _)| seat != you).map(|(_, snake)| snake)
    }

    /// The cells with food.
    pub fn food(&self) -> &CellSet<WORDS> {
        &self.food
    }

    /// How many hazards are stacked on `cell`.
    pub fn hazards_at(&self, cell: Cell) -> u16 {
        self.hazards.stack(cell)
    }

    /// The cells under a living snake.
    #[inline(always)]
    pub fn occupied(&self) -> CellSet<WORDS> {
        self.living().fold(CellSet::EMPTY, |cells, (_, snake)| cells | snake.cells())
    }

    /// A hash of the grid, the rules and the hazards.
    pub(crate) fn setting_hash(&self) -> u64 {
        let (grid, mut hasher) = (&self.grid, DefaultHasher::new());
        (grid.width(), grid.height(), grid.is_wrapped(), self.mode).hash(&mut hasher);
        // A snail's hazards change with every turn, so they are in the snakes' hash.
        for cell in self.hazards.cells().only_if(!self.mode.snail).iter() {
            (cell, self.hazards_at(cell)).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// A hash of all that a turn changes, but for the food.
    #[inline(always)]
    pub(crate) fn snakes_hash(&self) -> u64 {
        let mut hash = mix_hash(1, self.turn.into());
        for snake in &self.snakes {
            hash = mix_hash(hash, if snake.is_alive() { snake.fingerprint() } else { 0 });
        }
        let trails = self.hazards.cells().only_if(self.mode.snail).iter();
        trails
            .map(|cell| (cell.index() as u64) << 16 | u64::from(self.hazards_at(cell)))
            .fold(hash, mix_hash)
    }

    #[inline(always)]
    pub(crate) fn food_hash(&self) -> u64 {
        self.food.words().iter().copied().fold(1, mix_hash)
    }

    /// The snakes in `seats`, in that order, on a board of another set width.
    pub(crate) fn reseated<const OTHER: usize>(&self, seats: &[usize]) -> Board<OTHER> {
        Board {
            grid: self.grid.clone(),
            mode: self.mode,
            turn: self.turn,
            snakes: seats.iter().map(|&seat| self.snakes[seat].resized()).collect(),
            food: self.food.resized(),
            hazards: self.hazards.resized(),
        }
    }

    /// Notes what a turn can change. A reused checkpoint does not allocate.
    #[inline(always)]
    pub(crate) fn save(&self, checkpoint: &mut Checkpoint<WORDS>) {
        checkpoint.turn = self.turn;
        checkpoint.food = self.food;
        checkpoint.snakes.clear();
        checkpoint.snakes.extend(self.snakes.iter().map(Snake::state));
        if self.mode.snail {
            checkpoint.hazards.copy_from(&self.hazards);
        }
    }

    /// Takes back up to [`MAX_UNDO`] turns played since `checkpoint` was saved.
    #[inline(always)]
    pub(crate) fn restore(&mut self, checkpoint: &Checkpoint<WORDS>) {
        self.turn = checkpoint.turn;
        self.food = checkpoint.food;
        for (snake, state) in self.snakes.iter_mut().zip(&checkpoint.snakes) {
            snake.restore(state);
        }
        if self.mode.snail {
            self.hazards.copy_from(&checkpoint.hazards);
        }
    }
}

/// The parts of a board that a turn changes.
#[derive(Clone, Default)]
pub(crate) struct Checkpoint<const WORDS: usize> {
    turn: u32,
    food: CellSet<WORDS>,
    snakes: Vec<SnakeState<WORDS>>,
    hazards: Hazards<WORDS>,
}

//! A whole game on our own rules, with its food and its shrinking.

use super::{Ladder, Referee, Setup, SetupError, is_over};
use crate::board::{Board, Direction};

/// A game that you make the moves of. The same seed and moves give the same game.
#[derive(Clone, Debug)]
pub struct Simulation {
    board: Board,
    referee: Referee,
}

impl Simulation {
    /// A new game with a ladder's seats and settings.
    pub fn on_ladder(ladder: Ladder, seed: u64) -> Self {
        Self::start(&ladder.setup(), ladder.seats(), seed).expect("a ladder has room for its seats")
    }

    /// A new game of any size, with a ruleset and a map as the official CLI names them.
    pub fn new(
        (width, height): (usize, usize),
        ruleset: &str,
        map: &str,
        snakes: usize,
        seed: u64,
    ) -> Result<Self, SetupError> {
        Self::start(&Setup::new(width, height, ruleset, map)?, snakes, seed)
    }

    /// A game that carries on from `board`, under its own rules.
    pub fn from_board(board: Board, seed: u64) -> Self {
        Self { referee: Referee::taking_over(&board, seed), board }
    }

    pub(crate) fn start(setup: &Setup, snakes: usize, seed: u64) -> Result<Self, SetupError> {
        let (referee, board) = Referee::start(setup, snakes, seed)?;
        Ok(Self { board, referee })
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        is_over(&self.board)
    }

    /// Asks `choose` for the move of each living seat and plays the turn. Then food may appear,
    /// and a royale may shrink.
    pub fn play_turn(&mut self, mut choose: impl FnMut(&Board, usize) -> Direction) {
        let mut moves = vec![Direction::Up; self.board.snakes.len()];
        self.board.living().for_each(|(seat, _)| moves[seat] = choose(&self.board, seat));
        self.referee.play_turn(&mut self.board, &moves);
    }
}

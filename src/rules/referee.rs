//! What an engine does around the turns of a game: its start, its food and its shrinking.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Setup, SetupError, Spawner, play_turn};
use crate::board::{Board, Direction};

/// The same seed gives the same start, and the same food for the same moves.
#[derive(Clone, Debug)]
pub(crate) struct Referee {
    spawner: Spawner,
    pub rng: ChaCha8Rng,
}

impl Referee {
    pub fn start(setup: &Setup, snakes: usize, seed: u64) -> Result<(Self, Board), SetupError> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (board, spawner) = setup.start(snakes, &mut rng)?;
        Ok((Self { spawner, rng }, board))
    }

    /// For a game that carries on from `board`, under its own rules.
    pub fn taking_over(board: &Board, seed: u64) -> Self {
        let spawner = Spawner::new(board, board.mode.constrictor);
        Self { spawner, rng: ChaCha8Rng::seed_from_u64(seed) }
    }

    pub fn play_turn(&mut self, board: &mut Board, moves: &[Direction]) {
        play_turn(board, moves);
        self.spawner.after_turn(board, &mut self.rng);
    }
}

//! Points at random, which make a level err. They come from the position, so its games repeat.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::{Direction, mix_hash};
use crate::brain::{Opinion, Priority, Situation};

/// The most points that it gives a move.
pub struct Noise(pub f32);

impl Priority for Noise {
    fn name(&self) -> &'static str {
        "noise"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let (board, you) = (situation.board(), situation.you());
        // A sum, since engines list the snakes in any order.
        let snakes =
            board.living().map(|(_, snake)| snake.fingerprint()).fold(0, u64::wrapping_add);
        let position = [snakes, you.head().index() as u64, board.turn().into(), board.food_hash()];
        let mut rng = ChaCha8Rng::seed_from_u64(position.into_iter().fold(0, mix_hash));
        Direction::ALL.into_iter().for_each(|way| opinion.add(way, self.0 * rng.random::<f32>()));
    }
}

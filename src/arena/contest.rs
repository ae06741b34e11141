//! The sides of a match and the game that they play, and the playing of one such game.

use std::sync::atomic::{AtomicBool, Ordering};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::ledger::Header;
use super::result::GameResult;
use super::{ArenaError, Entrant, LocalGame, Seating, SideName};
use crate::rules::{Ladder, Setup};

/// Constrictor has no chance in it but a few dozen starts. Without a random opening, a match would
/// repeat the same games, and its intervals would be far too narrow.
const RANDOM_TURNS: u32 = 2;

pub(crate) struct Contest {
    pub setup: Setup,
    pub sides: Vec<Entrant>,
    pub seating: Seating,
    pub timeout_ms: u64,
}

pub(super) struct Played {
    pub result: GameResult,
    /// The log, if logs were asked for and the first side lost.
    pub loss: Option<String>,
}

impl Contest {
    /// Holds everything that must be the same for two games' results to add up.
    pub fn header(&self, snakes: Vec<SideName>) -> Header {
        let Self { setup, sides, seating, timeout_ms } = self;
        let game = [seating.to_string(), setup.to_string(), format!("timeout {timeout_ms} ms")];
        Header::new(sides.iter().map(Entrant::signature).chain(game), snakes, self.ladder())
    }

    /// The ladder whose exact seats and settings these are.
    pub fn ladder(&self) -> Option<Ladder> {
        let seats = self.seating.table(0, 0).len();
        let mut rules = self.setup.clone();
        rules.mode.tournament = false;
        Ladder::ALL.iter().copied().find(|it| it.seats() == seats && it.setup() == rules)
    }

    /// Fails if no game could start.
    pub fn check_room(&self) -> Result<(), ArenaError> {
        self.setup.start(self.seating.table(0, 0).len(), &mut ChaCha8Rng::seed_from_u64(0))?;
        Ok(())
    }

    /// Plays one game, unless `stop` is set before it ends.
    pub(super) fn play(
        &self,
        seed: u64,
        rotation: usize,
        keep_loss: bool,
        stop: &AtomicBool,
    ) -> Result<Option<Played>, ArenaError> {
        let table = self.seating.table(seed, rotation);
        let seats = Vec::from_iter(table.iter().map(|&side| &self.sides[side]));
        let mut game = LocalGame::start(&self.setup, &seats, seed, self.timeout_ms)?;
        let opens_at_random = self.setup.mode.constrictor && self.setup.position.is_none();
        let errors = |game: &LocalGame| game.faults.iter().map(|it| it.errors).sum::<u32>();
        let mut turns = String::new();
        while !game.is_over() {
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let errors_before = errors(&game);
            if opens_at_random && game.frame.board.turn < RANDOM_TURNS {
                game.step_at_random();
            } else {
                game.step();
            }
            // A snake whose server has gone did not lose. One that is there answers for its errors.
            if errors(&game) > errors_before || game.is_over() {
                game.check_snakes()?;
            }
            if keep_loss {
                turns += &game.log_lines();
            }
        }
        let result = GameResult::of(&game, &table, seed, rotation);
        let own_seats = (0..table.len()).filter(|&seat| table[seat] == 0);
        let owner = own_seats.min_by_key(|&seat| game.place(seat));
        let is_kept = keep_loss && owner.is_some() && result.score == 0.0;
        Ok(Some(Played { loss: is_kept.then(|| game.log_header(owner) + &turns), result }))
    }
}

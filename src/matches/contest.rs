//! The sides of a match and the game that they play, and the playing of one such game.

use std::sync::atomic::AtomicBool;

use super::fixture::{Fixture, Logs};
use super::ledger::Header;
use super::result::Played;
use super::{Entrant, MatchError, Seating, SideName};
use crate::board::Direction;
use crate::rules::{Ladder, Setup, Simulation};

pub(crate) struct Contest {
    pub setup: Setup,
    pub sides: Vec<Entrant>,
    pub seating: Seating,
    pub timeout_ms: u64,
    /// What the first side is made to play first.
    pub first_move: Option<Direction>,
}

impl Contest {
    /// Holds everything that must be the same for two games' results to add up.
    pub fn header(&self, snakes: Vec<SideName>) -> Header {
        let Self { setup, sides, seating, timeout_ms, first_move } = self;
        let game = [seating.to_string(), setup.to_string(), format!("timeout {timeout_ms} ms")];
        let game = game.into_iter().chain(first_move.map(|way| format!("first move {way}")));
        Header::new(sides.iter().map(Entrant::signature).chain(game), snakes, self.ladder())
    }

    /// The ladder whose exact seats and settings these are.
    pub fn ladder(&self) -> Option<Ladder> {
        self.setup.ladder(self.seating.table(0).len())
    }

    /// Fails if no game could start.
    pub fn check_room(&self) -> Result<(), MatchError> {
        Simulation::start(&self.setup, self.seating.table(0).len(), 0)?;
        Ok(())
    }

    /// Plays one game, unless `stop` is set before it ends.
    pub(super) fn play(
        &self,
        seed: u64,
        rotation: usize,
        keep_loss: bool,
        stop: &AtomicBool,
    ) -> Result<Option<Played>, MatchError> {
        let table = self.seating.table(rotation);
        let seats = Vec::from_iter(table.into_iter().map(|side| (side, self.sides[side].clone())));
        seats.iter().try_for_each(|(_, entrant)| entrant.check())?;
        let Self { setup, timeout_ms, first_move, .. } = self;
        let logs = if keep_loss { Logs::LossesOf(0) } else { Logs::None };
        let fixture = Fixture {
            setup,
            timeout_ms: *timeout_ms,
            seats,
            seed,
            rotation,
            first_move: *first_move,
            logs,
        };
        fixture.play(stop, &|_, gone| Err(gone))
    }
}

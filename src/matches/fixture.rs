//! One game of a match: who sits where, and playing it to a result.

use std::sync::atomic::{AtomicBool, Ordering};

use super::result::{GameResult, Played};
use super::{Entrant, LocalGame, MatchError};
use crate::board::Direction;
use crate::files::checksum;
use crate::rules::Setup;

/// Constrictor has no chance in it but a few dozen starts. Without a random opening, a match would
/// repeat the same games, and its intervals would be far too narrow.
const RANDOM_TURNS: u32 = 2;

pub(super) struct Fixture<'a> {
    pub setup: &'a Setup,
    pub timeout_ms: u64,
    /// The side in each seat, by its number.
    pub seats: Vec<(usize, Entrant)>,
    pub seed: u64,
    pub rotation: usize,
    /// What side 0 is made to play first.
    pub first_move: Option<Direction>,
    pub logs: Logs,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Logs {
    None,
    /// Where this side lost.
    LossesOf(usize),
    /// Those, and every game as well.
    AllAndLossesOf(Option<usize>),
}

impl Fixture<'_> {
    /// Plays the game, unless `stop` is set before it ends. `on_gone` is told of a side whose server has
    /// gone or changed. If it gives no error, the game goes on, and that side forfeits.
    pub fn play(
        &self,
        stop: &AtomicBool,
        on_gone: &dyn Fn(usize, MatchError) -> Result<(), MatchError>,
    ) -> Result<Option<Played>, MatchError> {
        let (table, entrants): (Vec<_>, Vec<_>) =
            self.seats.iter().map(|(side, it)| (*side, it)).unzip();
        let mut game = LocalGame::start(self.setup, &entrants, self.seed, self.timeout_ms)?;
        let opens_at_random = self.setup.mode.constrictor && self.setup.position.is_none();
        let mut forced = table.iter().position(|&side| side == 0).zip(self.first_move);
        let (mut turns, mut course) = (String::new(), String::new());
        while !game.is_over() {
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let before = game.faults.clone();
            if opens_at_random && game.frame.board.turn < RANDOM_TURNS {
                game.step_at_random();
            } else {
                game.step_forcing(forced.take());
            }
            // A snake whose server has gone did not lose. One that is there answers for its errors.
            for (seat, &side) in table.iter().enumerate() {
                let faults = &game.faults[seat];
                let is_suspect = faults.errors > before[seat].errors || game.is_over();
                let has_missed = faults.errors + faults.late > 0;
                if is_suspect
                    && !faults.forfeited
                    && let Err(error) = game.check_snake(seat)
                {
                    on_gone(side, error)?;
                    game.faults[seat].forfeited = has_missed;
                }
            }
            course.extend(game.moves().iter().map(|way| &way.name()[..1]));
            if self.logs != Logs::None {
                turns += &game.log_lines();
            }
        }
        let mut result = GameResult::of(&game, &table, self.seed, self.rotation);
        let is_settled = self.setup.position.is_some() && !self.setup.has_chance();
        result.course = is_settled.then(|| checksum(&course));
        let (loser, keeps_all) = match self.logs {
            Logs::None => (None, false),
            Logs::LossesOf(side) => (Some(side), false),
            Logs::AllAndLossesOf(side) => (side, true),
        };
        let own_seats = (0..table.len()).filter(|&seat| Some(table[seat]) == loser);
        let owner = own_seats.min_by_key(|&seat| game.place(seat));
        let has_lost = |&seat: &usize| {
            !game.frame.board.snakes[seat].is_alive() && game.frame.board.living().count() > 0
        };
        let loss = owner.filter(has_lost).map(|seat| game.log_header(Some(seat)) + &turns);
        Ok(Some(Played { loss, log: keeps_all.then(|| game.log_header(None) + &turns), result }))
    }
}

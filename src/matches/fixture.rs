//! One game of a match: who sits where, and playing it to a result.

use std::sync::atomic::{AtomicBool, Ordering};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::attendance::Attendee;
use super::result::{GameKey, GameLine};
use super::{Absence, Fault, LocalGame, Match, MatchError, Seating};
use crate::files::checksum;

/// How far a budget in nodes varies where the game itself has no chance in it. Timing does that in
/// the arena. Without it, a few dozen starts would give a few dozen games.
const BUDGET_SPREAD: f64 = 0.2;
/// Two snakes that never vary may draw for ever.
const MOST_REPLAYS: u32 = 20;

pub(super) struct Fixture<'a> {
    pub plan: &'a Match,
    pub key: GameKey,
    /// The side in each seat, and who that is.
    pub table: Vec<usize>,
    pub seats: Vec<Attendee>,
    /// The side that is measured, whose losses are kept.
    pub first_side: Option<usize>,
    pub keeps_logs: bool,
}

pub(super) struct Played {
    pub line: GameLine,
    pub log: Option<String>,
    /// The log from the first side's seat, if that side lost.
    pub loss: Option<String>,
}

/// Is told of a side whose server has gone or changed. Unless it fails, that side forfeits.
type OnAbsent<'a> = dyn Fn(usize, Absence) -> Result<(), MatchError> + 'a;
/// `None` for a game that was stopped.
type Ended = Result<Option<Played>, MatchError>;

impl Fixture<'_> {
    /// A tournament plays a draw again on another seed, and counts those `replays` from 0.
    pub fn play(&self, replays: u32, stop: &AtomicBool, on_absent: &OnAbsent) -> Ended {
        let (Self { table, .. }, setup) = (self, &self.plan.setup);
        let mut game = self.start(self.key.0.wrapping_add(u64::from(replays) << 32))?;
        let (mut turns, mut moves) = (String::new(), String::new());
        while !game.is_over() {
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let (asked, is_over) = (game.step(), game.is_over());
            for (at, seat) in game.seats.iter_mut().enumerate().filter(|(_, it)| !it.forfeited) {
                // A snake that still answers a greeting answers for its errors too.
                let has_erred = asked.contains(&at) && matches!(seat.fault, Some(Fault::Error(_)));
                if let Some(Err(absence)) = (has_erred || is_over).then(|| seat.entrant.greet()) {
                    on_absent(table[at], absence)?;
                    seat.forfeited = seat.fault.is_some();
                }
            }
            moves.extend(game.seats.iter().map(|seat| &seat.last_move.name()[..1]));
            turns.extend(self.keeps_logs.then(|| game.log_lines()));
        }
        let course = (setup.position.is_some() && !setup.has_chance()).then(|| checksum(&moves));
        let line = GameLine { course, replays, ..GameLine::of(&game, table, self.key) };
        if setup.mode.tournament && line.winner.is_none() && replays < MOST_REPLAYS {
            return self.play(replays + 1, stop, on_absent);
        }
        let result = game.result();
        let own_seats = (0..table.len()).filter(|&seat| Some(table[seat]) == self.first_side);
        let own = own_seats.min_by_key(|&it| result.place(it));
        let loser = own.filter(|&it| result.place(it) > 1);
        // A club night's games are nobody's own.
        let owner = own.filter(|_| !matches!(self.plan.seating, Seating::Tables { .. }));
        let log = |owner| self.keeps_logs.then(|| game.log_header(owner) + &turns);
        Ok(Some(Played { line, log: log(owner), loss: loser.and_then(|seat| log(Some(seat))) }))
    }

    fn start(&self, seed: u64) -> Result<LocalGame, MatchError> {
        let Match { setup, timeout_ms, opening, .. } = self.plan;
        let mut entrants = Vec::from_iter(self.seats.iter().map(|it| it.entrant.clone()));
        if setup.position.is_none() && !setup.has_chance() {
            // By seat, so that sides which change seats also change their luck.
            let mut rng = ChaCha8Rng::seed_from_u64(!seed);
            let mut factor = || 1.0 + rng.random_range(-BUDGET_SPREAD..BUDGET_SPREAD);
            entrants.iter_mut().for_each(|entrant| entrant.scale_nodes(factor()));
        }
        let mut game = LocalGame::new(setup, entrants, seed, *timeout_ms, *opening)?;
        for (seat, attendee) in game.seats.iter_mut().zip(&self.seats) {
            seat.forfeited = attendee.absence.is_some();
        }
        Ok(game)
    }
}

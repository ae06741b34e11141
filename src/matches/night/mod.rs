//! A match of more than two sides, as a club holds one: a new table for each game, and snakes that
//! come late, crash, or join between runs.

mod pairing;
mod roll;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

pub(crate) use roll::Guest;

use super::fixture::{Fixture, Logs};
use super::ledger::Header;
use super::result::Results;
use super::run::OnGame;
use super::{Entrant, Ledger, MatchError, SideName, Summary};
use crate::rules::{Ladder, Setup, Simulation};
use pairing::{Pairing, whole_rounds};

pub(crate) struct Night {
    setup: Setup,
    seats: usize,
    timeout_ms: u64,
    /// Each game has a seed of its own, from this one on.
    first_seed: u64,
    games: u64,
    /// How many games each side has, once all are played.
    share: u64,
}

struct Progress<'a> {
    guests: &'a mut [Guest],
    /// Each guest's number among the sides of `header`, once it has been up.
    sides: Vec<Option<usize>>,
    header: Header,
    ledger: Option<Ledger>,
    results: Results,
    pairing: Pairing,
    next_seed: u64,
    /// The games of this run's seeds that have been dealt, and those that have ended.
    dealt: u64,
    done: u64,
}

impl Night {
    /// `games` is rounded up, so that each of `sides` has as many.
    pub fn new(
        setup: Setup,
        (sides, seats): (usize, usize),
        timeout_ms: u64,
        first_seed: u64,
        games: u64,
    ) -> Result<Self, MatchError> {
        Simulation::start(&setup, seats, 0)?;
        let games = whole_rounds(games, sides, seats);
        Ok(Self {
            setup,
            seats,
            timeout_ms,
            first_seed,
            games,
            share: games * seats.min(sides) as u64 / sides as u64,
        })
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn ladder(&self) -> Option<Ladder> {
        self.setup.ladder(self.seats)
    }

    fn header(&self) -> Header {
        Header::of_night(
            self.seats,
            [self.setup.to_string(), format!("timeout {} ms", self.timeout_ms)],
            self.ladder(),
        )
    }

    /// Opens the folder that keeps its results and games, and adds the guests who are new to it.
    pub fn ledger(&self, folder: &Path, guests: &[Guest]) -> Result<Ledger, MatchError> {
        let mut header = self.header();
        let up = Vec::from_iter(guests.iter().filter_map(Guest::entrant));
        up.iter().for_each(|entrant| header.add(entrant));
        let is_planned = |(seed, rotation)| {
            rotation == 0 && (self.first_seed..self.first_seed + self.games).contains(&seed)
        };
        let ledger = Ledger::open(folder, &header, is_planned)?;
        let mut taken = Vec::new();
        for entrant in up {
            taken.push(ledger.enrol(entrant, &taken)?.0);
        }
        Ok(ledger)
    }

    /// Plays the games that `ledger` lacks on the current thread pool, until `stop` is set. `tell` hears
    /// who comes and goes. The summary is of all the games that were finished, also after a failure.
    pub fn run(
        &self,
        guests: &mut [Guest],
        mut ledger: Option<Ledger>,
        stop: &AtomicBool,
        on_game: &OnGame,
        tell: &(dyn Fn(String) + Sync),
    ) -> (Summary, Result<(), MatchError>) {
        let results = ledger.as_mut().map(|it| std::mem::take(&mut it.earlier)).unwrap_or_default();
        let seeds = self.first_seed..self.first_seed + self.games;
        let mut pairing = Pairing::default();
        results.values().for_each(|game| pairing.add(&game.sides));
        let done = results.range((seeds.start, 0)..(seeds.end, 0)).count() as u64;
        let (sides, header) = (vec![None; guests.len()], self.header());
        let progress = Mutex::new(Progress {
            guests,
            sides,
            header,
            ledger,
            results,
            pairing,
            next_seed: seeds.start,
            dealt: done,
            done,
        });
        let lock = || progress.lock().expect("no game panics while it holds the lock");
        let on_gone = |side, error: MatchError| {
            let mut progress = lock();
            let guest = progress.guest(side);
            progress.guests[guest].miss(&error).into_iter().for_each(tell);
            Ok(())
        };
        let deal =
            || (!stop.load(Ordering::Relaxed)).then(|| self.deal(&mut lock(), tell).transpose())?;
        let ended = std::iter::from_fn(deal).par_bridge().try_for_each(|fixture| {
            let Some(played) = fixture?.play(stop, &on_gone)? else { return Ok(()) };
            let mut progress = lock();
            progress.ledger.iter().try_for_each(|ledger| ledger.add(&played))?;
            progress.results.insert(played.result.key(), played.result);
            progress.done += 1;
            on_game(progress.done, &|| self.summary(&progress));
            Ok(())
        });
        (self.summary(&lock()), ended)
    }

    /// The next game, if there is one. Past the planned ones it deals only for a newcomer to catch up.
    fn deal(
        &self,
        progress: &mut Progress,
        tell: &dyn Fn(String),
    ) -> Result<Option<Fixture<'_>>, MatchError> {
        let present = progress.call_the_roll(tell)?;
        let is_behind = |&side: &usize| progress.pairing.games(side) + 1 < self.share.max(2);
        if progress.dealt >= self.games && !present.iter().any(is_behind) {
            return Ok(None);
        }
        if progress.guests.iter().filter(|guest| guest.absence.is_none()).count() < 2 {
            return Err(MatchError::TooFewUp);
        }
        let is_played =
            |seed| progress.results.range((seed, 0)..=(seed, usize::MAX)).next().is_some();
        let seed = (progress.next_seed..).find(|&seed| !is_played(seed)).unwrap_or_default();
        (progress.next_seed, progress.dealt) = (seed + 1, progress.dealt + 1);
        let table = progress.pairing.table(&present, self.seats, seed);
        progress.pairing.add(&Vec::from_iter(BTreeSet::from_iter(table.iter().copied())));
        let seated = |side: usize| {
            let guest = &progress.guests[progress.guest(side)];
            let entrant = guest.entrant.clone().expect("a side has been up");
            (side, guest.absence.clone().map_or(entrant.clone(), |cause| entrant.down(cause)))
        };
        Ok(Some(Fixture {
            setup: &self.setup,
            timeout_ms: self.timeout_ms,
            seats: table.into_iter().map(seated).collect(),
            seed,
            rotation: 0,
            first_move: None,
            logs: if progress.ledger.is_some() {
                Logs::AllAndLossesOf(progress.sides[0])
            } else {
                Logs::None
            },
        }))
    }

    /// A guest who never came is listed too, with no games.
    fn summary(&self, progress: &Progress) -> Summary {
        let mut names = progress.header.snakes.clone();
        for guest in progress.guests.iter().filter(|guest| guest.entrant.is_none()) {
            if names.iter().all(|side| side.name != guest.name) {
                names.push(SideName { name: guest.name.clone(), plays: None });
            }
        }
        Summary::of(&names, self.ladder(), &Vec::from_iter(progress.results.values()), None)
    }
}

impl Progress<'_> {
    fn guest(&self, side: usize) -> usize {
        self.sides.iter().position(|&it| it == Some(side)).expect("only guests are seated")
    }

    /// Greets the guests, and returns the sides that take part.
    fn call_the_roll(&mut self, tell: &dyn Fn(String)) -> Result<Vec<usize>, MatchError> {
        for at in 0..self.guests.len() {
            self.guests[at].greet().into_iter().for_each(tell);
            let is_new = self.sides[at].is_none() && !self.guests[at].has_left;
            let Some(entrant) = self.guests[at].entrant.clone().filter(|_| is_new) else {
                continue;
            };
            match self.enrol(&entrant) {
                Ok(side) => self.sides[at] = Some(side),
                Err(error @ MatchError::Ledger { .. }) => {
                    self.guests[at].miss(&error).into_iter().for_each(tell)
                }
                Err(error) => return Err(error),
            }
        }
        let staying = self.guests.iter().zip(&self.sides).filter(|(guest, _)| !guest.has_left);
        Ok(staying.filter_map(|(_, side)| *side).collect())
    }

    fn enrol(&mut self, entrant: &Entrant) -> Result<usize, MatchError> {
        let Some(ledger) = &self.ledger else {
            self.header.add(entrant);
            return Ok(self.header.snakes.len() - 1);
        };
        let (side, header) =
            ledger.enrol(entrant, &Vec::from_iter(self.sides.iter().flatten().copied()))?;
        self.header = header;
        Ok(side)
    }
}

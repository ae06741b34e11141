//! The runner: deals the games of a match to its entrants, and plays them on all cores.

use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::attendance::{Attendee, take_sides};
use super::fixture::{Fixture, Played};
use super::header::Header;
use super::ledger::Ledger;
use super::pairing::Pairing;
use super::result::GameKey;
use super::{Absence, Entrant, MatchError, Opening, Results, Seating, Sprt};
use crate::rules::{Setup, Simulation};

/// The games that are to be played.
#[derive(Clone)]
pub(crate) struct Match {
    pub setup: Setup,
    pub seating: Seating,
    pub first_seed: u64,
    /// It is rounded up, so that all sides have as many.
    pub games: u64,
    pub timeout_ms: u64,
    pub opening: Opening,
    pub sprt: Option<Sprt>,
    /// Whether its folder keeps every game, as that of a club night always does.
    pub keeps_all: bool,
}

/// A match that is being played.
pub(crate) struct Run<'a> {
    pub results: Results,
    /// Whether games are logged. With no folder, the logs of the losses go into the results.
    pub keeps_logs: bool,
    plan: &'a Match,
    seeds: Range<u64>,
    /// The games that each side of a club night is due. One that came late catches up to it.
    due: u64,
    attendees: Vec<Attendee>,
    ledger: Option<Ledger>,
    pairing: Pairing,
    /// The first game that has not been dealt.
    next: GameKey,
}

pub(crate) enum Event<'a> {
    /// A game has been added to these.
    Played(&'a Results),
    /// Who comes and goes at a club night.
    News(String),
}

type OnEvent<'a> = dyn Fn(Event) + Sync + 'a;

impl Match {
    pub fn new(setup: Setup, seating: Seating, first_seed: u64, games: u64) -> Self {
        let (timeout_ms, opening) = (u64::MAX, Opening::default());
        Self {
            setup,
            seating,
            first_seed,
            games,
            timeout_ms,
            opening,
            sprt: None,
            keeps_all: false,
        }
    }

    /// Plays it all with no folder, on the current thread pool.
    pub fn play(&self, entrants: &[Entrant]) -> Result<Results, MatchError> {
        let (results, ended) = self.open(entrants, None)?.play(&AtomicBool::new(false), &|_| {});
        ended.map(|()| results)
    }

    /// Gets ready to play the games that `folder` lacks. Only a club night may have entrants that
    /// have not answered a greeting yet.
    pub fn open(&self, entrants: &[Entrant], folder: Option<&Path>) -> Result<Run<'_>, MatchError> {
        Simulation::start(&self.setup, self.seating.seats(), 0)?;
        let first = self.first_seed;
        let mut seeds = first..first + self.seating.seeds_for(self.games, entrants.len());
        let mut results = Results::new(Header::of(self, entrants));
        let rotations = self.seating.games_per_seed();
        let is_planned = |(seed, rotation)| seeds.contains(&seed) && rotation < rotations;
        let ledger = folder
            .map(|it| Ledger::open(it, &mut results, self.keeps_all, is_planned))
            .transpose()?;
        let (asked, mut sides) = (first..first + self.games, entrants.len());
        if sides < results.header.snakes.len() && results.count(&asked) == self.games {
            // The night is over, and its games are not shared out anew among fewer.
            (seeds, sides) = (asked, results.header.snakes.len());
        }
        let due = (seeds.end - first) * self.seating.seats().min(sides) as u64 / sides as u64;
        let mut attendees = Vec::from_iter(entrants.iter().cloned().map(Attendee::new));
        let refusals = take_sides(&mut attendees, &mut results.header);
        refusals.into_iter().next().map_or(Ok(()), |(_, refusal)| Err(refusal))?;
        let mut pairing = Pairing::default();
        results.games.values().for_each(|game| pairing.add(&game.sides));
        let (plan, keeps_logs, next) = (self, folder.is_some(), (first, 0));
        Ok(Run { results, keeps_logs, plan, seeds, due, attendees, ledger, pairing, next })
    }
}

impl<'a> Run<'a> {
    /// How many of the planned games have been played, and how many there are.
    pub fn progress(&self) -> (u64, u64) {
        let per_seed = self.plan.seating.games_per_seed() as u64;
        (self.results.count(&self.seeds), (self.seeds.end - self.seeds.start) * per_seed)
    }

    /// Plays on the current thread pool until `stop` is set. The results hold every game that ended,
    /// also after a failure.
    pub fn play(self, stop: &AtomicBool, tell: &OnEvent) -> (Results, Result<(), MatchError>) {
        let run = Mutex::new(self);
        let lock = || run.lock().expect("no game panics while it holds the lock");
        let deal = || (!stop.load(Ordering::Relaxed)).then(|| lock().deal(tell).transpose())?;
        let ended = std::iter::from_fn(deal).par_bridge().try_for_each(|fixture| {
            let played = fixture?.play(0, stop, &|side, why| lock().miss(side, &why, tell))?;
            played.map_or(Ok(()), |played| lock().record(played, tell))
        });
        (run.into_inner().expect("no game has panicked").results, ended)
    }

    fn deal(&mut self, tell: &OnEvent) -> Result<Option<Fixture<'a>>, MatchError> {
        let (plan, key) = (self.plan, self.first_unplayed(self.next));
        let mut news = Vec::from_iter(self.attendees.iter_mut().filter_map(Attendee::greet));
        for (at, refusal) in take_sides(&mut self.attendees, &mut self.results.header) {
            news.extend(self.attendees[at].leave(refusal.to_string()));
        }
        let is_night = self.results.header.is_night();
        news.into_iter().filter(|_| is_night).for_each(|it| tell(Event::News(it)));
        let staying = self.attendees.iter().filter(|attendee| !attendee.has_left);
        let staying = Vec::from_iter(staying.filter_map(|attendee| attendee.side));
        let is_behind = |&side: &usize| is_night && self.pairing.games(side) + 1 < self.due.max(2);
        let is_due = self.seeds.contains(&key.0) || staying.iter().any(is_behind);
        if !is_due || self.is_decided() {
            return Ok(None);
        }
        self.check_enough_are_up()?;
        let table = match plan.seating {
            Seating::Tables { seats } => self.pairing.table(&staying, seats, key.0),
            _ => plan.seating.table(key.1),
        };
        self.pairing.add(&table);
        self.next = plan.seating.after(key);
        let seats = table.iter().map(|&side| self.attendee(side).clone()).collect();
        let (first_side, keeps_logs) = (self.attendees[0].side, self.keeps_logs);
        Ok(Some(Fixture { plan, key, table, seats, first_side, keeps_logs }))
    }

    /// The test reads whole seeds in order, so that it does not matter which game ends first. As it
    /// reads them all each time, it is asked ever more seldom.
    fn is_decided(&self) -> bool {
        let is_time = self.next.0.is_multiple_of(1 + self.results.games.len() as u64 / 256);
        let Some(sprt) = self.plan.sprt.filter(|_| is_time) else { return false };
        let (unfinished, _) = self.first_unplayed((self.seeds.start, 0));
        sprt.read(&self.results, unfinished).0.passed.is_some()
    }

    fn first_unplayed(&self, mut key: GameKey) -> GameKey {
        while self.results.games.contains_key(&key) {
            key = self.plan.seating.after(key);
        }
        key
    }

    /// A club night needs two entrants, and any other match all of its own.
    fn check_enough_are_up(&self) -> Result<(), MatchError> {
        let absences = Vec::from_iter(self.attendees.iter().filter_map(|it| it.absence.as_deref()));
        let spare = if self.results.header.is_night() { self.attendees.len() - 2 } else { 0 };
        if absences.len() > spare { Err(MatchError::TooFewUp(absences.join("; "))) } else { Ok(()) }
    }

    fn miss(&mut self, side: usize, absence: &Absence, tell: &OnEvent) -> Result<(), MatchError> {
        let news = self.attendee(side).miss(absence);
        self.check_enough_are_up().map(|()| news.into_iter().for_each(|it| tell(Event::News(it))))
    }

    fn attendee(&mut self, side: usize) -> &mut Attendee {
        self.attendees.iter_mut().find(|it| it.side == Some(side)).expect("only they are seated")
    }

    fn record(&mut self, played: Played, tell: &OnEvent) -> Result<(), MatchError> {
        match &mut self.ledger {
            Some(ledger) => ledger.add(&self.results.header, &played)?,
            None => self.results.losses.extend(played.loss.map(|log| (played.line.seed, log))),
        }
        self.results.games.insert(played.line.key(), played.line);
        tell(Event::Played(&self.results));
        Ok(())
    }
}

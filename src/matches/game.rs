//! One local game: a [`Simulation`] whose moves come from entrants, with its log.

use std::hash::{BuildHasher, RandomState};
use std::iter::zip;
use std::time::{Duration, Instant};

use super::entrant::{Mind, Reply};
use super::{Entrant, Fault, Faults};
use crate::board::{Direction, Mode, Snake};
use crate::files::checksum;
use crate::record::Notes;
use crate::rules::{GameResult, Ladder, Setup, SetupError, Simulation};
use crate::wire::{Frame, GameInfo, Identity};

/// How the id of every local game starts.
pub(super) const ID_PREFIX: &str = "local-";

/// A move that a seat is given, if any.
type Given = Option<Direction>;

pub(crate) struct LocalGame {
    pub frame: Frame,
    pub seats: Vec<Seat>,
    /// Whether remote snakes are asked at the same time, and not one after another.
    pub asks_at_once: bool,
    simulation: Simulation,
    opening: Opening,
    /// The turn that was just played, with its notes for the log.
    previous: Option<(Frame, Notes)>,
}

/// The moves of a game that are not the snakes' own.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Opening {
    pub random_turns: u32,
    /// A seat, and what it is made to play first.
    pub forced: Option<(usize, Direction)>,
}

pub(crate) struct Seat {
    pub entrant: Entrant,
    /// A snake that gives no move repeats this one.
    pub last_move: Direction,
    pub faults: Faults,
    /// That of its latest reply.
    pub fault: Option<Fault>,
    /// Its server went away. It is called no more, and places last.
    pub forfeited: bool,
    mind: Mind,
}

impl LocalGame {
    pub fn new(
        setup: &Setup,
        entrants: Vec<Entrant>,
        seed: u64,
        timeout_ms: u64,
        opening: Opening,
    ) -> Result<Self, SetupError> {
        let mut simulation = Simulation::start(setup, entrants.len(), seed)?;
        simulation.name_snakes(entrants.iter().map(|it| &*it.name));
        let board = simulation.board().clone();
        let game = GameInfo {
            id: game_id(setup, &entrants, seed, opening),
            ruleset: setup.ruleset.clone(),
            map: setup.map.clone(),
            source: if board.mode.tournament { Mode::TOURNAMENT } else { "custom" }.into(),
            timeout_ms,
        };
        let identity = |(seat, entrant): (usize, &Entrant)| Identity {
            id: format!("seat-{seat}"),
            name: entrant.name.clone(),
            look: entrant.profile().map(|it| it.look.clone()).unwrap_or_default(),
            ..Identity::default()
        };
        let snakes = entrants.iter().enumerate().map(identity).collect();
        let heading = |snake: &Snake| board.grid.direction(snake.body().nth(1)?, snake.head());
        let seat = |(entrant, snake): (Entrant, _)| {
            let mind = entrant.mind(Ladder::of(&board, board.snakes.len()));
            let (last_move, faults) = (heading(snake).unwrap_or(Direction::Up), Faults::default());
            Seat { entrant, last_move, faults, fault: None, forfeited: false, mind }
        };
        let seats = entrants.into_iter().zip(&board.snakes).map(seat).collect();
        let frame = Frame { game, board, snakes };
        Ok(Self { frame, seats, asks_at_once: false, simulation, opening, previous: None })
    }

    pub fn is_over(&self) -> bool {
        self.simulation.is_over()
    }

    pub fn result(&self) -> GameResult {
        let mut result = self.simulation.result();
        zip(&mut result.fates, &self.seats).for_each(|(it, seat)| it.forfeited = seat.forfeited);
        result
    }

    /// Asks each living snake for its move, and plays the turn. Returns the seats that were asked.
    pub fn step(&mut self) -> Vec<usize> {
        if self.previous.is_none() {
            self.notify("/start");
        }
        let (before, mut notes) = (self.frame.clone(), Notes::default());
        let is_random = before.board.turn < self.opening.random_turns;
        let given = is_random.then(|| self.simulation.random_moves()).flatten();
        let asked = if given.is_none() { self.ask(&mut notes) } else { Vec::new() };
        if let Some((seat, direction)) = self.opening.forced.take() {
            self.seats[seat].last_move = direction;
        }
        self.play_turn(before, notes, given.into_iter().flatten().map(Some));
        if self.is_over() {
            self.notify("/end");
            let observers = self.seats.iter_mut().filter_map(|seat| seat.mind.observer.take());
            observers.for_each(|observer| observer.end(&self.frame));
        }
        asked
    }

    /// Plays a turn with these moves, by seat, and asks nobody. A seat with none repeats its last.
    pub fn step_with(&mut self, moves: impl Iterator<Item = Given>) {
        self.play_turn(self.frame.clone(), Notes::default(), moves);
    }

    fn notify(&self, webhook: &str) {
        for (at, seat) in self.seats.iter().enumerate().filter(|(_, seat)| !seat.forfeited) {
            seat.entrant.remote().inspect(|remote| remote.notify(webhook, &self.frame, at));
        }
    }

    fn ask(&mut self, notes: &mut Notes) -> Vec<usize> {
        let frame = &self.frame;
        let ask = |(at, seat): (usize, &mut Seat)| {
            let start = Instant::now();
            (at, seat.entrant.choose(frame, at, &mut seat.mind), start.elapsed())
        };
        let seats = self.seats.iter_mut().enumerate();
        let (at_once, in_turn): (Vec<_>, Vec<_>) = seats
            .filter(|(at, seat)| frame.board.snakes[*at].is_alive() && !seat.forfeited)
            .partition(|(_, seat)| self.asks_at_once && seat.entrant.remote().is_some());
        let replies = std::thread::scope(|scope| {
            let calls = Vec::from_iter(at_once.into_iter().map(|it| scope.spawn(move || ask(it))));
            let mut replies = Vec::from_iter(in_turn.into_iter().map(ask));
            replies.extend(calls.into_iter().map(|call| call.join().expect("a call cannot panic")));
            replies
        });
        let hear = |(at, reply, time): (usize, Reply, Duration)| {
            let (snake, seat) = (&mut self.frame.snakes[at], &mut self.seats[at]);
            // The timings of built-in snakes would make a log unrepeatable.
            snake.latency_ms = seat.entrant.remote().map(|_| time.as_millis() as u64);
            seat.faults.asked += 1;
            match &reply {
                Ok(direction) => seat.last_move = *direction,
                Err(Fault::Late) => {
                    seat.faults.late += 1;
                    snake.latency_ms = Some(self.frame.game.timeout_ms);
                    notes.late.insert(snake.id.clone());
                }
                Err(Fault::Error(cause)) => {
                    seat.faults.errors += 1;
                    seat.faults.first_error.get_or_insert_with(|| cause.clone());
                    notes.failed.insert(snake.id.clone());
                }
            }
            seat.fault = reply.err();
            at
        };
        replies.into_iter().map(hear).collect()
    }

    fn play_turn(&mut self, before: Frame, mut notes: Notes, given: impl Iterator<Item = Given>) {
        zip(&mut self.seats, given)
            .for_each(|(it, way)| it.last_move = way.unwrap_or(it.last_move));
        self.simulation.play_turn(|_, seat| self.seats[seat].last_move);
        self.frame.board.clone_from(self.simulation.board());
        for (seat, _) in before.board.living() {
            if !self.frame.board.snakes[seat].is_alive() {
                notes.moves.insert(before.snakes[seat].id.clone(), self.seats[seat].last_move);
            }
        }
        self.previous = Some((before, notes));
    }

    /// The first line of the log, which can say whose game it is.
    pub fn log_header(&self, owner: Option<usize>) -> String {
        let you = owner.map(|seat| self.frame.snakes[seat].id.clone());
        Notes::header(you).line(self.frame.game_json())
    }

    /// What the log gains at the start, and then after each step. A turn's line tells of its fatal
    /// moves and late replies, so it comes once that turn is played.
    pub fn log_lines(&self) -> String {
        let line = |frame: &Frame, notes: &Notes| {
            notes.line(frame.request_json(frame.board.living().next().map_or(0, |(seat, _)| seat)))
        };
        let mut lines = match &self.previous {
            Some((frame, notes)) => line(frame, notes),
            None => self.log_header(None),
        };
        if self.is_over() {
            let gone = self.frame.snakes.iter().zip(&self.seats).filter(|(_, it)| it.forfeited);
            let forfeits = gone.map(|(snake, _)| snake.id.clone()).collect();
            lines += &line(&self.frame, &Notes::default());
            lines += &Notes { forfeits, ..Notes::default() }.line(self.frame.result_json());
        }
        lines
    }
}

/// Two games share an id only if they are the same game, move for move.
fn game_id(setup: &Setup, entrants: &[Entrant], seed: u64, opening: Opening) -> String {
    let snakes = entrants
        .iter()
        .map(|it| Some((&it.name, it.description(), it.nodes().filter(|_| it.repeats())?)));
    let mark = match snakes.collect::<Option<Vec<_>>>() {
        Some(snakes) => checksum(&format!("{setup} {snakes:?} {opening:?}")),
        None => format!("{:016x}", RandomState::new().hash_one(seed)),
    };
    format!("{ID_PREFIX}{seed}-{mark}")
}

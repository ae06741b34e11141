//! One local game.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use super::{Controller, Entrant, Fault, MatchError};
use crate::board::{Direction, Mode, Snake};
use crate::files::checksum;
use crate::record::Notes;
use crate::rules::{GameResult, Setup, SetupError, Simulation};
use crate::wire::{Frame, GameInfo, Identity};

/// How the id of every local game starts.
pub(super) const ID_PREFIX: &str = "local-";

pub(crate) struct LocalGame {
    pub frame: Frame,
    /// By seat.
    pub faults: Vec<Faults>,
    /// Whether remote snakes are asked at the same time, and not one after another.
    pub asks_at_once: bool,
    controllers: Vec<Box<dyn Controller>>,
    /// A snake that gives no move repeats its last one.
    moves: Vec<Direction>,
    /// The turn that was just played, with its notes for the log.
    previous: Option<(Frame, Notes)>,
    simulation: Simulation,
}

/// The moves that one snake did not give.
#[derive(Clone, Default)]
pub(crate) struct Faults {
    /// Out of this many.
    pub asked: u32,
    pub late: u32,
    pub errors: u32,
    pub first_error: Option<String>,
    /// Its server went away. It is asked no more, and places last.
    pub forfeited: bool,
}

/// A snake's move, and the milliseconds that it took.
type Reply = (Result<Direction, Fault>, u64);

impl LocalGame {
    pub fn start(
        setup: &Setup,
        seats: &[&Entrant],
        seed: u64,
        timeout_ms: u64,
    ) -> Result<Self, SetupError> {
        let mut simulation = Simulation::start(setup, seats.len(), seed)?;
        simulation.name_snakes(seats.iter().map(|it| &*it.name));
        let board = simulation.board().clone();
        let game = GameInfo {
            id: game_id(setup, seats, seed),
            ruleset: setup.ruleset.clone(),
            map: setup.map.clone(),
            source: if board.mode.tournament { Mode::TOURNAMENT } else { "custom" }.into(),
            timeout_ms,
        };
        let identity = |(seat, entrant): (usize, &&Entrant)| Identity {
            id: format!("seat-{seat}"),
            name: entrant.name.clone(),
            look: entrant.look.clone(),
            ..Identity::default()
        };
        let heading = |snake: &Snake| board.grid.direction(snake.body().nth(1)?, snake.head());
        let moves = board.snakes.iter().map(|it| heading(it).unwrap_or(Direction::Up)).collect();
        let frame = Frame { game, board, snakes: seats.iter().enumerate().map(identity).collect() };
        let mut controllers: Vec<_> = seats.iter().map(|entrant| (entrant.seat)()).collect();
        for (seat, controller) in controllers.iter_mut().enumerate() {
            controller.start(&frame, seat);
        }
        Ok(Self {
            frame,
            faults: vec![Faults::default(); seats.len()],
            asks_at_once: false,
            controllers,
            moves,
            previous: None,
            simulation,
        })
    }

    pub fn is_over(&self) -> bool {
        self.simulation.is_over()
    }

    pub fn step_at_random(&mut self) {
        match self.simulation.random_moves() {
            Some(moves) => self.step_with(&Vec::from_iter(moves.into_iter().map(Some))),
            None => self.step(),
        }
    }

    /// Plays a turn with these moves, by seat, and asks nobody. A seat with none repeats its last.
    pub fn step_with(&mut self, moves: &[Option<Direction>]) {
        for (last, given) in self.moves.iter_mut().zip(moves) {
            *last = given.unwrap_or(*last);
        }
        self.play_turn(self.frame.clone(), Notes::default());
    }

    /// Asks each living snake for its move, and plays the turn.
    pub fn step(&mut self) {
        self.step_forcing(None);
    }

    /// The same, but that one seat makes the move that it is given.
    pub fn step_forcing(&mut self, forced: Option<(usize, Direction)>) {
        let (before, mut notes) = (self.frame.clone(), Notes::default());
        for (seat, (reply, ms)) in self.ask() {
            let (snake, faults) = (&mut self.frame.snakes[seat], &mut self.faults[seat]);
            // The timings of built-in snakes would make a log unrepeatable.
            snake.latency_ms = self.controllers[seat].is_remote().then_some(ms);
            faults.asked += 1;
            match reply {
                Ok(direction) => self.moves[seat] = direction,
                Err(Fault::Late) => {
                    faults.late += 1;
                    snake.latency_ms = Some(before.game.timeout_ms);
                    notes.late.insert(snake.id.clone());
                }
                Err(Fault::Error(cause)) => {
                    faults.errors += 1;
                    faults.first_error.get_or_insert(cause);
                    notes.failed.insert(snake.id.clone());
                }
            }
        }
        forced.inspect(|&(seat, direction)| self.moves[seat] = direction);
        self.play_turn(before, notes);
    }

    fn ask(&mut self) -> Vec<(usize, Reply)> {
        let frame = &self.frame;
        let ask = |(seat, controller): (usize, &mut Box<dyn Controller>)| {
            let asked = Instant::now();
            (seat, (controller.choose(frame, seat), asked.elapsed().as_millis() as u64))
        };
        let seats = self.controllers.iter_mut().enumerate();
        let (at_once, in_turn): (Vec<_>, Vec<_>) = seats
            .filter(|&(seat, _)| {
                frame.board.snakes[seat].is_alive() && !self.faults[seat].forfeited
            })
            .partition(|(_, controller)| self.asks_at_once && controller.is_remote());
        std::thread::scope(|scope| {
            let calls = Vec::from_iter(at_once.into_iter().map(|it| scope.spawn(move || ask(it))));
            let mut replies = Vec::from_iter(in_turn.into_iter().map(ask));
            replies.extend(calls.into_iter().map(|call| call.join().expect("a call cannot panic")));
            replies
        })
    }

    fn play_turn(&mut self, before: Frame, mut notes: Notes) {
        self.simulation.play_turn(|_, seat| self.moves[seat]);
        self.frame.board.clone_from(self.simulation.board());
        for (seat, _) in before.board.living() {
            if !self.frame.board.snakes[seat].is_alive() {
                notes.moves.insert(before.snakes[seat].id.clone(), self.moves[seat]);
            }
        }
        self.previous = Some((before, notes));
        if self.is_over() {
            let seats = self.controllers.iter_mut().enumerate();
            seats.for_each(|(seat, controller)| controller.end(&self.frame, seat));
        }
    }

    /// Fails if that snake has gone, or another build has taken its place.
    pub fn check_snake(&mut self, seat: usize) -> Result<(), MatchError> {
        self.controllers[seat].check()
    }

    pub fn result(&self) -> GameResult {
        let mut result = self.simulation.result();
        result
            .fates
            .iter_mut()
            .zip(&self.faults)
            .for_each(|(fate, it)| fate.forfeited = it.forfeited);
        result
    }

    pub fn place(&self, seat: usize) -> usize {
        self.result().place(seat)
    }

    /// Each seat's latest.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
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
            lines += &line(&self.frame, &Notes::default());
            let gone = self.frame.snakes.iter().zip(&self.faults).filter(|(_, it)| it.forfeited);
            let forfeits = gone.map(|(snake, _)| snake.id.clone()).collect();
            lines += &Notes { forfeits, ..Notes::default() }.line(self.frame.result_json());
        }
        lines
    }
}

/// Two games share an id only if they are the same game, move for move.
fn game_id(setup: &Setup, seats: &[&Entrant], seed: u64) -> String {
    let mark = if seats.iter().all(|entrant| entrant.repeats) {
        let snakes = Vec::from_iter(seats.iter().map(|it| (&it.name, &it.description)));
        checksum(&format!("{setup} {snakes:?}"))
    } else {
        format!("{:016x}", RandomState::new().hash_one(seed))
    };
    format!("{ID_PREFIX}{seed}-{mark}")
}

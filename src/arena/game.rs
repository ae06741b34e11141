//! One local game.

use std::fmt::Write;
use std::time::Instant;

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::{ArenaError, Controller, Entrant};
use crate::board::{Cell, Direction};
use crate::rules::{self, Setup, Spawner};
use crate::wire::{Frame, GameInfo, Identity};

/// The public arena stops a game here, and so do we.
const MAX_TURNS: u32 = 5000;

pub(crate) struct LocalGame {
    pub frame: Frame,
    /// Late or bad replies, by seat.
    pub late: Vec<u32>,
    players: Vec<Box<dyn Controller>>,
    /// A late reply repeats the last move.
    moves: Vec<Direction>,
    /// The last turn on which each snake was alive.
    last_alive: Vec<u32>,
    spawner: Spawner,
    rng: ChaCha8Rng,
}

impl LocalGame {
    /// The same seed gives the same start, and the same food for the same moves.
    pub fn start(
        setup: &Setup,
        seats: &[&Entrant],
        seed: u64,
        timeout_ms: u64,
    ) -> Result<Self, ArenaError> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (board, spawner) = setup.start(seats.len(), &mut rng)?;
        let game = GameInfo {
            id: format!("local-{seed}"),
            ruleset: setup.ruleset.clone(),
            map: setup.map.clone(),
            source: "custom".into(),
            timeout_ms,
        };
        let identity = |(seat, entrant): (usize, &&Entrant)| Identity {
            id: format!("seat-{seat}"),
            name: entrant.name.clone(),
            ..Identity::default()
        };
        let frame = Frame { game, board, snakes: seats.iter().enumerate().map(identity).collect() };
        let mut players: Vec<_> = seats.iter().map(|entrant| (entrant.seat)()).collect();
        for (seat, player) in players.iter_mut().enumerate() {
            player.start(&frame, seat)?;
        }
        let (late, last_alive) = (vec![0; seats.len()], vec![0; seats.len()]);
        let moves = vec![Direction::Up; seats.len()];
        Ok(Self { frame, late, players, moves, last_alive, spawner, rng })
    }

    pub fn is_over(&self) -> bool {
        rules::is_over(&self.frame.board) || self.frame.board.turn >= MAX_TURNS
    }

    /// Plays a turn in which each snake takes a random move that cannot kill it at once. If one
    /// has no such move, the snakes choose as usual.
    pub fn step_at_random(&mut self) {
        let board = &self.frame.board;
        let random_move = |seat: usize| {
            let clear = |&(_, cell): &(Direction, Cell)| {
                board.rivals(seat).all(|rival| board.grid.distance(rival.head(), cell) > 1)
            };
            let moves = rules::open_moves(board, &board.snakes[seat]).filter(clear);
            moves.choose(&mut self.rng).map(|(direction, _)| direction)
        };
        match (0..board.snakes.len()).map(random_move).collect() {
            Some(moves) => {
                self.moves = moves;
                self.play_turn();
            }
            None => self.step(),
        }
    }

    /// Asks each living snake for its move, and plays the turn.
    pub fn step(&mut self) {
        for (seat, player) in self.players.iter_mut().enumerate() {
            if self.frame.board.snakes[seat].is_alive() {
                let asked = Instant::now();
                match player.choose(&self.frame, seat) {
                    Some(direction) => self.moves[seat] = direction,
                    None => self.late[seat] += 1,
                }
                if player.reports_latency() {
                    self.frame.snakes[seat].latency_ms = Some(asked.elapsed().as_millis() as u64);
                }
            }
        }
        self.play_turn();
    }

    fn play_turn(&mut self) {
        let board = &mut self.frame.board;
        rules::play_turn(board, &self.moves);
        self.spawner.after_turn(board, &mut self.rng);
        board.living().for_each(|(seat, _)| self.last_alive[seat] = board.turn);
        if self.is_over() {
            self.players.iter_mut().enumerate().for_each(|(seat, it)| it.end(&self.frame, seat));
        }
    }

    /// A later death places higher, and deaths on one turn share a place: 1, 2, 2, 4.
    pub fn place(&self, seat: usize) -> usize {
        1 + self.last_alive.iter().filter(|&&turn| turn > self.last_alive[seat]).count()
    }

    /// What the official CLI's log gets for the present turn, with its first and last lines.
    pub fn log_lines(&self) -> String {
        let (frame, mut lines) = (&self.frame, String::new());
        let you = frame.board.living().next().map_or(0, |(seat, _)| seat);
        let first = (frame.board.turn == 0).then(|| frame.game_json());
        let last = self.is_over().then(|| frame.result_json());
        for line in [first, Some(frame.request_json(you)), last].into_iter().flatten() {
            let _ = writeln!(lines, "{line}");
        }
        lines
    }
}

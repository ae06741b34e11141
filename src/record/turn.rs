//! One turn of a game, packed small: a [`Board`] takes kilobytes, and a log can have many turns.

use serde::Serialize;

use super::Answer;
use crate::board::{Board, Cause, Cell, Direction, Grid, Mode, Snake};
use crate::wire::{Frame, Miss};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Turn {
    pub number: u32,
    pub food: Box<[Cell]>,
    /// Each cell with the height of its stack.
    pub hazards: Box<[(Cell, u16)]>,
    /// The living snakes, in the order of their seats on this turn's board.
    pub poses: Box<[Pose]>,
    /// What a recording says that we answered.
    pub answer: Option<Answer>,
}

/// A living snake on one turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Pose {
    /// Its place in the game's roster which, unlike a seat, stays the same when others die.
    pub player: usize,
    pub health: i32,
    pub length: usize,
    /// Head first, without the segments that are stacked on the tail.
    #[serde(skip)]
    pub cells: Box<[Cell]>,
    #[serde(skip)]
    pub latency_ms: Option<u64>,
    /// The move that it sent from here, where the file says so.
    #[serde(skip)]
    pub sent: Option<Direction>,
    /// Why its reply from here did not count, where the next turn's latency cannot show it.
    #[serde(skip)]
    pub miss: Option<Miss>,
    /// What the engine said of its death on the next turn: the cause, and the player that it hit.
    #[serde(skip)]
    pub stated_death: Option<(Cause, Option<usize>)>,
}

impl Pose {
    pub fn head(&self) -> Cell {
        self.cells[0]
    }

    /// The move that it made last.
    pub fn heading(&self, grid: &Grid) -> Option<Direction> {
        grid.direction(*self.cells.get(1)?, self.head())
    }
}

impl Turn {
    /// `players` has the place in the roster for each seat of `frame`.
    pub fn pack(frame: &Frame, players: &[usize]) -> Self {
        let board = &frame.board;
        let poses = board.living().map(|(seat, snake)| Pose {
            player: players[seat],
            health: snake.health(),
            length: snake.length(),
            cells: snake.body().take(snake.span()).collect(),
            latency_ms: frame.snakes[seat].latency_ms,
            sent: None,
            miss: None,
            stated_death: None,
        });
        let hazards = board.hazards.cells().iter().map(|cell| (cell, board.hazards_at(cell)));
        Self {
            number: board.turn(),
            food: board.food().iter().collect(),
            hazards: hazards.collect(),
            poses: poses.collect(),
            answer: None,
        }
    }

    pub fn unpack(&self, grid: &Grid, mode: Mode) -> Board {
        let mut board = Board::empty(grid.clone(), mode);
        board.turn = self.number;
        board.food = self.food.iter().copied().collect();
        self.hazards.iter().for_each(|&(cell, stack)| board.hazards.set(cell, stack));
        let snake = |pose: &Pose| Snake::new(grid, &pose.cells, pose.length, pose.health);
        board.snakes = self.poses.iter().map(snake).collect();
        board
    }

    pub fn heap_bytes(&self) -> usize {
        let poses = self.poses.iter().map(|pose| size_of::<Pose>() + size_of_val(&*pose.cells));
        size_of_val(&*self.food) + size_of_val(&*self.hazards) + poses.sum::<usize>()
    }

    /// Where `player` sits on this turn's board, if it lives.
    pub fn seat(&self, player: usize) -> Option<usize> {
        self.poses.iter().position(|pose| pose.player == player)
    }

    pub fn pose(&self, player: usize) -> Option<&Pose> {
        self.poses.iter().find(|pose| pose.player == player)
    }
}

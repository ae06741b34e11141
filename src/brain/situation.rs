//! What a priority gets to look at. Measures that several priorities need are made once.

use std::cell::OnceCell;

use super::{Opinion, Verdict, Weights};
use crate::board::{Board, Cell, CellSet, Direction, Snake};
use crate::terrain::{self, Clearing, Deadlines, Measure, Room, Route, Walk};
use crate::{rules, tour};

/// The board from our seat.
pub struct Situation<'a> {
    board: &'a Board,
    you: usize,
    pub(super) weights: &'a Weights,
    clearing: Clearing,
    /// The verdicts of the priorities that have judged so far, taken together.
    pub(super) so_far: [Verdict; 4],
    rooms: OnceCell<[Room; 4]>,
    sure_rooms: OnceCell<[Room; 4]>,
    meal: OnceCell<Option<Route>>,
}

impl<'a> Situation<'a> {
    pub(super) fn new(board: &'a Board, you: usize, weights: &'a Weights) -> Self {
        Self {
            board,
            you,
            weights,
            clearing: Clearing::new(board, you, weights.padding),
            so_far: [Verdict::Points(0.0); 4],
            rooms: OnceCell::new(),
            sure_rooms: OnceCell::new(),
            meal: OnceCell::new(),
        }
    }

    /// The position.
    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// Our seat.
    pub fn seat(&self) -> usize {
        self.you
    }

    /// Our snake.
    pub fn you(&self) -> &'a Snake {
        &self.board.snakes[self.you]
    }

    /// The other living snakes.
    pub fn rivals(&self) -> impl Iterator<Item = &'a Snake> + use<'a> {
        self.board.rivals(self.you)
    }

    /// Our moves that stay on the board, each with the cell where it lands.
    pub fn moves(&self) -> impl Iterator<Item = (Direction, Cell)> + use<> {
        self.board.grid.neighbours(self.you().head())
    }

    /// Those of [`Self::moves`] that no body, hazard or hunger kills at once.
    pub fn legal_moves(&self) -> impl Iterator<Item = (Direction, Cell)> {
        rules::open_moves(self.board, self.you())
    }

    /// How many cells we can get to after a move, as bodies clear. 0 for a blocked move.
    pub fn room(&self, direction: Direction) -> usize {
        self.rooms()[direction.index()].size
    }

    /// The cells of [`Self::room`].
    pub fn room_cells(&self, direction: Direction) -> &CellSet {
        &self.rooms()[direction.index()].cells
    }

    /// The part of [`Self::room_cells`] that takes no waiting, and that no rival can get to first.
    pub fn sure_room_cells(&self, direction: Direction) -> &CellSet {
        &self.sure_rooms()[direction.index()].cells
    }

    /// The first of our moves that may land on `cell`, as bodies clear: 0 for a free cell, 1 for a
    /// tail that is about to move, and `None` for a cell that never opens.
    pub fn opens(&self, cell: Cell) -> Option<usize> {
        Some(self.clearing.opens(cell, None)).filter(|&moves| moves != Clearing::NEVER)
    }

    /// A walk from a first move onto `start` that gets out behind a tail, or else the longest found.
    pub fn walk_out(&self, start: Cell) -> Walk {
        terrain::walk_out(self.board, &self.clearing, self.you, start)
    }

    /// Where the solo player would move to last as long as it can.
    pub fn solo_move(&self) -> Option<Cell> {
        tour::solo_move(self.board, self.you)
    }

    /// 0 to 1: how likely `rival` is to move onto `cell`. It is 1 where it has no other way.
    pub fn chance_to_enter(&self, rival: &Snake, cell: Cell) -> f32 {
        /// Food draws a snake this many times as much as an empty cell does.
        const APPETITE: f32 = 3.0;
        if self.board.grid.distance(rival.head(), cell) != 1 {
            return 0.0;
        }
        let (mut here, mut anywhere) = (0.0, 0.0);
        for (_, way) in rules::open_moves(self.board, rival) {
            let pull = if self.board.food.contains(way) { APPETITE } else { 1.0 };
            here += if way == cell { pull } else { 0.0 };
            anywhere += pull;
        }
        if here > 0.0 { here / anywhere } else { 0.0 }
    }

    pub(super) fn hear(&mut self, opinion: &Opinion) {
        for (held, verdict) in self.so_far.iter_mut().zip(opinion.verdicts) {
            *held = held.and(verdict);
        }
    }

    fn rooms(&self) -> &[Room; 4] {
        self.rooms.get_or_init(|| {
            self.for_each_move(|cell| terrain::room_after(self.board, &self.clearing, cell))
        })
    }

    /// The parts of the rooms that no rival can get to first.
    fn sure_rooms(&self) -> &[Room; 4] {
        self.sure_rooms.get_or_init(|| {
            let deadlines = Deadlines::new(self.board, &self.clearing, self.you);
            self.for_each_move(|cell| {
                terrain::sure_room_after(self.board, &self.clearing, cell, &deadlines)
            })
        })
    }

    fn for_each_move(&self, room_after: impl Fn(Cell) -> Room) -> [Room; 4] {
        let mut rooms: [Room; 4] = Default::default();
        for (direction, cell) in self.legal_moves() {
            rooms[direction.index()] = room_after(cell);
        }
        rooms
    }

    /// Whether the snake does not fit in the room after a move. A constrictor never does, so there
    /// it is any move with less room than another.
    pub fn is_tunnel(&self, direction: Direction) -> bool {
        let most = self.rooms().iter().map(|room| room.size).max().unwrap_or(0);
        let needed = if self.board.mode.constrictor { most } else { self.you().length() };
        self.room(direction) < needed
    }

    /// 0 to 1 for each rival that may meet our head after a move and kill us, added up.
    pub fn risk(&self, cell: Cell) -> f32 {
        let deadly = self.rivals().filter(|rival| rival.length() >= self.you().length());
        deadly.map(|rival| self.chance_to_enter(rival, cell)).sum()
    }

    /// The shortest route to food if our health lasts, else the cheapest if it lasts on that.
    pub fn meal(&self) -> Option<&Route> {
        let (you, board) = (self.you(), self.board);
        let route = |measure| {
            let legal = |start| self.legal_moves().any(|(_, cell)| cell == start);
            terrain::route_to_food(board, &self.clearing, you.head(), measure, legal)
        };
        let affordable = |route: &Route| route.cost < you.health();
        let plan = || {
            let shortest = route(Measure::Turns)?;
            Some(shortest).filter(affordable).or_else(|| route(Measure::Health).filter(affordable))
        };
        self.meal.get_or_init(plan).as_ref()
    }
}

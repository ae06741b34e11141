//! An exhaustive search of a duel with no food to come. It shares nothing with the snake's own search but
//! the rules, so that it can confirm a puzzle.

use crate::board::{Board, Checkpoint, Direction};
use crate::rules::{self, is_open, solid_next_turn};

/// Puzzles are on 11x11.
const WORDS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// To be alive after the turns, or to outlive the rival.
    Live,
    /// The same, or to die on the turn that it does.
    Draw,
    /// To outlive the rival within them.
    Win,
}

/// The snake in seat 0 moves first, and the one in seat 1 may answer knowing the move.
pub(super) struct Solver {
    board: Board<WORDS>,
    checkpoints: Vec<Checkpoint<WORDS>>,
}

impl Solver {
    pub fn new(board: &Board) -> Self {
        Self { board: board.reseated(&[0, 1]), checkpoints: Vec::new() }
    }

    /// Whether `way` reaches `goal` over so many `turns`, whatever the rival does.
    pub fn reaches(&mut self, way: Direction, goal: Goal, turns: usize) -> bool {
        if self.checkpoints.len() <= turns {
            self.checkpoints.resize_with(turns + 1, Checkpoint::default);
        }
        self.board.save(&mut self.checkpoints[turns]);
        self.moves(1).all(|reply| {
            rules::play_turn(&mut self.board, &[way, reply]);
            let holds = match [0, 1].map(|seat| self.board.snakes[seat].is_alive()) {
                [false, true] => false,
                [false, false] => goal == Goal::Draw,
                [true, false] => true,
                _ if turns == 1 => goal != Goal::Win,
                _ => self.moves(0).any(|next| self.reaches(next, goal, turns - 1)),
            };
            self.board.restore(&self.checkpoints[turns]);
            holds
        })
    }

    /// The fewest turns, up to `most`, in which the rival can make `way` fatal.
    pub fn dies_in(&mut self, way: Direction, most: usize) -> Option<usize> {
        (1..=most).find(|&turns| !self.reaches(way, Goal::Live, turns))
    }

    pub fn wins_in(&mut self, way: Direction, most: usize) -> Option<usize> {
        (1..=most).find(|&turns| self.reaches(way, Goal::Win, turns))
    }

    /// All but those that are sure to kill it. A body is no sure death if its snake may starve on the
    /// same turn, or has nowhere to go, so then none is left out.
    fn moves(&self, seat: usize) -> impl Iterator<Item = Direction> + use<> {
        let (board, solid) = (&self.board, solid_next_turn(&self.board));
        let open = |seat: usize| {
            let snake = &board.snakes[seat];
            let cell = |way| board.grid.step(snake.head(), way);
            Direction::ALL
                .map(|way| cell(way).is_some_and(|it| is_open(board, &solid, snake.health(), it)))
        };
        let may_vanish = board.snakes[1 - seat].health() <= 1 + board.mode.hazard_damage.max(0)
            || open(1 - seat) == [false; 4];
        let own = Some(open(seat))
            .filter(|open| !may_vanish && open.contains(&true))
            .unwrap_or([true; 4]);
        Direction::ALL.into_iter().filter(move |way| own[way.index()])
    }
}

//! Chasing the tail: a walk that lasts until a body cell opens.

use arrayvec::ArrayVec;

use super::{Clearing, way_to_tail};
use crate::board::{Board, Cell, CellSet};

/// Finding the longest walk is NP-hard, so the search gives up after this many steps.
const MOST_STEPS: usize = 600;

/// A walk that never crosses itself or enters a cell before it opens.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Walk {
    /// From the first step on.
    pub cells: Vec<Cell>,
    /// It ends where a tail has left, or is as long as the snake, so the snake can go on.
    pub gets_out: bool,
}

/// A walk for `you` from a first move onto `start` that gets out, or else the longest one found.
pub(crate) fn walk_out(board: &Board, clearing: &Clearing, you: usize, start: Cell) -> Walk {
    let enough = if board.mode.constrictor { usize::MAX } else { board.snakes[you].length() };
    let mut walker = Walker {
        board,
        clearing,
        enough,
        path: Vec::new(),
        visited: CellSet::EMPTY,
        best: Walk::default(),
        steps: 0,
    };
    if clearing.opens(start, None) <= 1 {
        walker.enter(start, None);
    }
    let gave_up = !walker.best.gets_out && walker.steps >= MOST_STEPS;
    let way = gave_up.then(|| way_to_tail(board, clearing, you, start)).flatten();
    way.map_or(walker.best, |cells| Walk { cells, gets_out: true })
}

struct Walker<'a> {
    board: &'a Board,
    clearing: &'a Clearing,
    enough: usize,
    path: Vec<Cell>,
    visited: CellSet,
    best: Walk,
    steps: usize,
}

impl Walker<'_> {
    fn enter(&mut self, cell: Cell, meal: Option<usize>) {
        self.steps += 1;
        self.path.push(cell);
        self.visited.insert(cell);
        let moves = self.path.len();
        let meal = meal.or(self.board.food.contains(cell).then_some(moves));
        let mut onward: ArrayVec<Cell, 4> = self.open_beside(cell, moves + 1, meal).collect();
        let behind_a_tail = self.clearing.opens(cell, None) > 0 && !onward.is_empty();
        let gets_out = behind_a_tail || moves >= self.enough;
        if gets_out || moves > self.best.cells.len() {
            self.best.cells.clone_from(&self.path);
            self.best.gets_out = gets_out;
        }
        // A way out comes first. Otherwise the tightest cell, which leaves the rest in one piece.
        onward.sort_by_key(|&next| {
            (self.clearing.opens(next, None) == 0, self.open_beside(next, moves + 2, meal).count())
        });
        for next in onward {
            if !self.best.gets_out && self.steps < MOST_STEPS {
                self.enter(next, meal);
            }
        }
        self.visited.remove(cell);
        self.path.pop();
    }

    fn open_beside(
        &self,
        cell: Cell,
        on: usize,
        meal: Option<usize>,
    ) -> impl Iterator<Item = Cell> {
        let beside = self.board.grid.neighbours(cell).map(|(_, next)| next);
        beside.filter(move |&next| {
            !self.visited.contains(next) && self.clearing.opens(next, meal) <= on
        })
    }
}

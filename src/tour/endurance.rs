//! How long a snake can keep moving among hazards.
//!
//! A way to the tail is no proof there: food can lie on a wall, and a body that has crossed it
//! cannot be followed.

use arrayvec::ArrayVec;

use crate::board::{Board, Cell, FULL_HEALTH};
use crate::rules;
use crate::terrain::Clearing;

/// A snake that can last this long has lost nothing by a meal.
pub(super) const HORIZON: usize = FULL_HEALTH as usize;
/// The depth-first search gives up after this many steps.
const MOST_STEPS: usize = 1500;

/// Whether a cell's hazards are too dear to cross on every lap.
pub(super) fn is_wall(board: &Board, cell: Cell) -> bool {
    rules::step_cost(board, cell) > FULL_HEALTH / 4
}

/// The most moves found, up to [`HORIZON`], that the snake lives after `route`, hunger aside.
pub(super) fn after(board: &Board, you: usize, route: &[Cell]) -> usize {
    let snake = &board.snakes[you];
    let mut walk = Attempt {
        board,
        clearing: Clearing::new(board, you, true),
        entered: vec![None; board.grid.area()],
        steps: 0,
    };
    for index in (0..snake.span()).rev() {
        walk.entered[snake.segment(index).index()] = Some(-(index as i32));
    }
    let (length, health) = (snake.length() as i32, snake.health());
    let mut head = Head { cell: snake.head(), time: 0, length, health };
    for &cell in route {
        let Some(next) = walk.step(head, cell) else { return 0 };
        walk.entered[cell.index()] = Some(next.time);
        head = next;
    }
    walk.longest(head, HORIZON)
}

#[derive(Clone, Copy)]
struct Head {
    cell: Cell,
    time: i32,
    length: i32,
    health: i32,
}

struct Attempt<'a> {
    board: &'a Board,
    clearing: Clearing,
    /// The latest move on which the head came to each cell. Now is 0.
    entered: Vec<Option<i32>>,
    steps: usize,
}

impl Attempt<'_> {
    fn step(&self, from: Head, cell: Cell) -> Option<Head> {
        let (time, entered) = (from.time + 1, self.entered[cell.index()]);
        let is_open = match entered {
            Some(entered) => time - entered >= from.length,
            None => self.clearing.opens(cell, None) <= time as usize,
        };
        let eats = entered.is_none() && self.board.food.contains(cell);
        let damage = rules::step_cost(self.board, cell) - 1;
        let health = if eats { FULL_HEALTH } else { (from.health - damage).min(FULL_HEALTH) };
        let length = from.length + i32::from(eats);
        (is_open && health > 1).then_some(Head { cell, time, length, health })
    }

    fn longest(&mut self, from: Head, most: usize) -> usize {
        let beside = self.board.grid.neighbours(from.cell);
        let mut onward: ArrayVec<Head, 4> =
            beside.filter_map(|(_, cell)| self.step(from, cell)).collect();
        // Following the tail closes a loop soonest, and a meal makes that harder.
        onward.sort_by_key(|to| {
            let is_new = self.entered[to.cell.index()].is_none();
            (rules::step_cost(self.board, to.cell), to.length, is_new)
        });
        let mut longest = 0;
        for to in onward {
            if longest == most || self.steps == MOST_STEPS {
                break;
            }
            self.steps += 1;
            let earlier = self.entered[to.cell.index()].replace(to.time);
            longest = longest.max(1 + self.longest(to, most - 1));
            self.entered[to.cell.index()] = earlier;
        }
        longest
    }
}

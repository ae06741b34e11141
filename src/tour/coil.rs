//! Short ways from the head that close into a loop which the snake fits.

use arrayvec::ArrayVec;

use super::endurance::is_wall;
use crate::board::{Board, Cell};
use crate::rules;
use crate::terrain::Clearing;

/// The most free cells on a way.
pub(super) const REACH: usize = 8;

// Costs are in turns of life.
/// Each food uses up a cell of the board.
const FOOD_COST: i32 = 30;
/// Each free cell on the way is a chance for food to land in the loop.
const CELL_COST: i32 = 4;
/// A loop with no spare cell cannot take food that lands in it during a meal.
const NO_SPARE_COST: i32 = 200;
/// A spare cell beyond the first is not beside the head, so food can land on it.
const LOOSE_COST: i32 = 10;

/// A way onto a loop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coil {
    pub first: Cell,
    /// The number of cells in the loop.
    pub lap: usize,
    /// The move of the last meal on the way.
    pub meal: Option<i32>,
    pub cost: i32,
}

/// The cheapest way onto a loop; with `must_eat`, the cheapest with a meal on it.
pub(super) fn cheapest(board: &Board, you: usize, must_eat: bool) -> Option<Coil> {
    // A constrictor's tail never moves on, and a snail's leaves hazards.
    if board.mode.constrictor || board.mode.snail {
        return None;
    }
    let snake = &board.snakes[you];
    let mut entered = vec![None; board.grid.area()];
    // The body may have crossed a wall, by food on it. No loop can close behind that.
    let usable = snake.body().take(snake.span()).take_while(|&cell| !is_wall(board, cell)).count();
    if usable == 0 {
        return None;
    }
    for index in (0..usable).rev() {
        entered[snake.segment(index).index()] = Some(-(index as i32));
    }
    let clearing = Clearing::new(board, you, true);
    let path = ArrayVec::new();
    let mut search = Search { board, clearing, must_eat, entered, path, best: None };
    let (length, health) = (snake.length() as i32, snake.health());
    search.go_on(snake.head(), Progress { length, health, meal: None, cost: 0 });
    search.best
}

#[derive(Clone, Copy)]
struct Progress {
    length: i32,
    health: i32,
    meal: Option<i32>,
    cost: i32,
}

struct Search<'a> {
    board: &'a Board,
    clearing: Clearing,
    must_eat: bool,
    /// The move on which the head came to each cell of the body and the path. Now is 0.
    entered: Vec<Option<i32>>,
    path: ArrayVec<Cell, REACH>,
    best: Option<Coil>,
}

impl Search<'_> {
    fn go_on(&mut self, from: Cell, so_far: Progress) {
        let time = self.path.len() as i32 + 1;
        for (_, to) in self.board.grid.neighbours(from) {
            if let Some(entered) = self.entered[to.index()] {
                self.close(to, time - entered, so_far);
            }
        }
        for (_, to) in self.board.grid.neighbours(from) {
            let free = self.entered[to.index()].is_none()
                && self.clearing.opens(to, None) <= time as usize
                && !is_wall(self.board, to);
            if !free || self.path.is_full() {
                continue;
            }
            let next = self.step(so_far, to, time);
            if next.health > 0 && self.best.is_none_or(|best| next.cost < best.cost) {
                self.path.push(to);
                self.entered[to.index()] = Some(time);
                self.go_on(to, next);
                self.entered[to.index()] = None;
                self.path.pop();
            }
        }
    }

    fn step(&self, so_far: Progress, to: Cell, time: i32) -> Progress {
        let eats = self.board.food.contains(to);
        let damage = (rules::step_cost(self.board, to) - 1).max(0);
        Progress {
            length: so_far.length + i32::from(eats),
            health: rules::health_after(self.board, so_far.health, to),
            meal: if eats { Some(time) } else { so_far.meal },
            cost: so_far.cost + CELL_COST + damage + FOOD_COST * i32::from(eats),
        }
    }

    fn close(&mut self, onto: Cell, lap: i32, so_far: Progress) {
        let fit_cost = match lap - so_far.length {
            ..0 => return,
            0 => NO_SPARE_COST * i32::from(self.board.mode.has_random_food()),
            spare => LOOSE_COST * (spare - 1),
        };
        if self.must_eat && so_far.meal.is_none() {
            return;
        }
        let cost = so_far.cost + fit_cost;
        if self.best.is_none_or(|best| cost < best.cost) {
            let first = self.path.first().copied().unwrap_or(onto);
            self.best = Some(Coil { first, lap: lap as usize, meal: so_far.meal, cost });
        }
    }
}
